//! What the natural look has decided for a material, in the one byte that travels with its pixels.

use super::Ramp;

/// ```text
///   bit   7          6 ........................................... 0
///         is_unlit   below 32: a `Ramp`. Else 32 + the number of a mix
/// ```
///
/// A material with many colours has a *mix*: the ramps that its pixels prefer. The mixes are listed with the plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Paint(pub u8);

pub(crate) enum PaintKind {
    Plain(Ramp),
    Mix(usize),
}

const UNLIT: u8 = 1 << 7;
const FIRST_MIX: u8 = 32;

impl Paint {
    pub const MOST_MIXES: usize = (UNLIT - FIRST_MIX) as usize;

    pub fn new(kind: PaintKind, is_unlit: bool) -> Self {
        let number = match kind {
            PaintKind::Plain(ramp) => ramp as u8,
            PaintKind::Mix(mix) => FIRST_MIX + mix as u8,
        };
        Self(if is_unlit { number | UNLIT } else { number })
    }

    #[inline]
    pub fn kind(self) -> PaintKind {
        match self.0 & !UNLIT {
            number if number < FIRST_MIX => PaintKind::Plain(Ramp::ALL[usize::from(number)]),
            number => PaintKind::Mix(usize::from(number - FIRST_MIX)),
        }
    }

    #[inline]
    pub fn is_unlit(self) -> bool {
        self.0 & UNLIT != 0
    }
}
