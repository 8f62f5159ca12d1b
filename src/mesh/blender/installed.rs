//! Where Windows and macOS put Blender. Neither puts it on the path.

use std::env;
use std::path::{Path, PathBuf};

pub fn installed_blender() -> Option<PathBuf> {
    let program_folders = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let roots = program_folders.chain([PathBuf::from("/")]).chain(env::home_dir());
    roots.flat_map(|root| candidates(&root)).find(|program| program.is_file())
}

/// The best first.
fn candidates(root: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(root.join("Blender Foundation")).into_iter().flatten().flatten();
    let mut releases: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    releases.sort_by_key(|folder| version_of(folder));
    let mut programs: Vec<PathBuf> = releases.iter().rev().map(|folder| folder.join("blender.exe")).collect();
    programs.extend([
        root.join("Steam/steamapps/common/Blender/blender.exe"),
        root.join("Applications/Blender.app/Contents/MacOS/Blender"),
        root.join("Library/Application Support/Steam/steamapps/common/Blender/Blender.app/Contents/MacOS/Blender"),
    ]);
    programs
}

/// The numbers in a name such as `Blender 4.10`.
fn version_of(folder: &Path) -> Vec<u32> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.split([' ', '.']).filter_map(|word| word.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_release_comes_first() {
        let root = tempfile::tempdir().unwrap();
        let foundation = root.path().join("Blender Foundation");
        for name in ["Blender", "Blender 4.10", "Blender 4.2", "Blender 2.93"] {
            std::fs::create_dir_all(foundation.join(name)).unwrap();
        }
        let expected = ["Blender 4.10", "Blender 4.2", "Blender 2.93", "Blender"];
        assert_eq!(candidates(root.path())[..4], expected.map(|name| foundation.join(name).join("blender.exe")));
    }
}
