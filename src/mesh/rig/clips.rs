//! Picks a rig's animations by name, joins them, and takes them from another rig.

use super::animation::{Animation, Channel, Interpolation, Property};
use super::hierarchy::Rig;
use super::timeline::Timeline;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The name of all of a file's animations together, unless one of them has it.
pub(crate) const WHOLE_SCENE: &str = "scene";
/// Two skeletons are unlike if their bones' offsets differ by more than this share of their lengths.
const MOST_BONE_DIFFERENCE: f32 = 0.5;

/// An animation of one rig, moved to another.
pub(crate) struct Retargeted {
    pub animation: Animation,
    /// Whether the bones that share a name lie so differently that the poses cannot be right.
    pub is_misfit: bool,
}

impl Rig {
    pub fn animation_names(&self) -> impl Iterator<Item = &str> {
        self.animations.iter().map(|animation| animation.name.as_str())
    }

    pub fn has_animation(&self, name: &str) -> bool {
        self.animations_called(name).next().is_some()
    }

    fn animations_called(&self, name: &str) -> impl Iterator<Item = &Animation> {
        match self.animations.iter().find(|animation| animation.name == name) {
            Some(named) => std::slice::from_ref(named).iter(),
            None if name == WHOLE_SCENE => self.animations.iter(),
            None => [].iter(),
        }
    }

    /// Those of `names` that it has, as one. Where two drive the same thing, the later wins.
    pub fn animation(&self, names: &[String]) -> Option<Animation> {
        let found: Vec<&Animation> = names.iter().flat_map(|name| self.animations_called(name)).collect();
        let spans = found.iter().map(|animation| animation.span());
        let covering = spans.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
        let has_usual_part = found.iter().any(|animation| animation.usual_part.is_some());
        Some(Animation {
            usual_part: if has_usual_part { covering } else { None },
            name: found.first()?.name.clone(),
            channels: found.iter().flat_map(|animation| &animation.channels).cloned().collect(),
            drives_more: found.iter().any(|animation| animation.drives_more),
        })
    }

    /// Takes what Blender says of its timeline.
    pub fn set_timeline(&mut self, timeline: Timeline) {
        if let Some(scene) = self.animations.iter_mut().find(|animation| animation.name == WHOLE_SCENE) {
            scene.usual_part = timeline.keyed_seconds.map(|[first, last]| first..last);
        }
        self.timeline = timeline;
    }

    /// `animation` of `source`, on the nodes of this rig that have the same names. `None` if it drives none of them.
    ///
    /// A bone that it does not drive stands as it does in `source`: exporters leave out what never changes.
    pub fn retarget(&self, animation: &Animation, source: &Rig) -> Option<Retargeted> {
        let mut by_name = HashMap::new();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty()) {
            by_name.entry(node.name.as_str()).or_insert(index);
        }
        let twin_of = |node: usize| by_name.get(source.nodes[node].name.as_str()).copied();
        let moved = |channel: &Channel| Some(Channel { node: twin_of(channel.node)?, ..channel.clone() });
        let driven: Vec<Channel> = animation.channels.iter().filter_map(moved).collect();
        let start: Arc<[f32]> = driven.first()?.times[..1].into();

        let bones = self.bones();
        let mut channels = Vec::new();
        let mut difference = 0.0;
        let mut length = 0.0;
        for (index, theirs) in source.nodes.iter().enumerate() {
            let Some(node) = twin_of(index).filter(|node| bones.contains(node)) else { continue };
            for property in [Property::Translation, Property::Rotation, Property::Scale] {
                let values = [theirs.local.get(property)].into();
                channels.push(Channel {
                    node,
                    property,
                    interpolation: Interpolation::Step,
                    times: start.clone(),
                    values,
                });
            }
            // A root's offset is part of the pose, and any other bone's is part of the skeleton.
            if self.nodes[node].parent.is_some_and(|parent| bones.contains(&parent)) {
                difference += theirs.local.translation.distance(self.nodes[node].local.translation);
                length += self.nodes[node].local.translation.length();
            }
        }
        channels.extend(driven);
        let animation = Animation { channels, ..animation.clone() };
        Some(Retargeted { animation, is_misfit: difference > MOST_BONE_DIFFERENCE * length })
    }

    /// The nodes that are joints of some skin.
    pub(super) fn bones(&self) -> HashSet<usize> {
        let mut seen = HashSet::new();
        let skins = self.nodes.iter().filter_map(|node| node.skin.as_ref());
        skins
            .filter(|skin| seen.insert(Arc::as_ptr(skin)))
            .flat_map(|skin| skin.iter())
            .map(|joint| joint.node)
            .collect()
    }
}
