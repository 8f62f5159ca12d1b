//! Traces designs, and turns each frame into what its object keeps of it.

use super::Workshop;
use super::design::Design;
use crate::error::Result;
use crate::object::Print;
use crate::palette::Sprite;
use crate::scene::Plan;
use crate::trace::Backend;

/// One of the two is empty.
#[derive(Default)]
pub(crate) struct Prints {
    pub sprites: Vec<Sprite>,
    pub for_sheet: Vec<Print>,
}

/// What to trace for a design: its own plan, or another that is drawn in the game's palette.
pub(crate) type Commission<'a> = (&'a Design, Option<&'a Plan>);

impl Workshop {
    /// Calls `progress` after each shot.
    pub(crate) fn print(
        &self,
        commissions: &[Commission],
        progress: impl Fn() + Sync,
    ) -> Result<(Vec<Prints>, Backend)> {
        let plans: Vec<&Plan> =
            commissions.iter().map(|(design, other)| other.unwrap_or(&design.blueprint.plan)).collect();
        let (traced, backend) = self.tracer.trace(&plans, |ticket, frame| {
            progress();
            match commissions[ticket.plan] {
                (
                    design @ Design { blueprint: crate::object::Blueprint { sheet: Some(sheet), plan, .. }, .. },
                    None,
                ) => (None, Some(sheet.develop(plan.shots[ticket.shot].style, frame, design.sheet_quantizer()))),
                (design, _) => (Some(design.quantizer().sprite(frame)), None),
            }
        })?;
        let sort = |shots: Vec<_>| {
            let (sprites, for_sheet): (Vec<Option<_>>, Vec<Option<_>>) = shots.into_iter().unzip();
            Prints {
                sprites: sprites.into_iter().flatten().collect(),
                for_sheet: for_sheet.into_iter().flatten().collect(),
            }
        };
        Ok((traced.into_iter().map(sort).collect(), backend))
    }
}
