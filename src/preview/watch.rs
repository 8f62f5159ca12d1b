//! Renders objects again as their files are saved.
//!
//! It polls the files' times and sizes, and does not use inotify or its like: polling behaves the same for every
//! editor's way of saving, and on every file system.

use super::board::Board;
use super::object::Preview;
use crate::build::Workshop;
use crate::error::{Problem, Result};
use crate::pipeline::Config;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// With many files, it sleeps this many times as long as a poll took.
const SLEEP_PER_POLL: u32 = 10;
/// An object with fewer shots is whole as soon as its visible part would be.
const WORTH_TWO_STEPS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
struct FileState {
    modified: SystemTime,
    size: u64,
}

/// `None` for a file that is not there.
type States = BTreeMap<PathBuf, Option<FileState>>;

fn state_of(path: &Path) -> Option<FileState> {
    let metadata = path.metadata().ok()?;
    Some(FileState { modified: metadata.modified().ok()?, size: metadata.len() })
}

/// An object to show.
pub struct Subject {
    pub path: PathBuf,
    pub variant: Option<String>,
}

impl Subject {
    fn load(&self) -> Result<Config> {
        let config = Config::load_leniently(&self.path)?;
        let Some(wanted) = &self.variant else { return Ok(config) };
        match config.variants_leniently()?.into_iter().find(|(name, _)| name == wanted) {
            Some((_, variant)) => variant,
            None => {
                Err(Problem::error(format!("it no longer has the variant `{wanted:.60}`")).in_file(&self.path).into())
            }
        }
    }
}

struct Watched {
    /// Its place on the board.
    index: usize,
    config: Subject,
    /// As they were when last read. Empty before the first time.
    files: States,
}

pub fn watch(mut workshop: Workshop, configs: Vec<Subject>, board: &Board) -> ! {
    let watched = |(index, config)| Watched { index, config, files: States::new() };
    let mut all: Vec<Watched> = configs.into_iter().enumerate().map(watched).collect();
    loop {
        let mut polling = Duration::ZERO;
        for watched in &mut all {
            let began = Instant::now();
            let now = watched.poll();
            polling += began.elapsed();
            if now != watched.files || now.is_empty() {
                let settled = watched.wait_until_settled(now);
                workshop.forget_files();
                watched.refresh(&workshop, board, &settled);
            }
        }
        std::thread::sleep(POLL_INTERVAL.max(SLEEP_PER_POLL * polling));
    }
}

impl Watched {
    fn poll(&self) -> States {
        self.files.keys().map(|path| (path.clone(), state_of(path))).collect()
    }

    /// An exporter writes for a while.
    fn wait_until_settled(&self, mut last: States) -> States {
        while !last.is_empty() {
            std::thread::sleep(POLL_INTERVAL);
            let now = self.poll();
            if now == last {
                break;
            }
            last = now;
        }
        last
    }

    /// `before` are the states of the files that were known before this reading.
    fn refresh(&mut self, workshop: &Workshop, board: &Board, before: &States) {
        let started = SystemTime::now();
        let mut inputs = vec![self.config.path.clone()];
        let problems = self.render(workshop, board, &mut inputs).unwrap_or_else(|error| {
            let problems = error.problems();
            inputs.extend(problems.iter().filter_map(Problem::file).map(PathBuf::from));
            inputs.extend(before.keys().cloned());
            // What is missing will appear in one of these folders.
            let files = inputs.iter().filter(|path| !path.is_dir());
            let folders: Vec<PathBuf> = files.filter_map(|path| Some(Path::new(".").join(path.parent()?))).collect();
            inputs.extend(folders);
            problems
        });
        board.report(self.index, &problems);

        // A file that was saved while it was being read is left to look changed.
        let reading = started..=SystemTime::now();
        let as_read = |path: PathBuf| {
            let state = match before.get(&path) {
                Some(&state) => state,
                None => state_of(&path).filter(|state| !reading.contains(&state.modified)),
            };
            (path, state)
        };
        self.files = inputs.into_iter().map(as_read).collect();
    }

    /// Returns the warnings, and adds the files that were read to `inputs` even if it fails.
    fn render(&self, workshop: &Workshop, board: &Board, inputs: &mut Vec<PathBuf>) -> Result<Vec<Problem>> {
        let config = self.config.load()?;
        inputs.extend(workshop.inputs(&config));
        let plan = workshop.plan(&config)?;
        if plan.shot_count() >= WORTH_TWO_STEPS
            && let Some(part) =
                Preview::render_on_screen(workshop.renderer(), &config, &plan, board.choices(self.index))?
        {
            board.show(self.index, &part);
        }
        let whole = Preview::render(workshop.renderer(), &config, &plan)?;
        board.show(self.index, &whole);
        Ok(whole.warnings)
    }
}
