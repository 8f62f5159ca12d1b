//! Runs Blender, to have a `.blend` file exported.

use crate::error::{Problem, Result, system_cause};
use crate::input::Blob;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const SCRIPT: &str = include_str!("blend_export.py");
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(300);
/// What Blender writes in its scratch folder.
const EXPORT: &str = "model.glb";
const LOG: &str = "log";

/// How Blender is run. This never comes from a config: people render objects that they downloaded.
#[derive(Debug, Clone)]
pub struct Blender {
    /// By default `BLENDER_BIN`, or else `blender` on the path.
    pub program: PathBuf,
    /// How long one export may take; five minutes by default.
    pub time_limit: Duration,
}

impl Default for Blender {
    fn default() -> Self {
        let named = std::env::var_os("BLENDER_BIN").filter(|program| !program.is_empty());
        Self { program: named.unwrap_or("blender".into()).into(), time_limit: DEFAULT_TIME_LIMIT }
    }
}

impl Blender {
    /// The file as a GLB, under its own name.
    pub(super) fn export(&self, blend: &Path) -> Result<Blob> {
        let glb = self.run(blend).map_err(|error| error.in_file(blend))?;
        Ok(Blob { path: blend.into(), ..glb })
    }

    fn run(&self, blend: &Path) -> Result<Blob> {
        let scratch = tempfile::tempdir().map_err(cannot_prepare)?;
        let mut command = self.command(blend, scratch.path()).map_err(cannot_prepare)?;
        let child = command.spawn().map_err(|error| self.cannot_start(&error))?;
        let status = self.wait_for(child)?;
        let export = scratch.path().join(EXPORT);
        if !status.success() || !export.exists() {
            let log = Blob::read(&scratch.path().join(LOG))?;
            let problem = export_failed(&cause_of_failure(&log.text(), status));
            return Err(problem.with_fix("open it in Blender, and mend it or export it as .glb").into());
        }
        Blob::read(&export)
    }

    /// It runs in the empty folder `scratch`, where Python finds nothing to import. So its paths are absolute, which
    /// also keeps a file's name from being taken for an option.
    fn command(&self, blend: &Path, scratch: &Path) -> io::Result<Command> {
        let is_on_search_path = self.program.components().count() <= 1;
        let program = if is_on_search_path { self.program.clone() } else { std::path::absolute(&self.program)? };
        let log = File::create(scratch.join(LOG))?;
        let mut command = Command::new(program);
        command.args(["--background", "--factory-startup", "--disable-autoexec", "-noaudio"]);
        command.arg(std::path::absolute(blend)?);
        command.args(["--python-exit-code", "1", "--python-expr", SCRIPT, "--"]).arg(scratch.join(EXPORT));
        command.current_dir(scratch).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        Ok(command)
    }

    /// Stops it if it passes the time limit.
    fn wait_for(&self, mut child: Child) -> Result<ExitStatus, Problem> {
        if let Some(status) = child.wait_timeout(self.time_limit).map_err(cannot_wait)? {
            return Ok(status);
        }
        child.kill().map_err(cannot_wait)?;
        child.wait().map_err(cannot_wait)?;
        Err(export_failed(&format!("it did not finish in {:?}", self.time_limit)).with_fix("export the model as .glb"))
    }

    fn cannot_start(&self, error: &io::Error) -> Problem {
        let program = self.program.display();
        let cause = system_cause(error);
        Problem::error(format!("a .blend file needs Blender, and `{program}` cannot be run: {cause}"))
            .with_fix("install it and name it with `--blender` or BLENDER_BIN, or export the model as .glb")
    }
}

fn export_failed(cause: &str) -> Problem {
    Problem::error(format!("Blender could not export it: {cause}"))
}

fn cannot_prepare(error: io::Error) -> Problem {
    export_failed(&format!("a temporary folder cannot be set up for it: {}", system_cause(&error)))
}

fn cannot_wait(error: io::Error) -> Problem {
    export_failed(&format!("x7gpu cannot wait for it to finish: {}", system_cause(&error)))
}

/// The first error in Blender's log, or else how it ended.
fn cause_of_failure(log: &str, status: ExitStatus) -> String {
    if let Some(line) = log.lines().find(|line| line.contains("Error") && !line.contains("Traceback")) {
        return format!("{line:.300}");
    }
    match status.code() {
        Some(0) => "it finished, but wrote nothing".into(),
        Some(code) => format!("it stopped with exit code {code}"),
        None => "it crashed, or was stopped from outside".into(),
    }
}
