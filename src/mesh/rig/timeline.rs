//! What a file says of time.

use std::collections::HashMap;

/// glTF counts in seconds. This is the rate of Blender, which most of its files come from.
const USUAL_FPS: f32 = 24.0;

#[derive(Debug, Clone, serde::Deserialize)]
pub(crate) struct Timeline {
    pub fps: f32,
    /// Only Blender tells these.
    pub frames: Option<Frames>,
    /// The part of its timeline that has keys, if the whole scene is played.
    pub keyed_seconds: Option<[f32; 2]>,
    /// The objects that are not drawn at that frame.
    pub hidden: Vec<String>,
    /// By name, why objects are not drawn, for those that `show` would not help.
    #[serde(default)]
    pub obstacles: HashMap<String, Obstacle>,
    /// Of its animations, whether they were sampled or not.
    pub movements: Option<Vec<Movement>>,
}

/// What one animation moves.
#[derive(Debug, Clone, serde::Deserialize)]
pub(crate) struct Movement {
    pub clip: String,
    pub nodes: Vec<String>,
    /// Each frame where it starts to move, with that where it stops.
    pub frames: Vec<[f32; 2]>,
}

#[derive(Debug, Clone, serde::Deserialize)]
pub(crate) struct Obstacle {
    pub cause: String,
    pub fix: String,
}

#[derive(Debug, Clone, Copy, serde::Deserialize)]
pub(crate) struct Frames {
    pub current: f32,
    pub first: f32,
    pub last: f32,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            fps: USUAL_FPS,
            frames: None,
            keyed_seconds: None,
            hidden: Vec::new(),
            obstacles: HashMap::new(),
            movements: None,
        }
    }
}
