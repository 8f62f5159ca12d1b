use super::faces::Faces;
use super::library::Library;
use crate::input::Blob;
use crate::mesh::conventions::Conventions;

#[test]
fn the_list_of_triangles_has_no_room_to_spare() {
    let vertices = "v 0 0 0\nv 1 0 0\nv 2 1 0\nv 1 2 0\nv 0 1 0\n";
    let text = format!("{vertices}{}", "f 1 2 3\nf 1 2 3 4\nf 1 2 3 4 5\n".repeat(100));
    let file = Blob::new("a.obj".as_ref(), text.into());
    let faces = Faces::read(&file, &Library::default(), Conventions::Standard).unwrap();
    assert_eq!(faces.triangles.len(), 600);
    assert_eq!(faces.triangles.capacity(), 600);
}
