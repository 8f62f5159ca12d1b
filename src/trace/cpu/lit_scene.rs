//! What lighting a scene takes on the CPU, and seeing it does not.

use super::caster::Caster;
use super::portable::PortableCaster;
use crate::trace::flat_scene::FlatScene;
use crate::trace::sampling::flag;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

pub struct LitScene {
    pub flat: Arc<FlatScene>,
    /// What blocks its points in a sweep: itself, or a [stand-in](super::maps::stand_in).
    pub blockers: Arc<FlatScene>,
    caster: OnceLock<Box<dyn Caster>>,
    /// Those that no sweep has baked are filled in as views come across them. A patch's value depends on nothing but
    /// the patch, so two threads that bake it at once store the same.
    pub patches: Vec<AtomicU32>,
}

impl LitScene {
    /// With no `caster`, the portable one is built when there is first a ray to cast.
    pub fn new(flat: Arc<FlatScene>, blockers: Arc<FlatScene>, caster: Option<Box<dyn Caster>>) -> Self {
        // Zeroed pages take no memory until they are written, and few backs are ever seen.
        let sides = if flat.flags & flag::TURNS != 0 { 2 } else { 1 };
        let patches = bytemuck::zeroed_vec(sides * flat.patches as usize);
        Self { flat, blockers, caster: caster.map_or_else(OnceLock::new, OnceLock::from), patches }
    }

    #[inline(always)]
    pub fn caster(&self) -> &dyn Caster {
        &**self.caster.get_or_init(|| Box::new(PortableCaster::new(&self.flat)))
    }
}
