//! The names of the backends.

use std::fmt;

/// What traces the rays. All draw the same picture, to within a shade here and there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Backend {
    /// The portable caster, or a fast GPU for work that would take the CPU several seconds.
    #[default]
    Auto,
    /// Compute shaders on Vulkan, Metal or DirectX 12, even on a software device.
    Gpu,
    /// Embree 4 or 3, loaded at run time.
    Embree,
    /// Pure Rust; always there.
    Portable,
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A backend that has started.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Device {
    /// Never [`Backend::Auto`].
    pub backend: Backend,
    /// What it runs on, for people to read.
    pub description: String,
    /// A GPU that the CPU imitates. It shows that the shaders are right, and is slower than any other backend.
    pub is_software: bool,
}
