"""Baked materials, against values known on paper and against Cycles' own render."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix
from scenes import BLUE, GREEN, RED, Material, SceneTest, add, group, scatter_on_vertices, square
from x7gpu_scene import bake

BYTE = 0.006


class OnPaper(SceneTest):
    def test_a_checker(self) -> None:
        paint = Material()
        square(material=paint.diffuse(paint.checker(RED, BLUE)))
        model = self.read()
        self.assert_close(self.seen(model, 0.03, 0.03).colour, RED[:3])
        self.assert_close(self.seen(model, 0.03, -0.03).colour, BLUE[:3])
        self.assertEqual(model.json["materials"][0].keys(), {"name", "pbrMetallicRoughness", "doubleSided"})
        self.assertEqual(self.result().glb, self.result().glb)

    def test_alpha_leaves_the_colour_whole(self) -> None:
        paint = Material()
        factor = paint.checker((0.25, 0.25, 0.25, 1), (1, 1, 1, 1))
        shaders: Any = {0: factor, 1: paint.new("BsdfTransparent"), 2: paint.new("BsdfDiffuse", {"Color": GREEN})}
        square(material=paint.surface(paint.new("MixShader", shaders)))
        model = self.read()
        self.assert_close(self.seen(model, 0.5, 0.5).colour, GREEN[:3])
        self.assert_close(self.seen(model, 0.5, 0.5).alpha, 0.25, BYTE)
        self.assert_close(self.seen(model, 0.5, -0.5).alpha, 1)

    def test_each_material_has_its_own_emission_strength(self) -> None:
        for x, strength in ((0, 100), (3, 0.5)):
            paint = Material()
            glow = paint.new("Emission", {"Color": paint.checker(RED, BLUE), "Strength": strength})
            shader = paint.new("AddShader", {0: glow, 1: paint.new("BsdfDiffuse", {"Color": GREEN})})
            square(material=paint.surface(shader), location=(x, 0, 0))
        model = self.read()
        self.assert_close(self.seen(model, 0.5, 0.5).emission, (100, 0, 0), BYTE)
        self.assert_close(self.seen(model, 3.5, -0.5).emission, (0, 0, 0.5), BYTE)
        self.assert_close(self.seen(model).colour, GREEN[:3])

    def test_a_shader_in_a_group(self) -> None:
        inner = group("Shader", {"Tint": "Color"}, {"Out": "Shader"})
        inverted = inner.new("Invert", {"Color": inner.new("NodeGroupInput")})
        inner.new("NodeGroupOutput", {0: inner.new("BsdfDiffuse", {"Color": inverted})})
        paint = Material()
        square(material=paint.surface(paint.new("Group", {"Tint": RED}, node_tree=inner.tree)))
        self.assert_close(self.seen(self.read()).colour, (0, 1, 1))

    def test_shader_to_rgb_gives_its_shaders_colour(self) -> None:
        paint = Material()
        square(material=paint.surface(paint.new("ShaderToRGB", {0: paint.new("BsdfDiffuse", {"Color": BLUE})})))
        self.assert_close(self.seen(self.read(("Shader to RGB",))).emission, BLUE[:3])

    def test_instances_share_a_bake(self) -> None:
        paint = Material()
        scatter_on_vertices(square("Field"), square(material=paint.diffuse(paint.checker(RED, BLUE)), hide_render=True))
        self.assertEqual(len(self.read().json["meshes"]), 1)

    def test_density_follows_the_request(self) -> None:
        paint = Material()
        square(material=paint.diffuse(paint.checker(RED, BLUE)))
        for least, pixels in ((5, 20), (100, 100)):
            model = self.read(pixels_per_unit=10, least_pixels=least)
            drawn = model.drawn[0]
            height, width, _ = model.picture(drawn.material["pbrMetallicRoughness"]["baseColorTexture"]).shape
            corners = drawn.attributes["TEXCOORD_0"][0] * (width, height)
            texels = np.sqrt(abs(np.linalg.det(corners[1:] - corners[0])))
            self.assert_close(texels / pixels, 3, 0.1)

    def test_no_texel_is_missed_on_slivers_dense_meshes_or_several_pages(self) -> None:
        paint = Material()
        material = paint.diffuse(paint.new("Invert", {"Color": RED}))
        square("Sliver", material, scale=(8, 0.001, 1))
        square("Dense", material, scale=(0.2, 0.2, 1)).modifiers.new("Smooth", "SUBSURF").render_levels = 5
        mesh = bpy.data.meshes.new("Shards")
        points = np.random.default_rng(1).normal(size=(300, 3, 3)) ** 3 * (0.2, 0.02, 0.002)
        mesh.from_pydata(points.reshape(-1, 3).tolist(), [], np.arange(900).reshape(-1, 3).tolist())
        add("Shards", mesh).data.materials.append(material)
        self.addCleanup(setattr, bake, "PAGE_TEXELS", bake.PAGE_TEXELS)
        bake.PAGE_TEXELS = 40_000
        model = self.read()
        self.assertGreater(len(model.json["materials"]), 1)
        self.assertEqual(model.triangles(), 2 + 2048 + 300)
        weights = np.vstack([np.identity(3), np.random.default_rng(2).dirichlet([0.3] * 3, 200)])
        for drawn in model.drawn:
            texture = drawn.material["pbrMetallicRoughness"]["baseColorTexture"]
            texels = model.texels(texture, weights @ drawn.attributes["TEXCOORD_0"])
            self.assert_close(np.abs(texels - (0, 1, 1, 1)).max(), 0)

    def test_too_many_texels_lower_the_density(self) -> None:
        paint = Material()
        square(material=paint.diffuse(paint.checker(RED, BLUE)))
        self.addCleanup(setattr, bake, "MOST_TEXELS", bake.MOST_TEXELS)
        bake.MOST_TEXELS = 1000
        self.assert_close(self.seen(self.read(("`Paint` has too much surface",)), 0.5, 0.5).colour, RED[:3])


class AgainstCycles(SceneTest):
    """Each material is put on a deformed object, on a turned ball, and on instances, and seen from above."""

    SIDE = 24
    WIDTH = 8

    def compare(self, paint: Material, value: Any) -> None:
        material = paint.surface(paint.new("Emission", {"Color": value}))
        bent = square("Bent", material, location=(-2, 2, 0.3), rotation_euler=(0.3, 0, 0.5), color=RED, pass_index=1)
        bent.modifiers.new("Smooth", "SUBSURF").render_levels = 2
        bent.modifiers.new("Taper", "SIMPLE_DEFORM").deform_method = "TAPER"
        bent.modifiers.new("Twice", "ARRAY").relative_offset_displace = (0, -1.2, 0)
        bent["wear"] = 0.25
        bent.data.attributes.new("damp", "FLOAT", "POINT").data.foreach_set("value", [0, 0.3, 1, 0.6])
        bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=1, location=(2, 2, 0), rotation=(1, 2, 3))
        bpy.context.object.scale = (1.5, -1.2, 1)
        bpy.context.object.data.materials.append(material)
        stone = square("Stone", material, hide_render=True)
        stone.data.transform(Matrix.Scale(0.95, 4))
        scatter_on_vertices(square("Field", location=(1.5, -2, 0), scale=(0.8, 0.8, 1), color=BLUE), stone)
        text = add("Text", bpy.data.curves.new("Text", "FONT"), location=(-4, -3.8, 1), scale=(4, 4, 4))
        text.data.body = "H"
        text.data.materials.append(material)

        model = self.read(pixels_per_unit=16)
        wanted = self.render()
        centres = ((np.arange(self.SIDE) + 0.5) / self.SIDE - 0.5) * self.WIDTH
        errors = []
        for row, column in np.argwhere(wanted[..., 3] == 1):
            if seen := model.seen_at(centres[column], centres[row]):
                errors.append(np.abs(seen.emission - np.maximum(wanted[row, column, :3], 0)).max())
        self.assertGreater(len(errors), 150)
        self.assertLess(np.percentile(errors, 98), 0.03)

    def render(self) -> Any:
        scene = self.scene
        scene.camera = add("Camera", bpy.data.cameras.new("Camera"), location=(0, 0, 10))
        scene.camera.data.type = "ORTHO"
        scene.camera.data.ortho_scale = self.WIDTH
        scene.render.engine = "CYCLES"
        scene.render.resolution_x = scene.render.resolution_y = self.SIDE
        scene.render.film_transparent = True
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.filepath = str(self.folder / "render.exr")
        scene.cycles.samples = 1
        scene.cycles.filter_width = 0.01
        scene.cycles.use_denoising = False
        bpy.ops.render.render(write_still=True)
        return np.array(bpy.data.images.load(scene.render.filepath).pixels).reshape(self.SIDE, self.SIDE, 4)

    def compare_output(self, kind: str, output: str, **properties: Any) -> None:
        paint = Material()
        value = paint.new(kind, **properties).outputs[output]
        self.compare(paint, paint.new("VectorMath", {0: value, 1: (1, 1, 1)}, operation="MULTIPLY"))

    def test_generated(self) -> None:
        self.compare_output("TexCoord", "Generated")

    def test_a_texture_with_no_vector(self) -> None:
        self.compare_output("TexGradient", "Color")

    def test_object_coordinates(self) -> None:
        self.compare_output("TexCoord", "Object")

    def test_another_objects_coordinates(self) -> None:
        self.compare_output("TexCoord", "Object", object=add("Space", location=(-4, -4, -1), scale=(8, 8, 2)))

    def test_uv(self) -> None:
        self.compare_output("TexCoord", "UV")

    def test_object_normal(self) -> None:
        self.compare_output("TexCoord", "Normal")

    def test_position(self) -> None:
        self.compare_output("NewGeometry", "Position")

    def test_normal(self) -> None:
        self.compare_output("NewGeometry", "Normal")

    def test_pointiness(self) -> None:
        self.compare_output("NewGeometry", "Pointiness")

    def test_random_per_island(self) -> None:
        self.compare_output("NewGeometry", "Random Per Island")

    def test_random(self) -> None:
        self.compare_output("ObjectInfo", "Random")

    def test_location(self) -> None:
        self.compare_output("ObjectInfo", "Location")

    def test_object_colour(self) -> None:
        self.compare_output("ObjectInfo", "Color")

    def test_attribute(self) -> None:
        self.compare_output("Attribute", "Color", attribute_name="damp")

    def test_custom_property(self) -> None:
        self.compare_output("Attribute", "Color", attribute_name="wear", attribute_type="OBJECT")

    def test_box_projection(self) -> None:
        paint = Material()
        image = bpy.data.images.new("Ramp", 32, 32, float_buffer=True)
        image.pixels = [part for y in range(32) for x in range(32) for part in (x / 32, y / 32, 0, 1)]
        vector = paint.new("TexCoord").outputs["Generated"]
        self.compare(paint, paint.new("TexImage", {0: vector}, image=image, projection="BOX", extension="EXTEND"))
