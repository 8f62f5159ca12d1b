//! What lighting a scene takes on the CPU, and seeing it does not.

use super::caster::Caster;
use crate::trace::flat_scene::FlatScene;
use crate::trace::sampling::flag;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

pub struct LitScene {
    pub flat: Arc<FlatScene>,
    pub caster: Box<dyn Caster>,
    /// Filled in as views come across them. A patch's value depends on nothing but the patch, so two threads that bake
    /// it at once store the same.
    pub patches: Vec<AtomicU32>,
}

impl LitScene {
    pub fn new(flat: &Arc<FlatScene>, caster: Box<dyn Caster>) -> Self {
        // Zeroed pages take no memory until they are written, and few backs are ever seen.
        let sides = if flat.flags & flag::TURNS != 0 { 2 } else { 1 };
        Self { flat: flat.clone(), caster, patches: bytemuck::zeroed_vec(sides * flat.patches as usize) }
    }
}
