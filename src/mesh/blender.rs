//! Runs Blender, to have a `.blend` file exported.

use crate::error::{Problem, Result};
use crate::input::Blob;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const SCRIPT: &str = include_str!("blend_export.py");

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
        Self { program: named.unwrap_or("blender".into()).into(), time_limit: Duration::from_secs(300) }
    }
}

impl Blender {
    /// The file as a GLB, under its own name.
    pub(super) fn export(&self, blend: &Path) -> Result<Blob> {
        let failed = |cause: String| Problem::error(format!("Blender could not export it: {cause}")).in_file(blend);
        let io = |error: std::io::Error| failed(error.to_string());
        let scratch = tempfile::tempdir().map_err(io)?;
        let (glb, log_path) = (scratch.path().join("model.glb"), scratch.path().join("log"));
        let log = std::fs::File::create(&log_path).map_err(io)?;

        let mut command = Command::new(if self.program.components().count() > 1 {
            std::path::absolute(&self.program).map_err(io)?
        } else {
            self.program.clone()
        });
        // An absolute path cannot be taken for an option, and Python cannot import from an empty folder.
        command
            .args(["--background", "--factory-startup", "--disable-autoexec", "-noaudio"])
            .arg(std::path::absolute(blend).map_err(io)?);
        command.args(["--python-exit-code", "1", "--python-expr", SCRIPT, "--"]).arg(&glb).current_dir(scratch.path());
        let mut child =
            command.stdin(Stdio::null()).stdout(log.try_clone().map_err(io)?).stderr(log).spawn().map_err(|error| {
                Problem::error(format!(
                    "a .blend file needs Blender, and `{}` cannot be run: {error}",
                    self.program.display()
                ))
                .in_file(blend)
                .with_fix("install it and name it with `--blender` or BLENDER_BIN, or export the model as .glb")
            })?;
        let Some(status) = child.wait_timeout(self.time_limit).map_err(io)? else {
            child.kill().and_then(|()| child.wait()).map_err(io)?;
            return Err(failed(format!("it did not finish in {:?}", self.time_limit))
                .with_fix("export the model as .glb")
                .into());
        };
        if !status.success() || !glb.exists() {
            let log = Blob::read(&log_path)?;
            let text = log.text();
            let said = text
                .lines()
                .find(|line| line.contains("Error") && !line.contains("Traceback"))
                .map_or(status.to_string(), |line| format!("{line:.300}"));
            return Err(failed(said).with_fix("open it in Blender, and mend it or export it as .glb").into());
        }
        Ok(Blob::new(blend, Blob::read(&glb)?.bytes))
    }
}
