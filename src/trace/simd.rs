//! Which of the processor's instruction sets the kernels use.

use crate::error::{Error, Result};
use fearless_simd::Level;
use std::sync::LazyLock;

/// Names the widest that may be used.
const LIMIT: &str = "X7GPU_SIMD";
/// Narrowest first.
const NAMES: [&str; 5] = ["neon", "sse2", "sse4.2", "avx2", "avx512"];

#[derive(Debug, Clone, Copy)]
pub(crate) struct InstructionSet {
    pub name: &'static str,
    pub level: Level,
}

static IN_USE: LazyLock<Result<InstructionSet>> =
    LazyLock::new(|| InstructionSet::at_most(&std::env::var_os(LIMIT).unwrap_or_default().to_string_lossy()));

impl InstructionSet {
    /// Those that this processor has, narrowest first. There is at least one.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("sse2", best.as_sse2().map(Level::Sse2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("avx512", best.as_avx512().map(Level::Avx512)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [(if cfg!(target_arch = "aarch64") { "neon" } else { "scalar" }, Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The widest that the processor has and the environment allows.
    pub fn in_use() -> Result<Self> {
        IN_USE.clone()
    }

    /// For work that goes on whatever the environment says. A backend reports a bad limit when it starts.
    pub fn level_in_use() -> Level {
        IN_USE.as_ref().map_or(Level::new(), |set| set.level)
    }

    fn at_most(limit: &str) -> Result<Self> {
        let rank = |name: &str| NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let mut all = Self::all();
        if !limit.is_empty() {
            let Some(most) = rank(limit) else {
                let cause = format!("{LIMIT} is {limit:?}, which is none of {}", NAMES.join(", "));
                return Err(Error::Unavailable { backend: "portable", cause });
            };
            all.truncate(all.partition_point(|set| rank(set.name) <= Some(most)).max(1));
        }
        Ok(all[all.len() - 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_caps_the_instruction_set_and_never_raises_it() {
        let all = InstructionSet::all();
        for set in &all {
            assert_eq!(InstructionSet::at_most(&set.name.to_uppercase()).unwrap().name, set.name);
        }
        for no_limit in ["", "avx512"] {
            assert_eq!(InstructionSet::at_most(no_limit).unwrap().name, all[all.len() - 1].name);
        }
        assert!(InstructionSet::at_most("avx3").unwrap_err().to_string().contains("X7GPU_SIMD is \"avx3\""));
    }
}
