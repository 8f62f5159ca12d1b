//! One object's way from its config to its files.

use super::design::Design;
use super::outcome::{Built, Event, Observer, Status};
use super::package::Earlier;
use super::stamp::{Stamp, digest};
use super::{Mode, Workshop, showcase};
use crate::config::Config;
use crate::error::{Problem, Result, Severity};
use crate::output::images_dat::{self, Entry};
use crate::output::write::{Output, Protected, write_all};
use crate::palette::Sprite;
use crate::scene::Plan;
use crate::trace::Backend;
use rayon::prelude::*;

/// An object that needs tracing.
pub(super) struct Order<'a> {
    config: &'a Config,
    design: Design,
    stamp: Stamp,
    /// Under `--test`, traced in place of the object's own plan.
    enlarged: Option<Plan>,
}

impl Order<'_> {
    pub fn plan(&self) -> &Plan {
        self.enlarged.as_ref().unwrap_or(&self.design.blueprint.plan)
    }
}

pub(super) enum Step<'a> {
    Done(Built),
    Trace(Box<Order<'a>>),
}

impl Workshop {
    /// Builds one object.
    pub fn build(&self, config: &Config) -> Result<Built> {
        let others = Protected::default();
        match self.prepare(config, &others)? {
            Step::Done(built) => Ok(built),
            Step::Trace(order) => self.fulfil(&[&order], &others, &|_| {}).swap_remove(0),
        }
    }

    /// Does all that needs no ray, which may be everything.
    pub(super) fn prepare<'a>(&self, config: &'a Config, others: &Protected) -> Result<Step<'a>> {
        let (mode, backend) = (self.options.mode, self.options.backend);
        let gathered = self.gather(config);
        let files: Vec<u128> = gathered.files().map(|file| file.digest).collect();
        let sources = digest((config.document.file.digest, config.document.is_yaml(), files, self.options.dither));
        let earlier = matches!(mode, Mode::Update | Mode::SkipRender).then(|| self.earlier(config)).flatten();

        if let Some(Earlier { stamp, bytes, complete: true, .. }) = &earlier
            && stamp.sources == sources
            && stamp.suits(backend)
            && !gathered.problems.has_errors()
        {
            let inputs = gathered.paths(config);
            let warnings = gathered.problems.0.into_iter().filter(|problem| problem.severity() == Severity::Warning);
            let warnings = warnings.map(|problem| config.document.locate(problem)).collect();
            let output = self.destination(config);
            return Ok(Step::Done(Built {
                status: Status::UpToDate,
                output,
                inputs,
                sprites: stamp.count,
                bytes: *bytes,
                backend: stamp.backend,
                warnings,
            }));
        }

        let design = self.design(config, gathered, false)?;
        let (sprites, layout, count) = (design.sprites_digest(), design.layout_digest(), design.blueprint.images.len());
        let stamp = Stamp { sources, sprites, layout, content: String::new(), count, backend };
        let refusal =
            |cause: String| Problem::error(cause).in_file(config.path()).with_fix("render it without `--skip-render`");
        let (old, images) = match earlier {
            Some(Earlier { stamp: old, images, .. }) if old.sprites == stamp.sprites && old.suits(backend) => {
                (Stamp { backend: old.backend, ..stamp }, images)
            }
            // The sprites are stale, and the stamp goes on saying so.
            Some(Earlier { stamp: old, images, .. })
                if mode == Mode::SkipRender && (old.count, &old.layout) == (count, &stamp.layout) =>
            {
                (Stamp { sources: String::new(), ..old }, images)
            }
            Some(Earlier { stamp: old, .. }) if mode == Mode::SkipRender => {
                return Err(refusal(format!(
                    "the {} sprites of the last build do not fit: it now has {count}, or in another order",
                    old.count
                ))
                .into());
            }
            None if mode == Mode::SkipRender => {
                return Err(
                    refusal(format!("`{}` holds no sprites to keep", self.destination(config).display())).into()
                );
            }
            _ => {
                let enlarged = (mode == Mode::Test).then(|| showcase::plan(&design, config.units_per_tile()));
                enlarged
                    .as_ref()
                    .map_or(Ok(()), Plan::check_limits)
                    .map_err(|problem| problem.in_file(config.path()))?;
                return Ok(Step::Trace(Box::new(Order { config, design, stamp, enlarged })));
            }
        };
        self.deliver(config, &design, &images_dat::decode(&images)?, old, Status::Repacked, others).map(Step::Done)
    }

    /// Traces `orders` together and writes them.
    pub(super) fn fulfil(&self, orders: &[&Order], others: &Protected, observer: Observer) -> Vec<Result<Built>> {
        let plans: Vec<&Plan> = orders.iter().map(|order| order.plan()).collect();
        observer(Event::Planned(plans.iter().map(|plan| plan.shots.len()).sum()));
        let traced = self.tracer.trace(&plans, |ticket, frame| {
            observer(Event::Traced);
            orders[ticket.plan].design.quantizer().sprite(frame)
        });
        match traced {
            Ok((shots, backend)) => {
                orders.par_iter().zip(shots).map(|(order, shots)| self.finish(order, &shots, backend, others)).collect()
            }
            Err(error) if orders.len() == 1 => vec![Err(error)],
            // One of them may be to blame, and must not take the rest with it.
            Err(_) => orders.chunks(1).flat_map(|one| self.fulfil(one, others, observer)).collect(),
        }
    }

    fn finish(
        &self,
        Order { config, design, stamp, enlarged }: &Order,
        shots: &[Sprite],
        backend: Backend,
        others: &Protected,
    ) -> Result<Built> {
        if enlarged.is_none() {
            return self.deliver(
                config,
                design,
                &design.assemble(shots),
                Stamp { backend, ..stamp.clone() },
                Status::Rendered,
                others,
            );
        }
        let output = self.directory(config).join("test").join(config.id());
        let files = showcase::pictures(design, shots, &output);
        write(&files, design, others)?;
        let bytes = files.iter().map(|file| file.content.len()).sum();
        Ok(Built {
            status: Status::Rendered,
            output,
            sprites: files.len(),
            bytes,
            backend,
            inputs: design.inputs.clone(),
            warnings: design.warnings.clone(),
        })
    }

    fn deliver(
        &self,
        config: &Config,
        design: &Design,
        entries: &[Entry],
        stamp: Stamp,
        status: Status,
        others: &Protected,
    ) -> Result<Built> {
        let (sprites, backend) = (stamp.count, stamp.backend);
        let (files, bytes) =
            self.package(config, design, entries, stamp).map_err(|error| error.in_file(config.path()))?;
        write(&files, design, others)?;
        Ok(Built {
            status,
            output: self.destination(config),
            sprites,
            bytes,
            backend,
            inputs: design.inputs.clone(),
            warnings: design.warnings.clone(),
        })
    }
}

fn write(files: &[Output], design: &Design, others: &Protected) -> Result<()> {
    others.check(files)?;
    design.inputs.iter().collect::<Protected>().check(files)?;
    write_all(files)
}
