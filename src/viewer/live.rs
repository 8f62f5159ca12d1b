//! Renders objects again as their files are saved.

use super::server::Board;
use crate::config::Config;
use crate::error::{Problem, Result};
use crate::job::Workshop;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Looking is simpler than being told, and the same for every editor and file system.
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// An object with fewer shots is whole as soon as its visible part would be.
const WORTH_TWO_STEPS: usize = 100;

/// When a file was changed, and its size; `None` if it is not there.
type State = Option<(SystemTime, u64)>;

fn state(path: &Path) -> State {
    path.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

struct Watched {
    config: PathBuf,
    /// As they were when last read. Empty before the first time.
    files: BTreeMap<PathBuf, State>,
}

impl Watched {
    fn look(&self) -> BTreeMap<PathBuf, State> {
        self.files.keys().map(|path| (path.clone(), state(path))).collect()
    }
}

/// Never returns.
pub(super) fn watch(mut workshop: Workshop, configs: Vec<PathBuf>, board: &Board) -> ! {
    let mut all: Vec<Watched> = configs.into_iter().map(|config| Watched { config, files: BTreeMap::new() }).collect();
    loop {
        let mut looking = Duration::ZERO;
        for (index, watched) in all.iter_mut().enumerate() {
            let began = Instant::now();
            let mut now = watched.look();
            looking += began.elapsed();
            if now == watched.files && !now.is_empty() {
                continue;
            }
            // An exporter writes for a while.
            while !now.is_empty() {
                std::thread::sleep(LOOK_EVERY);
                if std::mem::replace(&mut now, watched.look()) == now {
                    break;
                }
            }
            workshop.forget_files();
            let (started, mut inputs) = (SystemTime::now(), vec![watched.config.clone()]);
            let problems = refresh(&workshop, &watched.config, index, board, &mut inputs).unwrap_or_else(|error| {
                // What is missing will appear in one of these folders.
                inputs.extend(
                    error.problems().iter().filter_map(Problem::file).map(PathBuf::from).chain(now.keys().cloned()),
                );
                inputs.extend(
                    inputs
                        .clone()
                        .iter()
                        .filter(|path| !path.is_dir())
                        .filter_map(|path| Some(Path::new(".").join(path.parent()?))),
                );
                error.problems()
            });
            board.report(index, &problems);
            // A file that was saved while it was being read is left to look changed.
            let unseen =
                |path: &Path| state(path).filter(|(changed, _)| !(started..=SystemTime::now()).contains(changed));
            watched.files = inputs
                .into_iter()
                .map(|path| (now.get(&path).copied().unwrap_or_else(|| unseen(&path)), path))
                .map(|(state, path)| (path, state))
                .collect();
        }
        std::thread::sleep(LOOK_EVERY.max(10 * looking));
    }
}

/// Returns the warnings, and adds the files that were read to `inputs` even if it fails.
fn refresh(
    workshop: &Workshop,
    path: &Path,
    index: usize,
    board: &Board,
    inputs: &mut Vec<PathBuf>,
) -> Result<Vec<Problem>> {
    let config = Config::read(path)?;
    let gathered = workshop.gather(&config);
    inputs.extend(gathered.paths(&config));
    let design = workshop.design(&config, gathered, true)?;
    if let Some(layout) =
        design.blueprint.layout.as_ref().filter(|_| design.blueprint.plan.shots.len() >= WORTH_TWO_STEPS)
    {
        let fits = |choices: &Vec<usize>| {
            choices.len() == layout.controls.len()
                && choices.iter().zip(&layout.controls).all(|(&choice, control)| choice < control.options.len())
        };
        board.show(
            index,
            &workshop.develop(
                &config,
                &design,
                Some(&board.choices(index).filter(fits).unwrap_or_else(|| layout.initial())),
            )?,
        );
    }
    let whole = workshop.develop(&config, &design, None)?;
    board.show(index, &whole);
    Ok(whole.warnings)
}
