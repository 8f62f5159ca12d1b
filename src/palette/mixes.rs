//! The ramps of materials that have many colours.
//!
//! If each pixel of a texture took the ramp that suits it best, a plank would be speckled with three browns that suit
//! it about equally. So a material has a few *favourites*, and any other ramp has to beat them by a margin. A red
//! label on the plank still does.

use super::ramps::Misfits;
use crate::scene::{Paint, Pixel, Ramp};
use glam::Vec3;
use indexmap::IndexSet;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The margin, as a distance in OKLab.
const HANDICAP: f32 = 0.025;
/// A further favourite has to gain this much more than the margin, averaged over the whole material.
const LEAST_GAIN: f32 = 0.0002;

/// A bit for each ramp.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Favourites(u32);

/// The unlit colour of a share of a material's area.
#[derive(Debug, Clone, Copy)]
pub struct ColourSample {
    pub colour: Vec3,
    pub weight: f32,
}

impl Favourites {
    /// The ramp that suits the samples best, and then in turn whichever the worst served would beat the margin for.
    pub fn of(samples: &[ColourSample], third_colour: bool) -> Self {
        let total: f32 = samples.iter().map(|sample| sample.weight).sum();
        let misfits: Vec<Misfits> = samples.iter().map(|sample| Misfits::of(sample.colour, third_colour)).collect();
        let mut served = vec![1.0; samples.len()];
        let mut favourites = Self::default();
        loop {
            let gain = |ramp: usize| -> f32 {
                let gains = served.iter().zip(&misfits).map(|(served, misfits)| served - misfits.0[ramp] - HANDICAP);
                gains.zip(samples).map(|(gain, sample)| gain.max(0.0) * sample.weight).sum()
            };
            let gains = (0..Ramp::SHADED).map(|ramp| (ramp, gain(ramp)));
            let best = gains.max_by(|(_, one), (_, other)| one.total_cmp(other));
            let Some((ramp, _)) = best.filter(|&(_, gain)| gain > LEAST_GAIN * total) else { return favourites };
            favourites.0 |= 1 << ramp;
            for (served, misfits) in served.iter_mut().zip(&misfits) {
                *served = misfits.0[ramp].min(*served);
            }
        }
    }

    pub fn ramps(self) -> impl Iterator<Item = Ramp> {
        Ramp::ALL.into_iter().filter(move |&ramp| self.0 >> ramp as u32 & 1 == 1)
    }

    fn ramp_for(self, colour: Vec3, third_colour: bool) -> Ramp {
        let mut misfits = Misfits::of(colour, third_colour);
        for ramp in self.ramps() {
            misfits.0[ramp as usize] -= HANDICAP;
        }
        misfits.best()
    }
}

/// The favourites of all of an object's materials, by the numbers that their [`Paint`]s hold.
pub struct Mixes {
    third_colour: bool,
    favourites: IndexSet<Favourites>,
    /// For each mix and packed colour: one more than its ramp, or zero until a pixel has asked.
    chosen: [OnceLock<Vec<AtomicU8>>; Paint::MOST_MIXES],
}

impl Mixes {
    pub fn new(third_colour: bool) -> Self {
        let chosen = std::array::from_fn(|_| OnceLock::new());
        Self { third_colour, favourites: IndexSet::from([Favourites::default()]), chosen }
    }

    /// When there is no number left, it is that of the mix with no favourite.
    pub fn number_of(&mut self, favourites: Favourites) -> usize {
        if self.favourites.len() < Paint::MOST_MIXES {
            self.favourites.insert(favourites);
        }
        self.favourites.get_index_of(&favourites).unwrap_or(0)
    }

    #[inline]
    pub(super) fn ramp_for(&self, mix: usize, pixel: &Pixel) -> Ramp {
        let table = self.chosen[mix].get_or_init(|| (0..Pixel::UNLIT_COLOURS).map(|_| AtomicU8::new(0)).collect());
        let entry = &table[pixel.packed_unlit_colour()];
        if let Some(known) = entry.load(Relaxed).checked_sub(1) {
            return Ramp::ALL[usize::from(known)];
        }
        let ramp = self.favourites[mix].ramp_for(pixel.unlit_colour(), self.third_colour);
        entry.store(ramp as u8 + 1, Relaxed);
        ramp
    }
}

impl Hash for Mixes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.favourites.as_slice().hash(state);
    }
}
