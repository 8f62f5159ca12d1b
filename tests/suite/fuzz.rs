//! Damaged inputs end in a result or a located message, never a panic. `X7GPU_FUZZ_SECONDS` keeps each test going on new seeds.

use crate::gltf::{Gltf, sample};
use crate::gltf_extensions::{with_draco, with_instances, with_meshopt};
use crate::support::*;
use fastrand::Rng;
use std::time::{Duration, Instant};
use x7gpu::*;

const WORDS: &str = "0 -1 1 2 5 255 256 65536 4294967296 1e29 -1e29 1e-30 0.0001 nan -0 [] {} [[]] [0,0,0] [0,0] null true '' \"\" é # \\ / - *a &a : all auto f v usemtl -s";

/// Replaces, drops or repeats words and lines.
fn damage(random: &mut Rng, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    let words = WORDS.split(' ').collect::<Vec<_>>();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let by_line = random.u8(..4) == 0;
        let ends = |byte: &u8| if by_line { *byte == b'\n' } else { b" \n,:[]{}\"/".contains(byte) };
        let start = bytes[..at].iter().rposition(ends).map_or(0, |end| end + 1);
        let end = bytes[at..].iter().position(ends).map_or(bytes.len(), |end| at + end + usize::from(by_line));
        let replacement = match random.u8(..10) {
            0 => vec![random.u8(..); end - start],
            1 => bytes[start..end].repeat(2),
            _ if by_line => Vec::new(),
            _ => words[random.usize(..words.len())].into(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

/// Changes a few bytes.
fn scatter(random: &mut Rng, bytes: &mut [u8]) {
    for _ in 0..random.usize(1..5) {
        bytes[random.usize(..bytes.len())] = random.u8(..) >> random.u8(..8);
    }
}

fn repeat(rounds: u64, attempt: impl Fn(&mut Rng)) {
    let seconds = std::env::var("X7GPU_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let until = Instant::now() + Duration::from_secs(seconds);
    for seed in (0..).take_while(|&seed| seed < rounds || Instant::now() < until) {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| attempt(&mut Rng::with_seed(seed))));
        assert!(outcome.is_ok(), "seed {seed}");
    }
}

fn survives(project: &Project, name: &str) {
    let workshop = Workshop::new(Options { backend: Backend::Portable, ..Options::default() });
    let checked = workshop.check(&[project.path(name)]).remove(0);
    assert!(checked.problems.iter().all(|problem| problem.file().is_some()), "{:?}", checked.problems);
    if let Some(summary) = checked.summary.as_ref().filter(|summary| {
        checked.passes() && summary.kind.name() != "sheet" && summary.sprites < 200 && summary.size.length() < 5.0
    }) {
        assert_eq!(workshop.render(&Config::load(project.path(name)).unwrap()).unwrap().len(), summary.sprites);
    }
}

#[test]
fn obj_and_mtl() {
    let project = Project::new();
    let obj = cuboid([0.0; 3], [0.3; 3], "A")
        + "vt 0 1\nvn 0 1 0\ns 1\nf 1/1/1 2/1/1 \\\n 4/1/1 3/1/1 8/1/1 # five\nf 1//1 2//1 3//1\nv 1 1 1 0.5 1 0\nusemtl B\nf 1 2 9\n";
    let mtl = "newmtl A\nKd 1 0 0\nNs 5\nmap_Kd -s 2 2 -o 1 -clamp on a.png\nnewmtl B\nd 0.7\nKe 1 1 0\nmap_Ke a.png\nmap_d a.png\nillum 1\n";
    project.write_png("a.png", &RgbaImage::from_fn(2, 2, |x, _| [255 * x as u8; 4].into()));
    repeat(1500, |random| {
        let which = random.bool();
        project.write("model.obj", if which { damage(random, obj.as_bytes()) } else { obj.clone().into() });
        project.write("model.mtl", if which { mtl.into() } else { damage(random, mtl.as_bytes()) });
        survives(&project, "model.obj");
    });
}

fn with_every_material_key() -> Gltf {
    let mut gltf = sample();
    gltf.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = gltf.floats("VEC4", &[0.8; 12]).into();
    gltf.json["nodes"][0]["extensions"] = serde_json::json!({"KHR_node_visibility": {"visible": true}});
    gltf.json["materials"] = serde_json::json!([{
        "alphaMode": "BLEND",
        "doubleSided": true,
        "emissiveFactor": [1, 0, 0],
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 2},
            "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0, 0, 1], "glossinessFactor": 0.5},
            "KHR_materials_transmission": {"transmissionFactor": 0.1},
        },
    }]);
    gltf
}

/// Only x7gpu's own look into the file, which comes before Blender's.
#[test]
fn blend() {
    let project = Project::new();
    let block = |code: &[u8], data: &[u8]| [code, &(data.len() as u32).to_le_bytes(), &[0; 16], data].concat();
    let plain = [b"BLENDER-v304".into(), block(b"IM\0\0", b"\0//a.png\0"), block(b"LI\0\0", b"\0//b.blend\0")].concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut gzip, &plain).unwrap();
    let zstandard = ruzstd::encoding::compress_to_vec(&plain[..], ruzstd::encoding::CompressionLevel::Fastest);
    let files = [plain, gzip.finish().unwrap(), zstandard];
    let blender = mesh::Blender { program: "no-such-program".into(), ..Default::default() };
    repeat(600, |random| {
        for name in ["a.blend", "b.blend"] {
            let mut file = files[random.usize(..files.len())].clone();
            scatter(random, &mut file);
            project.write(name, file);
        }
        let checked =
            Workshop::new(Options { blender: blender.clone(), ..Options::default() }).check(&[project.path("a.blend")]);
        assert!(checked[0].problems[0].cause().contains("needs Blender"), "{:?}", checked[0].problems);
    });
}

#[test]
fn gltf() {
    let project = Project::new();
    repeat(2000, |random| {
        let mut gltf = [with_every_material_key, with_draco, with_meshopt, with_instances][random.usize(..4)]();
        if random.u8(..4) == 0 {
            scatter(random, &mut gltf.bytes);
            return survives(project.write("a.glb", gltf.glb()), "a.glb");
        }
        match serde_json::from_slice(&damage(random, gltf.json.to_string().as_bytes())) {
            Ok(json @ serde_json::Value::Object(_)) => gltf.json = json,
            _ => return survives(project.write("a.glb", damage(random, &gltf.glb())), "a.glb"),
        }
        survives(project.write("a.glb", gltf.glb()), "a.glb");
    });
}

#[test]
fn configs_of_every_kind() {
    let project = Project::new();
    let found = Workshop::new(Options::default()).check(&[asset("").into()]);
    let configs: Vec<String> = found.iter().map(|checked| std::fs::read_to_string(&checked.path).unwrap()).collect();
    for name in configs
        .iter()
        .flat_map(|config| config.split(['[', ']', ',', ' ', '"', '\n']))
        .filter(|word| word.ends_with(".obj"))
    {
        project.write(name, cuboid([0.0; 3], [0.3; 3], "Remap1"));
    }
    project.write("robot.glb", std::fs::read(asset("robot/robot.glb")).unwrap());
    repeat(1500, |random| {
        let yaml = &configs[random.usize(..configs.len())];
        let json = serde_saphyr::from_str::<serde_json::Value>(yaml).unwrap().to_string();
        let (name, text) = if random.bool() { ("a.yaml", yaml) } else { ("a.json", &json) };
        survives(project.write(name, damage(random, text.as_bytes())), name);
    });
}

#[test]
fn images_dat() {
    let sprite = Sprite::new(0, 0, 8, (0..64).map(|index| index % 3 * 32).collect()).unwrap();
    let file =
        images_dat::encode(&[sprite.clone().into(), images_dat::Entry { sprite, encoding: images_dat::Encoding::Raw }])
            .unwrap();
    repeat(20_000, |random| {
        let mut damaged = file.clone();
        scatter(random, &mut damaged);
        if let Ok(entries) = images_dat::decode(&damaged) {
            let again = images_dat::decode(&images_dat::encode(&entries).unwrap()).unwrap();
            assert!(again.iter().zip(&entries).all(|(a, b)| a.sprite == b.sprite));
        }
    });
}
