//! Poses the rigs, and cuts each pose into layers.

use super::clips::Clip;
use crate::config::{Lod, PartSpec, Selection, SheetSpec};
use crate::error::suggest;
use crate::limits;
use crate::object::planner::Planner;
use crate::scene::{Instance, Mesh, Rig, Role};
use std::collections::HashMap;
use std::sync::Arc;

/// The layer of whatever no part names.
const REST: &str = "rest";

pub struct Cutter {
    /// Empty if the model is one layer.
    pub names: Vec<String>,
    /// For each mesh, the layer of each of its nodes; a mesh with no rig has one.
    layers: Vec<Vec<usize>>,
    lod: Vec<Lod>,
    /// Posed meshes by content, so that a part that does not move is one scene.
    known: HashMap<u128, Arc<Mesh>>,
    triangles: usize,
}

impl Cutter {
    pub fn new(planner: &mut Planner, spec: &SheetSpec) -> Self {
        let select = |part: &PartSpec| match part {
            PartSpec::List(nodes) => Selection { nodes: nodes.clone(), ..Selection::default() },
            PartSpec::Map(selection) => selection.clone(),
        };
        let (selections, rigs): (Vec<Selection>, _) = (spec.parts.values().map(select).collect(), &planner.assets.rigs);
        let mut names: Vec<String> = spec.parts.keys().cloned().collect();
        names.iter().zip(&selections).for_each(|(name, selection)| check(planner, name, selection));
        for (index, lod) in spec.lod.iter().enumerate() {
            if usize::from(lod.mesh_index.max(lod.replace_with.unwrap_or(0))) >= rigs.len() {
                planner.problems.error(
                    format!("lod[{index}]"),
                    format!("`meshes` has only {}", rigs.len()),
                    "count from 0",
                );
            }
        }

        // A node's own name counts before a prefix, and a longer prefix before a shorter.
        let claim = |node: &str| {
            let strength = |own: &Selection| match own.nodes.iter().any(|name| name == node) {
                true => Some(usize::MAX),
                false => own.prefix.iter().filter(|prefix| node.starts_with(*prefix)).map(String::len).max(),
            };
            selections
                .iter()
                .enumerate()
                .rev()
                .filter_map(|(part, own)| Some((strength(own)?, part)))
                .max_by_key(|claim| claim.0)
                .map(|claim| claim.1)
        };
        let rest = names.iter().position(|name| name == REST).unwrap_or(names.len());
        let layers_of = |(index, rig): (usize, &Option<Arc<Rig>>)| -> Vec<usize> {
            let original = spec
                .lod
                .iter()
                .find(|lod| lod.replace_with == Some(index as u16))
                .map_or(index as u16, |lod| lod.mesh_index);
            let whole = selections.iter().position(|own| own.mesh_index.contains(&original)).unwrap_or(rest);
            let Some(rig) = rig else { return vec![whole] };
            rig.inherit(claim)
                .into_iter()
                .zip(&rig.nodes)
                .map(|(part, node)| if node.shape.is_some() { part.unwrap_or(whole) } else { 0 })
                .collect()
        };
        let layers: Vec<Vec<usize>> = rigs.iter().enumerate().map(layers_of).collect();
        if !names.is_empty() && layers.iter().flatten().any(|&layer| layer == names.len()) {
            names.push(REST.into());
        }
        Self { names, layers, lod: spec.lod.clone(), known: HashMap::new(), triangles: 0 }
    }

    /// One frame, by layer. Masks and ghosts are in every layer.
    pub fn pose(&mut self, planner: &mut Planner, clip: &Clip, frame: usize, scale: f32) -> Vec<Vec<Instance>> {
        let (meshes, mut layers) = (&planner.assets.meshes["meshes"], vec![Vec::new(); self.names.len().max(1)]);
        for placed in clip.placements(frame) {
            let original = |mesh: &Arc<Mesh>| {
                Arc::ptr_eq(mesh, &placed.mesh)
                    || planner.swapped.get(&Arc::as_ptr(mesh)).is_some_and(|own| Arc::ptr_eq(own, &placed.mesh))
            };
            let Some(listed) = meshes.iter().position(original) else { continue };
            let coarsest = self
                .lod
                .iter()
                .filter(|lod| usize::from(lod.mesh_index) == listed && scale < lod.below)
                .min_by(|a, b| a.below.total_cmp(&b.below));
            let Some(index) = coarsest.map_or(Some(listed), |lod| lod.replace_with.map(usize::from)) else { continue };
            let is_swapped = !Arc::ptr_eq(&meshes[listed], &placed.mesh);
            for (layer, mesh) in self.pieces(planner, clip, frame, index) {
                let instance =
                    Instance { mesh: if is_swapped { planner.with_swapped_remap(&mesh) } else { mesh }, ..*placed };
                let takers =
                    layers.iter_mut().enumerate().filter(|(own, _)| *own == layer || placed.role != Role::Solid);
                takers.for_each(|(_, scene)| scene.push(instance.clone()));
            }
        }
        layers
    }

    /// Mesh `index` at this frame, with the layer of each piece.
    fn pieces(&mut self, planner: &mut Planner, clip: &Clip, frame: usize, index: usize) -> Vec<(usize, Arc<Mesh>)> {
        let (assets, owners) = (planner.assets, &self.layers[index]);
        let Some(rig) = &assets.rigs[index] else { return vec![(owners[0], assets.meshes["meshes"][index].clone())] };
        if self.triangles > 2 * limits::TRIANGLES {
            planner.problems.error(
                "clips",
                format!("the poses have more than {} triangles together, which is the limit", 2 * limits::TRIANGLES),
                "use fewer frames",
            );
            return Vec::new();
        }
        let playing = rig.animations.iter().find(|animation| Some(&animation.name) == clip.animation.as_ref());
        let world = rig.pose(playing.map(|animation| (animation, clip.time(animation, frame))));
        let piece = |layer: usize| {
            let mesh = planner.problems.take(rig.mesh(&world, |node| owners[node] == layer))?;
            let shared = self.known.entry(mesh.digest()).or_insert_with(|| {
                self.triangles += mesh.triangles().len();
                Arc::new(mesh)
            });
            Some((layer, shared.clone()))
        };
        (0..self.names.len().max(1)).filter_map(piece).collect()
    }
}

fn check(planner: &mut Planner, name: &str, selection: &Selection) {
    let (key, assets) = (format!("parts.{name}"), planner.assets);
    super::check_name(planner, &key, name);
    let nodes = || assets.rigs.iter().flatten().flat_map(|rig| &rig.nodes).map(|node| node.name.as_str());
    let lacking = selection.nodes.iter().find(|wanted| !nodes().any(|node| node == *wanted));
    if let Some(wanted) =
        lacking.or(selection.prefix.iter().find(|prefix| !nodes().any(|node| node.starts_with(*prefix))))
    {
        let fix = if nodes().next().is_some() {
            suggest(wanted, nodes().take(200))
        } else {
            "only glTF and .blend files have nodes; use `mesh_index`".into()
        };
        planner.problems.error(key, format!("no node matches `{wanted:.60}`"), fix);
    } else if selection.mesh_index.iter().any(|&index| usize::from(index) >= assets.rigs.len()) {
        planner.problems.error(key, format!("`meshes` has only {}", assets.rigs.len()), "count from 0");
    }
}
