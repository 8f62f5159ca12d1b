//! One object's way from its config to its files, doing as little as its stamp allows.
//!
//! ```text
//!   open the inputs ── their bytes are as stamped ───────────────────► up to date
//!         │
//!   parse and plan ─── what the images depend on is as stamped ──────► repack the old images
//!         │
//!       render ──────────────────────────────────────────────────────► encode
//! ```

use super::groups::check_keeps_entries;
use super::options::{Mode, Options};
use super::outcome::{Built, Status};
use super::output::{Earlier, Output, Whole};
use super::ownership::{Inputs, IsInput};
use super::workshop::Workshop;
use crate::error::{Problem, Result};
use crate::format::{Extras, File, Format, Header, Provenance, Stamp};
use crate::pipeline::{Config, OpenedInputs, Plan, Rendered, restore_warning, sources_digest};
use crate::progress::Progress;
use std::path::{Path, PathBuf};

/// An object that is planned, and where it goes.
pub(super) struct Job {
    pub plan: Plan,
    output: Output,
}

pub(super) enum Prepared {
    Done(Built),
    NeedsRender(Box<Job>),
}

/// Builds objects for a workshop, without replacing what the run's other objects read.
#[derive(Clone, Copy)]
pub(super) struct Builder<'a> {
    pub workshop: &'a Workshop,
    pub is_others_input: IsInput<'a>,
}

impl Workshop {
    /// Builds one object.
    pub fn build(&self, config: &Config) -> Result<Built> {
        let builder = Builder { workshop: self, is_others_input: &|_| false };
        match builder.prepare(config)? {
            Prepared::Done(built) => Ok(built),
            Prepared::NeedsRender(job) => builder.finish(&job, self.renderer().render(&job.plan, &Progress::new())?),
        }
    }
}

impl Builder<'_> {
    /// Does all that needs no ray, which may be everything.
    pub fn prepare(self, config: &Config) -> Result<Prepared> {
        let options = &self.workshop.options;
        let format = if options.test { Format::Pictures } else { config.kind().row().format };
        let output = Output::new(&output_directory(options, config), config.id(), format);
        if options.mode != Mode::Force && !options.test {
            check_keeps_entries(config, &output.shown_path)?;
        }
        let inputs = self.workshop.open(config);
        let earlier = if options.mode == Mode::Force { Earlier::Nothing } else { output.earlier() };
        if let Earlier::Whole(whole) = &earlier
            && let Some(built) = self.up_to_date(config, &inputs, &output, whole)
        {
            self.workshop.writer.sweep(&output);
            return Ok(Prepared::Done(built));
        }

        let stamp = match earlier {
            Earlier::Whole(Whole { stamp, .. }) | Earlier::Pixels(stamp) => Some(stamp),
            Earlier::Nothing => None,
        };
        // With no images to keep, the backend is sure to be needed, and can start while the meshes are parsed.
        let needs_backend = stamp.is_none() && options.mode != Mode::SkipRender && inputs.sources().digest.is_some();
        let start_backend = || needs_backend && self.workshop.renderer().tracer.start().is_ok();
        let (plan, _started) = rayon::join(|| self.workshop.plan_opened(config, inputs), start_backend);
        let job = Job { plan: if options.test { plan?.enlarged()? } else { plan? }, output };

        if let Some(stamp) = &stamp
            && let Some(provenance) = self.provenance_for_old_images(&job.plan, stamp)?
        {
            return self.repack(&job, stamp, &provenance).map(Prepared::Done);
        }
        let inputs: Inputs = job.plan.inputs().iter().collect();
        self.workshop.writer.check_output(&job.output, &|path| inputs.has(path))?;
        if options.mode == Mode::SkipRender {
            let cause = format!("`{}` holds no sprites to keep", job.output.shown_path.display());
            return Err(cannot_skip(cause, config.path()).into());
        }
        Ok(Prepared::NeedsRender(Box::new(job)))
    }

    /// Encodes and writes what was rendered for `job`.
    pub fn finish(self, job: &Job, rendered: Rendered) -> Result<Built> {
        let files = rendered.encode_in_folder(job.plan.format, self.extras())?;
        Ok(Built {
            status: Status::Rendered,
            output: job.output.shown_path.clone(),
            inputs: job.plan.inputs(),
            sprites: rendered.images().count(),
            bytes: self.write(job, &files)?,
            backend: rendered.backend(),
            warnings: self.with_format_warning(rendered.warnings().into(), &job.output, rendered.provenance()),
        })
    }

    fn extras(self) -> Extras {
        Extras { png: self.workshop.options.png, unpacked: self.workshop.options.unpacked }
    }

    fn with_format_warning(self, mut warnings: Vec<Problem>, output: &Output, provenance: &Provenance) -> Vec<Problem> {
        if let Some(warning) = output.codec.warning(provenance, self.extras()) {
            warnings.push(warning.in_file(&output.shown_path));
        }
        warnings
    }

    fn up_to_date(self, config: &Config, inputs: &OpenedInputs, output: &Output, earlier: &Whole) -> Option<Built> {
        let provenance = earlier.stamp.provenance.as_ref()?;
        let sources = inputs.sources();
        let digest =
            sources_digest(config.document(), &sources, self.workshop.dither(config), self.workshop.look(config))?;
        let is_current = provenance.sources == Some(digest)
            && provenance.suits(self.workshop.options.backend)
            && output.codec.has_extras(&earlier.stamp, self.extras());
        let restore = |stored| restore_warning(stored, config.document(), Some(inputs));
        is_current.then(|| Built {
            status: Status::UpToDate,
            output: output.shown_path.clone(),
            inputs: [config.document().paths(), sources.paths].concat(),
            sprites: provenance.count,
            bytes: earlier.bytes,
            backend: provenance.backend,
            warnings: self.with_format_warning(provenance.warnings.iter().map(restore).collect(), output, provenance),
        })
    }

    /// What the stamp will say if the images of an earlier output are kept; `None` if they are not to be.
    fn provenance_for_old_images(self, plan: &Plan, stamp: &Stamp) -> Result<Option<Provenance>> {
        let Options { backend, mode, .. } = self.workshop.options;
        let Some(old) = &stamp.provenance else { return Ok(None) };
        let mut new = Provenance { largest_side: old.largest_side, ..plan.provenance(old.backend) };
        new.warnings.extend(old.warnings.iter().filter(|warning| warning.from_images).cloned());
        if new.images == old.images && old.suits(backend) {
            return Ok(Some(new));
        }
        if mode != Mode::SkipRender {
            return Ok(None);
        }
        if new.count != old.count || (old.layout.is_some() && new.layout != old.layout) {
            let cause = format!(
                "the {} sprites of the last build do not fit: it now has {}, or another order",
                old.count, new.count
            );
            return Err(cannot_skip(cause, &plan.document.file().path).into());
        }
        // The images are stale, and the stamp goes on saying so.
        Ok(Some(Provenance { sources: None, images: old.images.clone(), layout: old.layout.clone(), ..new }))
    }

    fn repack(self, job @ Job { plan, output }: &Job, earlier: &Stamp, provenance: &Provenance) -> Result<Built> {
        let header = Header {
            id: &plan.id,
            metadata: &plan.content.metadata,
            provenance: Some(provenance),
            extras: self.extras(),
        };
        let files = output.codec.repack(earlier, &|name| output.read(name), header);
        let files = files.map_err(|error| error.in_file(&output.shown_path))?;
        let from_images = provenance.warnings.iter().filter(|warning| warning.from_images);
        let from_images = from_images.map(|stored| restore_warning(stored, &plan.document, None));
        Ok(Built {
            status: Status::Repacked,
            output: output.shown_path.clone(),
            inputs: plan.inputs(),
            sprites: provenance.count,
            bytes: self.write(job, &files)?,
            backend: provenance.backend,
            warnings: self.with_format_warning(
                plan.warnings().iter().cloned().chain(from_images).collect(),
                output,
                provenance,
            ),
        })
    }

    /// Returns the size to report.
    fn write(self, Job { plan, output }: &Job, files: &[File]) -> Result<usize> {
        let inputs: Inputs = plan.inputs().iter().collect();
        self.workshop.writer.write_output(output, files, &|path| inputs.has(path) || (self.is_others_input)(path))?;
        Ok(files.iter().filter(|file| output.codec.holds_pixels(&file.name)).map(|file| file.bytes.len()).sum())
    }
}

fn cannot_skip(cause: String, config: &Path) -> Problem {
    Problem::error(cause).in_file(config).with_fix("render it without `--skip-render`")
}

fn output_directory(options: &Options, config: &Config) -> PathBuf {
    if let Some(directory) = &options.output {
        return directory.clone();
    }
    let configured = config.settings().keys.output_directory.as_deref().unwrap_or_default();
    let directory = PathBuf::from(configured.replace('\\', "/"));
    match (directory.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => directory,
    }
}
