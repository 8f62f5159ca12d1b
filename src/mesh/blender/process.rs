//! Starts Blender, and sees that it ends.

use super::installed::installed_blender;
use crate::error::{Problem, Result, system_cause};
use crate::input::Blob;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const ON_THE_PATH: &str = "blender";
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(300);
const SCRIPT: &str =
    "import os, sys; sys.path.insert(0, os.getcwd()); import x7gpu_scene.program; x7gpu_scene.program.main()";
const LOG: &str = "log";

/// How Blender is run. This never comes from a config: people render objects that they downloaded.
#[derive(Debug, Clone)]
pub struct Blender {
    /// By default `BLENDER_BIN`, or else `blender`. If that is not on the path, it is looked for where Windows and
    /// macOS install it.
    pub program: PathBuf,
    /// How long one export may take; five minutes by default.
    pub time_limit: Duration,
}

impl Default for Blender {
    fn default() -> Self {
        let named = std::env::var_os("BLENDER_BIN").filter(|program| !program.is_empty());
        Self { program: named.unwrap_or(ON_THE_PATH.into()).into(), time_limit: DEFAULT_TIME_LIMIT }
    }
}

impl Blender {
    /// Runs the package in `scratch`, and returns the file `answer` that it writes there.
    pub(super) fn run(&self, scratch: &Path, answer: &str) -> Result<Blob> {
        let status = self.wait_for(self.start(scratch)?)?;
        if let Ok(answer) = Blob::read(&scratch.join(answer)) {
            return Ok(answer);
        }
        let log = Blob::read(&scratch.join(LOG))?;
        let problem = export_failed(&cause_of_failure(&log.text(), status));
        Err(problem.with_fix("open it in Blender, and mend it or export it as .glb").into())
    }

    fn start(&self, scratch: &Path) -> Result<Child, Problem> {
        let mut started = start(&self.program, scratch);
        if started.is_err()
            && self.program == Path::new(ON_THE_PATH)
            && let Some(installed) = installed_blender()
        {
            started = start(&installed, scratch);
        }
        started.map_err(|error| {
            let program = self.program.display();
            let cause = system_cause(&error);
            Problem::error(format!("this kind of file needs Blender, and `{program}` cannot be run: {cause}"))
                .with_fix("install it and name it with `--blender` or BLENDER_BIN, or export the model as .glb")
        })
    }

    /// Stops it if it passes the time limit.
    fn wait_for(&self, mut child: Child) -> Result<ExitStatus, Problem> {
        // Blender ends when this pipe closes, which it does however x7gpu ends. Waiting would close it at once.
        let _lifeline = child.stdin.take();
        if let Some(status) = child.wait_timeout(self.time_limit).map_err(cannot_wait)? {
            return Ok(status);
        }
        child.kill().map_err(cannot_wait)?;
        child.wait().map_err(cannot_wait)?;
        Err(export_failed(&format!("it did not finish in {:?}", self.time_limit)).with_fix("export the model as .glb"))
    }
}

/// No file's name is among the arguments, so none can be taken for an option.
fn start(program: &Path, scratch: &Path) -> io::Result<Child> {
    let is_on_search_path = program.components().count() <= 1;
    let log = File::create(scratch.join(LOG))?;
    let mut command = Command::new(if is_on_search_path { program.into() } else { std::path::absolute(program)? });
    command.args(["--background", "--factory-startup", "--disable-autoexec", "-noaudio"]);
    command.args(["--python-exit-code", "1", "--python-expr", SCRIPT]);
    command.current_dir(scratch).stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log).spawn()
}

pub(super) fn export_failed(cause: &str) -> Problem {
    Problem::error(format!("Blender could not export it: {cause}"))
}

fn cannot_wait(error: io::Error) -> Problem {
    export_failed(&format!("x7gpu cannot wait for it to finish: {}", system_cause(&error)))
}

/// The first error in Blender's log, or else how it ended.
fn cause_of_failure(log: &str, status: ExitStatus) -> String {
    let is_error = |line: &&str| line.contains("Error") && !line.starts_with(' ') && !line.contains("Traceback");
    if let Some(line) = log.lines().find(is_error) {
        return format!("{line:.300}");
    }
    match status.code() {
        Some(0) => "it finished, but wrote nothing".into(),
        Some(code) => format!("it stopped with exit code {code}"),
        None => "it crashed, or was stopped from outside".into(),
    }
}
