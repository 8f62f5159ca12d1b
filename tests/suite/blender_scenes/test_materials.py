"""Materials that are taken as they are."""

from typing import Any

import bpy
from scenes import BLUE, GREEN, RED, Material, SceneTest, group, square

EMISSION = "Emission Color" if bpy.app.version >= (4, 0) else "Emission"


class Unbaked(SceneTest):
    def only_material(self) -> Any:
        model = self.read()
        self.assertNotIn("images", model.json)
        return model.json["materials"][0]

    def colour(self) -> Any:
        return self.only_material()["pbrMetallicRoughness"]["baseColorFactor"]

    def test_no_material_is_grey(self) -> None:
        square()
        self.assert_close(self.colour(), (0.8, 0.8, 0.8, 1))

    def test_a_material_that_the_config_textures_has_the_meshs_uvs(self) -> None:
        square("Plain", Material("Wood [old]").diffuse(RED))
        nodes = Material("Woodgrain")
        square("Nodes", nodes.diffuse(nodes.checker(RED, BLUE)))
        square("Other", Material("Iron").diffuse(RED))
        model = self.read(retextured=["wood [old]", "WOODG*"])
        self.assertNotIn("images", model.json)
        drawn = {each.path[-1]: each for each in model.drawn}
        self.assertNotIn("TEXCOORD_0", drawn["Other"].attributes)
        for name in ("Plain", "Nodes"):
            self.assert_close(drawn[name].attributes["TEXCOORD_0"], drawn[name].positions[..., :2] * (0.5, -0.5) + 0.5)

    def test_principled_constants(self) -> None:
        paint = Material("Remap 1.001")
        inputs: Any = {"Base Color": RED, "Alpha": 0.25, "Roughness": 0.125, EMISSION: GREEN, "Emission Strength": 3}
        square(material=paint.surface(paint.new("BsdfPrincipled", inputs)))
        material = self.only_material()
        self.assertEqual(material["name"], "Remap 1.001")
        self.assertEqual(material["alphaMode"], "BLEND")
        self.assertTrue(material["doubleSided"])
        self.assert_close(material["pbrMetallicRoughness"]["roughnessFactor"], 0.125)
        seen = self.seen(self.read())
        self.assert_close([*seen.colour, *seen.emission, seen.alpha], (1, 0, 0, 0, 3, 0, 0.25))

    def test_a_mix_with_transparent_keeps_its_colour(self) -> None:
        paint = Material()
        red = paint.new("BsdfDiffuse", {"Color": RED})
        blue = paint.new("BsdfDiffuse", {"Color": BLUE})
        both = paint.new("MixShader", {0: 0.25, 1: red, 2: blue})
        square(material=paint.surface(paint.new("MixShader", {0: 0.5, 1: both, 2: paint.new("BsdfTransparent")})))
        self.assert_close(self.colour(), (0.75, 0, 0.25, 0.5))

    def test_groups_reroutes_and_muted_nodes(self) -> None:
        inner = group("Shader", {"Tint": "Color"}, {"Out": "Shader"})
        inner.new("NodeGroupOutput", {0: inner.new("BsdfDiffuse", {"Color": inner.new("NodeGroupInput")})})
        paint = Material()
        constant = paint.new("RGB")
        constant.outputs[0].default_value = GREEN
        muted = paint.new("Invert", {"Color": paint.new("NodeReroute", {0: constant})}, mute=True)
        square(material=paint.surface(paint.new("Group", {"Tint": muted}, node_tree=inner.tree)))
        self.assert_close(self.colour(), GREEN)

    def test_a_muted_link_is_no_link(self) -> None:
        paint = Material()
        square(material=paint.diffuse(paint.new("TexNoise")))
        paint.tree.links[0].is_muted = True
        self.assert_close(self.colour(), (0.8, 0.8, 0.8, 1))

    def test_glass_is_transmission(self) -> None:
        paint = Material()
        square(material=paint.surface(paint.new("BsdfGlass", {"Color": BLUE})))
        self.assertEqual(self.only_material()["extensions"]["KHR_materials_transmission"], {"transmissionFactor": 1})

    def test_backface_culling_counts_only_in_eevee(self) -> None:
        square(material=Material().diffuse(RED)).active_material.use_backface_culling = True
        self.assertFalse(self.only_material()["doubleSided"])
        self.scene.render.engine = "CYCLES"
        self.assertTrue(self.only_material()["doubleSided"])

    def test_a_keyframed_colour_is_that_of_the_frame(self) -> None:
        paint = Material()
        shader = paint.new("BsdfDiffuse")
        square(material=paint.surface(shader))
        for frame, colour in ((1, RED), (9, BLUE)):
            shader.inputs["Color"].default_value = colour
            shader.inputs["Color"].keyframe_insert("default_value", frame=frame)
        self.assert_close(self.seen(self.read(frame=1)).colour, RED[:3])
        self.assert_close(self.seen(self.read(frame=9)).colour, BLUE[:3])

    def test_a_picture_is_embedded_with_its_mapping_and_alpha(self) -> None:
        paint = Material()
        mapping = paint.new("Mapping", {"Vector": paint.new("UVMap", uv_map="UVMap"), "Location": (0.5, 0, 0)})
        texture = paint.new("TexImage", {"Vector": mapping}, image=self.picture())
        inputs: Any = {"Base Color": texture, "Alpha": texture.outputs["Alpha"]}
        square(material=paint.surface(paint.new("BsdfPrincipled", inputs)))
        model = self.read()
        self.assertEqual(model.view(model.json["images"][0]["bufferView"]), (self.folder / "quarters.png").read_bytes())
        self.assert_close(self.seen(model, -0.5, -0.5).colour, GREEN[:3])
        self.assert_close(self.seen(model, -0.5, 0.5).alpha, 128 / 255)
        self.assertEqual(self.result().used_files, [str(self.folder / "quarters.png")])

    def test_a_packed_picture_that_glows(self) -> None:
        paint = Material()
        image = self.picture()
        image.pack()
        (self.folder / "quarters.png").unlink()
        texture = paint.new("TexImage", image=image, extension="EXTEND")
        square(material=paint.surface(paint.new("Emission", {"Color": texture, "Strength": 2})))
        model = self.read()
        self.assertEqual(model.json["samplers"][0]["wrapS"], 33071)
        self.assert_close(self.seen(model, -0.5, 0.5).emission, (0, 0, 2))

    def test_only_a_used_picture_may_not_be_missing(self) -> None:
        paint = Material()
        texture = paint.new("TexImage", image=self.picture())
        texture.image.filepath = "//gone.png"
        shader = paint.new("BsdfDiffuse")
        square(material=paint.surface(shader))
        self.read()
        paint.tree.links.new(texture.outputs[0], shader.inputs["Color"])
        self.assertIn("cannot find the picture `//gone.png`", self.error())

    def test_a_colour_attribute(self) -> None:
        paint = Material()
        mesh = square(material=paint.diffuse(paint.new("VertexColor"))).data
        mesh.color_attributes.new("Tint", "FLOAT_COLOR", "POINT").data.foreach_set("color", [0.25, 0.5, 1, 1] * 4)
        self.only_material()
        self.assert_close(self.seen(self.read()).colour, (0.25, 0.5, 1))


class NormalMaps(SceneTest):
    def setUp(self) -> None:
        super().setUp()
        self.paint = Material()
        self.relief = self.picture("relief.png")
        self.relief.colorspace_settings.name = "Non-Color"
        self.map = self.paint.new("NormalMap", {"Color": self.paint.new("TexImage", image=self.relief), "Strength": 2})

    def add_square(self, colour: Any) -> None:
        shader = self.paint.new("BsdfPrincipled", {"Base Color": colour, "Normal": self.map})
        square(material=self.paint.surface(shader))

    def assert_is_lost(self) -> None:
        self.assertNotIn("normalTexture", self.read(("a bump, or a normal map that",)).drawn[0].material)

    def test_with_a_constant_colour(self) -> None:
        self.add_square(RED)
        drawn = self.read().drawn[0]
        self.assertEqual(drawn.material["normalTexture"], {"index": 0, "scale": 2})
        self.assert_close(drawn.attributes["TEXCOORD_0"], drawn.positions[..., :2] * (0.5, -0.5) + 0.5)
        self.assertEqual(self.result().used_files, [str(self.folder / "relief.png")])

    def test_with_a_picture(self) -> None:
        self.add_square(self.paint.new("TexImage", image=self.picture()))
        self.assertEqual(self.read().drawn[0].material["normalTexture"]["index"], 1)

    def test_not_with_a_picture_that_is_laid_otherwise(self) -> None:
        uvs = self.paint.new("Mapping", {"Vector": self.paint.new("UVMap"), "Scale": (2, 2, 2)})
        self.add_square(self.paint.new("TexImage", {"Vector": uvs}, image=self.picture()))
        self.assert_is_lost()

    def test_not_with_a_bake(self) -> None:
        self.add_square(self.paint.checker(RED, BLUE))
        self.assert_is_lost()

    def test_not_in_object_space(self) -> None:
        self.add_square(RED)
        self.map.space = "OBJECT"
        self.assert_is_lost()

    def test_a_missing_one_is_no_error(self) -> None:
        self.add_square(RED)
        (self.folder / "relief.png").unlink()
        self.assert_is_lost()
