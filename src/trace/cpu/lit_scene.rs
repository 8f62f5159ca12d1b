//! What lighting a scene takes on the CPU, and seeing it does not.

use super::caster::Caster;
use crate::trace::flat_scene::FlatScene;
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
        Self { flat: flat.clone(), caster, patches: (0..flat.patches).map(|_| AtomicU32::new(0)).collect() }
    }
}
