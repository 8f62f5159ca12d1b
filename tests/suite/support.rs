use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use x7gpu::{Sprite, images_dat};

/// A scratch folder that commands run in.
pub struct Project(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn asset(name: &str) -> String {
    format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn has_program(program: &str) -> bool {
    is_there(program, Command::new(program).arg("--version").output().is_ok())
}

/// Passes on whether something that a test needs was `found`. Where every backend is required, so is it.
pub fn is_there(name: &str, found: bool) -> bool {
    assert!(found || std::env::var_os("X7GPU_REQUIRE_BACKENDS").is_none(), "{name} is required");
    if !found {
        // Written past the test harness, which hides what passing tests print.
        std::io::stderr().write_all(format!("SKIPPED: {name} is not installed\n").as_bytes()).unwrap();
    }
    found
}

pub fn zip_of(members: &[(&str, &[u8])], comment: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.set_comment(comment).unwrap();
    archive.finish().unwrap().into_inner()
}

/// An OBJ box, with relative indices so that several can be joined.
pub fn cuboid([x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3], material: &str) -> String {
    let corners: String =
        (0..8).map(|i| format!("v {} {} {}\n", [x0, x1][i & 1], [y0, y1][i >> 1 & 1], [z0, z1][i >> 2])).collect();
    let faces = "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
    format!("mtllib model.mtl\nusemtl {material}\n{corners}{faces}")
}

impl Project {
    /// Starts with `model.obj`, a box, and a `model.mtl` with a material for most keywords.
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let names = ["Plain", "Remap1", "Remap2", "Remap3", "Glass", "Back", "Front", "Peep"];
        project.write(
            "model.mtl",
            names.map(|name| format!("newmtl {name}\nKd 0.6 0.3 0.2\n")).concat() + "newmtl Yellow\nKd 0.75 0.6 0.05\n",
        );
        project.write("model.obj", cuboid([-0.5, 0.0, -0.3], [0.8, 1.0, 0.4], "Plain"));
        project
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn write_png(&self, name: &str, picture: &x7gpu::RgbaImage) {
        picture.save(self.path(name)).unwrap();
    }

    /// Builds a game object from `model.obj` and more YAML `keys`; returns its properties and sprites.
    #[track_caller]
    pub fn object(&self, keys: &str) -> (serde_json::Value, Vec<Sprite>) {
        self.write("a.yaml", format!("<<: {{id: a, name: a, meshes: model.obj}}\n{keys}"))
            .render("a.yaml --unpacked")
            .ok();
        (self.json("out/a/object.json")["properties"].clone(), self.sprites("out/a"))
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn sprites(&self, folder: &str) -> Vec<Sprite> {
        images_dat::decode(&self.read(&format!("{folder}/images.dat")))
            .unwrap()
            .into_iter()
            .map(|entry| entry.sprite)
            .collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_x7gpu"));
        command.args(arguments).current_dir(self.0.path()).env_remove("X7GPU_BACKEND");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Renders into `out` on the portable backend; `arguments` are split at spaces.
    pub fn render(&self, arguments: &str) -> Run {
        self.run(
            &["render", "--backend", "portable", "-o", "out"]
                .into_iter()
                .chain(arguments.split_whitespace())
                .collect::<Vec<_>>(),
        )
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self
    }

    /// Exit status 1, and a message with all of `words`.
    #[track_caller]
    pub fn refused(self, words: &[&str]) -> Self {
        assert_eq!(self.code, Some(1), "{}{}", self.out, self.err);
        self.says(words)
    }

    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        let said = format!("{}{}", self.out, self.err).replace(std::path::MAIN_SEPARATOR, "/");
        for word in words {
            assert!(said.contains(word), "no `{word}` in:\n{said}");
        }
        self
    }
}
