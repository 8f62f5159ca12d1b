"""Opening and importing files, and finding those that they name."""

from typing import Any

import bpy
from model import Model
from scenes import RED, Material, SceneTest, add, collection, square
from x7gpu_scene import Request, Result
from x7gpu_scene.program import read_file

PLY = """ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face 1
property list uchar int vertex_indices
end_header
0 0 0 255 0 0
1 0 0 255 0 0
0 1 0 255 0 0
3 0 1 2
"""


class VertexColours(SceneTest):
    def test_those_of_an_fbx_multiply_its_materials(self) -> None:
        paint = Material()
        material = paint.surface(paint.new("BsdfPrincipled", {"Base Color": (0.5, 0.5, 0.5, 1)}))
        colours = square("Painted", material).data.color_attributes.new("Paint", "BYTE_COLOR", "CORNER")
        colours.data.foreach_set("color", RED * 4)
        square("Bare", material, location=(3, 0, 0))
        self.assert_close(self.seen(self.read()).colour, (0.5, 0.5, 0.5))
        path = str(self.folder / "painted.fbx")
        bpy.ops.export_scene.fbx(filepath=path)
        model = Model(read_file(Request(file=path)).glb)
        self.assert_close(self.seen(model).colour, (0.5, 0, 0))
        self.assert_close(self.seen(model, x=3).colour, (0.5, 0.5, 0.5))


class Files(SceneTest):
    def save(self, name: str) -> str:
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / name), relative_remap=False)
        return str(self.folder / name)

    def open(self, name: str, **request: Any) -> Result:
        return read_file(Request(file=str(self.folder / name), **request))

    def test_a_picture_is_taken_from_where_it_was_found(self) -> None:
        paint = Material()
        image = self.picture()
        square(material=paint.diffuse(paint.new("TexImage", image=image)))
        image.filepath = "C:\\Old\\quarters.png"
        self.save("model.blend")
        self.assertIn("cannot find the picture", str(self.open("model.blend").error))
        found = str(self.folder / "quarters.png")
        result = self.open("model.blend", files={"C:\\Old\\quarters.png": found})
        self.assertEqual(result.used_files, [found])
        self.assert_close(self.seen(Model(result.glb), -0.5, -0.5).colour, RED[:3])

    def test_the_tiles_of_a_udim_picture_are_used_files(self) -> None:
        self.picture("tile.1002.png")
        image = self.picture("tile.1001.png")
        image.source = "TILED"
        image.reload()
        paint = Material()
        square(material=paint.diffuse(paint.new("TexImage", image=image, interpolation="Closest")))
        self.assertEqual(self.result().used_files, [str(self.folder / f"tile.{tile}.png") for tile in (1001, 1002)])
        self.assert_close(self.seen(self.read(), -0.5, -0.5).colour, RED[:3])

    def test_a_picture_that_displaces_is_a_used_file(self) -> None:
        texture = bpy.data.textures.new("Height", "IMAGE")
        texture.image = self.picture()
        square().modifiers.new("Relief", "DISPLACE").texture = texture
        self.assertEqual(self.result().used_files, [str(self.folder / "quarters.png")])

    def test_a_library_is_used_missed_and_found(self) -> None:
        paint = Material()
        square(material=paint.diffuse(paint.checker(RED, RED)), within=collection("Kit"))
        library = self.save("kit.blend")
        bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)
        with bpy.data.libraries.load(library, link=True) as (_, wanted):
            wanted.collections = ["Kit"]
        add("Copy", instance_type="COLLECTION", instance_collection=wanted.collections[0])
        square("Local", location=(5, 0, 0))
        bpy.data.libraries[0].filepath = "//kit.blend"
        self.save("model.blend")
        self.assertEqual(self.open("model.blend").used_files, [library])
        moved = str((self.folder / "kit.blend").rename(self.folder / "moved.blend"))
        self.assertIn("cannot find the linked library `//kit.blend`", str(self.open("model.blend").error))
        self.assertIsNone(self.open("model.blend", hide=["Copy"]).error)
        result = self.open("model.blend", files={"//kit.blend": moved})
        self.assertEqual(result.used_files, [moved])
        self.assert_close(self.seen(Model(result.glb)).colour, RED[:3])

    def test_a_missing_remap_material_is_only_a_warning(self) -> None:
        for name in ("Remap 1", "Paint", "Remap 2"):
            Material(name).diffuse(RED).use_fake_user = True
        library = self.save("kit.blend")
        bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)
        with bpy.data.libraries.load(library, link=True) as (_, wanted):
            wanted.materials = ["Remap 1", "Paint", "Remap 2"]
        square("Body", wanted.materials[0])
        square("Seat", wanted.materials[1])
        square("Trim", wanted.materials[2])
        self.save("model.blend")
        (self.folder / "kit.blend").unlink()
        self.assertIn("cannot find the linked library", str(self.open("model.blend").error))
        (warning,) = self.open("model.blend", hide=["Seat"]).warnings
        self.assertIn("kit.blend` are missing, so only their names count", warning.cause)
        self.assertEqual(self.open("model.blend", hide=["Seat", "Trim"]).warnings, [warning])

    def test_scripts_are_not_run(self) -> None:
        marker = self.folder / "ran"
        script = bpy.data.texts.new("script.py")
        script.write(f"open({str(marker)!r}, 'w')")
        script.use_module = True
        square().driver_add("location", 0).driver.expression = "len(bpy.data.objects)"
        self.save("model.blend")
        warnings = self.open("model.blend").warnings
        self.assertFalse(marker.exists())
        self.assertIn("`len(bpy.data.objects)` needs Python", str(warnings))

    def test_a_damaged_file(self) -> None:
        for name in ("model.blend", "model.fbx"):
            (self.folder / name).write_text("not a model")
            error = str(self.open(name).error)
            self.assertRegex(error, "cannot (open|import) it")
            self.assertNotIn(str(self.folder), error)

    def test_an_imported_mesh_shows_its_colours(self) -> None:
        (self.folder / "model.PLY").write_text(PLY)
        self.assert_close(self.seen(Model(self.open("model.PLY").glb)).colour, RED[:3])
