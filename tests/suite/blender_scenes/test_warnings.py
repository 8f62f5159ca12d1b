"""Whatever is not drawn is named."""

import bpy
from scenes import RED, Material, SceneTest, add, assign, group, square


class Warnings(SceneTest):
    def test_blenders_default_scene_has_none(self) -> None:
        bpy.ops.wm.read_homefile(load_ui=False)
        self.assertEqual(self.read().triangles(), 12)

    def test_one_warning_lists_five_names(self) -> None:
        for name in "ABCDEFG":
            paint = Material(name)
            bump = paint.new("Bump", {"Height": paint.new("TexNoise")})
            square(material=paint.surface(paint.new("BsdfDiffuse", {"Normal": bump})))
        self.read(("the materials `A`, `B`, `C`, `D`, `E` and 2 more have a bump, or a normal map that",))

    def test_shader_effects(self) -> None:
        paint = Material()
        coat = "Coat Weight" if bpy.app.version >= (4, 0) else "Clearcoat"
        shader = paint.new("BsdfPrincipled", {"Base Color": paint.new("LayerWeight").outputs["Facing"], coat: 1})
        volume = paint.new("VolumeScatter")
        paint.new("OutputMaterial", {"Surface": shader, "Volume": volume, "Displacement": paint.new("TexNoise")})
        square(material=paint.block)
        model = self.read(("`Paint` has a coat", "a volume shader", "displacement", "depends on the view"))
        self.assert_close(self.seen(model).colour, (0, 0, 0), 0.01)

    def test_an_unused_material_has_none(self) -> None:
        paint = Material("Unused")
        square(material=Material().diffuse(RED)).data.materials.append(paint.diffuse(paint.new("Fresnel")))
        self.read()

    def test_particles_points_and_volumes(self) -> None:
        square("Fur").modifiers.new("Fur", "PARTICLE_SYSTEM").particle_system.settings.type = "HAIR"
        square("Sparks").modifiers.new("Sparks", "PARTICLE_SYSTEM")
        add("Smoke", bpy.data.volumes.new("Smoke"))
        add("Hidden smoke", bpy.data.volumes.new("Smoke"), hide_render=True)
        nodes = group("Geometry", {"In": "Geometry"}, {"Out": "Geometry"})
        nodes.new("NodeGroupOutput", {0: nodes.new("GeometryNodeMeshToPoints", {0: nodes.new("NodeGroupInput")})})
        square("Dust").modifiers.new("Points", "NODES").node_group = nodes.tree
        self.read(("`Fur` has hair", "`Sparks` has particles", "object `Smoke` has a volume", "`Dust` has a point"))

    def test_grease_pencil_and_hair_curves(self) -> None:
        square()
        (bpy.ops.object.grease_pencil_add if bpy.app.version >= (4, 3) else bpy.ops.object.gpencil_add)(type="STROKE")
        bpy.ops.object.curves_random_add()
        self.read(("has grease pencil", "has hair"))

    def test_an_unbaked_simulation_matters_after_its_first_frame(self) -> None:
        square("Flag").modifiers.new("Cloth", "CLOTH")
        self.read()
        self.read(("`Flag` has a simulation that is not baked",), frame=20)

    def test_freestyle_and_the_compositor(self) -> None:
        square()
        self.scene.render.use_freestyle = True
        if bpy.app.version >= (5, 0):
            nodes = group("Compositor", {}, {"Image": "Color"})
            self.scene.compositing_node_group = nodes.tree
            output = nodes.new("NodeGroupOutput")
        else:
            output = assign(self.scene, use_nodes=True).node_tree.nodes["Composite"]
        self.read(("Freestyle",))
        tree = output.id_data
        tree.links.new(tree.nodes.new("CompositorNodeBlur").outputs[0], output.inputs[0])
        self.read(("Freestyle", "compositor"))
