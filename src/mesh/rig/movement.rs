//! What each animation moves, and when.

use super::animation::Animation;
use super::hierarchy::Rig;
use super::timeline::Movement;
use indexmap::IndexSet;

impl Rig {
    /// Of the animations that move anything. Blender tells of its own, since it samples only those that are played.
    pub fn movements(&self) -> Vec<Movement> {
        let all = match &self.timeline.movements {
            Some(told) => told.clone(),
            None => self.animations.iter().map(|animation| self.movement(animation)).collect(),
        };
        let moving = all.into_iter().filter(|movement| !movement.frames.is_empty());
        moving.map(|movement| Movement { frames: joined(movement.frames), ..movement }).collect()
    }

    fn movement(&self, animation: &Animation) -> Movement {
        let mut nodes = IndexSet::new();
        let mut frames = Vec::new();
        for channel in &animation.channels {
            let changes = joined(channel.changes().map(|times| times.map(|time| time * self.timeline.fps)).collect());
            let name = &self.nodes[channel.node].name;
            if !changes.is_empty() && !name.is_empty() {
                nodes.insert(name.clone());
            }
            frames.extend(changes);
        }
        Movement { clip: animation.name.clone(), nodes: nodes.into_iter().collect(), frames }
    }
}

/// In order, with those that touch made one.
fn joined(mut spans: Vec<[f32; 2]>) -> Vec<[f32; 2]> {
    spans.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let mut joined: Vec<[f32; 2]> = Vec::new();
    for [start, end] in spans {
        match joined.last_mut() {
            Some([_, last_end]) if start <= *last_end => *last_end = last_end.max(end),
            _ => joined.push([start, end]),
        }
    }
    joined
}
