//! One object's way from its config to its files.

use super::design::Design;
use super::outcome::{Built, Event, Observer, Status};
use super::package::{Earlier, Package};
use super::prints::Prints;
use super::stamp::{Stamp, digest};
use super::{Mode, Workshop, sheet, showcase};
use crate::config::Config;
use crate::error::{Problem, Result};
use crate::output::images_dat;
use crate::output::write::{Output, Protected, write_all};
use crate::palette::Sprite;
use crate::scene::Plan;
use crate::trace::Backend;
use rayon::prelude::*;

/// Refuses outputs that would replace what the other objects of a run read.
pub(super) type Guard<'a> = &'a (dyn Fn(&[Output]) -> Result<()> + Sync);

/// An object that needs writing.
pub(super) struct Order<'a> {
    config: &'a Config,
    design: Design,
    stamp: Stamp,
    /// Under `--test`, traced in place of the object's own plan.
    enlarged: Option<Plan>,
}

impl Order<'_> {
    pub fn shots(&self) -> usize {
        self.enlarged.as_ref().unwrap_or(&self.design.blueprint.plan).shots.len()
    }
}

pub(super) enum Step<'a> {
    Done(Built),
    Trace(Box<Order<'a>>),
}

impl Workshop {
    /// Builds one object.
    pub fn build(&self, config: &Config) -> Result<Built> {
        let others = |_: &[Output]| Ok(());
        match self.prepare(config, &others)? {
            Step::Done(built) => Ok(built),
            Step::Trace(order) => self.fulfil(&[&order], &others, &|_| {}).swap_remove(0),
        }
    }

    /// Does all that needs no ray, which may be everything.
    pub(super) fn prepare<'a>(&self, config: &'a Config, others: Guard) -> Result<Step<'a>> {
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
            let (output, inputs) = (self.destination(config), gathered.paths(config));
            let warnings = gathered.problems.0.into_iter().map(|problem| config.document.locate(problem)).collect();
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

        // With no sprites to keep, the backend is sure to be needed, and can start while the meshes are parsed.
        let is_needed = earlier.is_none() && mode != Mode::SkipRender && !gathered.problems.has_errors();
        let design =
            rayon::join(|| self.design(config, gathered, false), || is_needed && self.tracer.start().is_ok()).0?;
        let (sprites, layout, count) = (design.sprites_digest(), design.layout_digest(), design.blueprint.count());
        let stamp = Stamp { sources, sprites, layout, content: String::new(), count, backend };
        let mut order = Order { config, design, stamp, enlarged: None };
        let refusal = |cause: String| {
            Err(Problem::error(cause).in_file(config.path()).with_fix("render it without `--skip-render`").into())
        };
        match earlier {
            Some(earlier) if earlier.stamp.sprites == order.stamp.sprites && earlier.stamp.suits(backend) => {
                order.stamp.backend = earlier.stamp.backend;
                self.repack(&order, &earlier, others).map(Step::Done)
            }
            Some(earlier) if mode == Mode::SkipRender => {
                let old = &earlier.stamp;
                if (old.count, &old.layout) != (count, &order.stamp.layout) {
                    return refusal(format!(
                        "the {} sprites of the last build do not fit: it now has {count}, or another order",
                        old.count
                    ));
                }
                // The sprites are stale, and the stamp goes on saying so.
                order.stamp = Stamp { sources: String::new(), ..old.clone() };
                self.repack(&order, &earlier, others).map(Step::Done)
            }
            None if mode == Mode::SkipRender => {
                refusal(format!("`{}` holds no sprites to keep", self.destination(config).display()))
            }
            _ => {
                order.enlarged = (mode == Mode::Test).then(|| showcase::plan(&order.design, config.units_per_tile()));
                order
                    .enlarged
                    .as_ref()
                    .map_or(Ok(()), Plan::check_limits)
                    .map_err(|problem| problem.in_file(config.path()))?;
                Ok(Step::Trace(Box::new(order)))
            }
        }
    }

    fn repack(
        &self,
        order @ Order { config, design, stamp, .. }: &Order,
        earlier: &Earlier,
        others: Guard,
    ) -> Result<Built> {
        let package = match design.blueprint.sheet {
            Some(_) => sheet::repackage(config, &self.destination(config), earlier, stamp.clone()),
            None => self.package(config, design, &images_dat::decode(&earlier.images)?, stamp.clone())?,
        };
        Ok(Built { status: Status::Repacked, ..self.deliver(order, package, stamp.backend, others)? })
    }

    /// Traces `orders` together and writes them.
    pub(super) fn fulfil(&self, orders: &[&Order], others: Guard, observer: Observer) -> Vec<Result<Built>> {
        observer(Event::Planned(orders.iter().map(|order| order.shots()).sum()));
        let commissions: Vec<_> = orders.iter().map(|order| (&order.design, order.enlarged.as_ref())).collect();
        let finish = |order: &Order, prints, backend| {
            self.finish(order, &prints, backend, others).map_err(|error| order.config.document.locate_all(error))
        };
        match self.print(&commissions, || observer(Event::Traced)) {
            Ok((prints, backend)) => {
                orders.par_iter().zip(prints).map(|(order, prints)| finish(order, prints, backend)).collect()
            }
            Err(error) if orders.len() == 1 => vec![Err(error)],
            // One of them may be to blame, and must not take the rest with it.
            Err(_) => orders.chunks(1).flat_map(|one| self.fulfil(one, others, observer)).collect(),
        }
    }

    fn finish(
        &self,
        order @ Order { config, design, .. }: &Order,
        prints: &Prints,
        backend: Backend,
        others: Guard,
    ) -> Result<Built> {
        let stamp = Stamp { backend, ..order.stamp.clone() };
        if order.enlarged.is_some() {
            let output = self.directory(config).join("test").join(config.id());
            let files = showcase::pictures(design, &prints.sprites, &output);
            let (sprites, bytes) = (files.len(), files.iter().map(|file| file.content.len()).sum());
            Ok(Built { output, sprites, ..self.deliver(order, Package { files, bytes }, backend, others)? })
        } else if let Some(own) = &design.blueprint.sheet {
            let finished = own.finish(&design.blueprint.plan, &prints.for_sheet);
            let mut built = self.deliver(
                order,
                sheet::package(config, &self.destination(config), own, &finished, stamp)?,
                backend,
                others,
            )?;
            built.warnings.extend(finished.warnings.into_iter().map(|problem| config.document.locate(problem)));
            Ok(built)
        } else {
            let package = self.package(config, design, &design.assemble(&prints.sprites), stamp)?;
            let mut built = self.deliver(order, package, backend, others)?;
            if !prints.sprites.is_empty() && prints.sprites.iter().all(Sprite::is_blank) {
                let blank = Problem::warning("nothing of the model is visible").at_key("meshes");
                built.warnings.push(config.document.locate(blank.with_fix("check its size against `units_per_tile`")));
            }
            Ok(built)
        }
    }

    fn deliver(
        &self,
        Order { config, design, stamp, .. }: &Order,
        Package { files, bytes }: Package,
        backend: Backend,
        others: Guard,
    ) -> Result<Built> {
        others(&files)?;
        design.inputs.iter().collect::<Protected>().check(&files)?;
        write_all(&files)?;
        let (output, inputs, warnings) = (self.destination(config), design.inputs.clone(), design.warnings.clone());
        Ok(Built { status: Status::Rendered, output, inputs, sprites: stamp.count, bytes, backend, warnings })
    }
}
