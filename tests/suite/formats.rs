use x7gpu::images_dat::{self, Encoding, Entry};
use x7gpu::palette::{game_palette, preview_from};
use x7gpu::{RgbaImage, Sprite, indexed_png};

fn solid(width: usize, height: usize) -> Sprite {
    Sprite::new(0, 0, width, vec![9; width * height]).unwrap()
}

#[test]
fn a_known_image_has_known_bytes_and_is_stored_once() {
    let sprite = Sprite::new(-2, 3, 4, vec![0, 7, 8, 0, 0, 0, 0, 0, 5, 0, 0, 6]).unwrap();
    let file = images_dat::encode(&[sprite.clone().into(), sprite.into()]).unwrap();
    let entry = [0, 0, 0, 0, 4, 0, 3, 0, 0xfe, 0xff, 3, 0, 4, 0, 0, 0];
    let data = [6, 0, 10, 0, 12, 0, 0x82, 1, 7, 8, 0x80, 0, 1, 0, 5, 0x81, 3, 6];
    assert_eq!(file, [&[2, 0, 0, 0, 18, 0, 0, 0][..], &entry, &entry, &data].concat());
}

#[test]
fn what_runs_cannot_hold_is_stored_raw() {
    let entries = [solid(256, 200), solid(257, 1), solid(256, 256)].map(Entry::from);
    let read = images_dat::decode(&images_dat::encode(&entries).unwrap()).unwrap();
    assert_eq!(
        read.iter().map(|entry| entry.encoding).collect::<Vec<_>>(),
        [Encoding::RunLength, Encoding::Raw, Encoding::Raw]
    );
    assert!(read.iter().zip(&entries).all(|(a, b)| a.sprite == b.sprite));
}

#[test]
fn random_sprites_come_back_and_damaged_files_do_not_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let width = random.usize(1..=256);
        let height = random.usize(1..20);
        let gaps = random.u8(..);
        let pixels = (0..width * height).map(|_| if random.u8(..) < gaps { 0 } else { random.u8(1..) }).collect();
        let sprite = Sprite::new(random.i16(..), random.i16(..), width, pixels).unwrap();
        let entries = [Entry::from(sprite.clone()), Entry { sprite, encoding: Encoding::Raw }];
        let mut file = images_dat::encode(&entries).unwrap();
        assert_eq!(images_dat::decode(&file).unwrap(), entries);
        assert!(images_dat::decode(&file[..random.usize(..file.len())]).is_err());
        for _ in 0..20 {
            let at = random.usize(..file.len().min(80));
            file[at] = random.u8(..);
            // What is read from a damaged file is at least a set of images that can be stored and read again.
            if let Ok(read) = images_dat::decode(&file) {
                let again = images_dat::decode(&images_dat::encode(&read).unwrap()).unwrap();
                assert!(again.iter().map(|entry| &entry.sprite).eq(read.iter().map(|entry| &entry.sprite)));
            }
        }
    }
}

#[test]
fn an_indexed_png_keeps_every_index() {
    let sprite = Sprite::new(0, 0, 16, (0..=255).collect()).unwrap();
    assert_eq!(indexed_png::decode(&indexed_png::encode(&sprite)).unwrap(), Some(sprite));
    assert_eq!(indexed_png::decode(b"not a picture").unwrap(), None);
}

#[test]
fn any_picture_becomes_a_centred_preview_in_fixed_colours() {
    let [r, g, b] = game_palette()[100];
    let preview = preview_from(&RgbaImage::from_fn(448, 224, |x, _| {
        if x < 224 { [r, g, b, 255] } else { [255, 0, 255, 0] }.into()
    }));
    assert_eq!((preview.x, preview.y, preview.width(), preview.height()), (0, 0, 112, 112));
    assert_eq!(preview.cropped(), Sprite::new(0, 28, 56, vec![100; 56 * 56]).unwrap());
}

#[test]
fn a_manifest_has_its_offsets_and_ranges_read_or_refused() {
    let project = crate::support::Project::new();
    project.render("model.obj --png").ok();
    project.write("list.json", r#"[{"path": "out/model/0000.png", "x_offset": -3, "y_offset": 5}]"#);
    project.run(&["pack", "list.json"]).ok();
    assert_eq!(project.sprites(".").iter().map(|sprite| (sprite.x, sprite.y)).collect::<Vec<_>>(), [(-3, 5)]);
    project.write("list.json", r#"["$LGX:out/model/images.dat[2..1]"]"#);
    project.run(&["pack", "list.json"]).refused(&["range"]);
    project.write("list.json", r#"["$LGX:out/model/images.dat[3..4]"]"#);
    project.run(&["pack", "list.json"]).ok().says(&["past its 4 images"]);
}
