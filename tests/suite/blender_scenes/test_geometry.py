"""What is drawn, and where."""

import bpy
from model import bounds
from scenes import SceneTest, add, assign, collection, key, layer_collection, scatter_on_vertices, square


class Geometry(SceneTest):
    def test_modifiers_are_as_set_for_rendering(self) -> None:
        thing = square()
        assign(thing.modifiers.new("Smooth", "SUBSURF"), levels=0, render_levels=2)
        assign(thing.modifiers.new("Render only", "ARRAY"), count=3, show_viewport=False)
        assign(thing.modifiers.new("Viewport only", "ARRAY"), count=5, show_render=False)
        self.assertEqual(self.read().triangles(), 16 * 2 * 3)

    def test_objects_are_named_nodes_under_their_parents(self) -> None:
        body = add("Body", location=(1, 2, 3))
        square("Door", parent=body, scale=(2, 1, 1))
        add("Unused")
        model = self.read()
        self.assertEqual(model.drawn[0].path, ["Body", "Door"])
        self.assert_close(bounds(model.drawn), [(-1, 1, 3), (3, 3, 3)])
        self.assert_close(model.drawn[0].attributes["NORMAL"][0, 0], (0, 1, 0))
        self.assertNotIn("Unused", [node.get("name") for node in model.json["nodes"]])

    def test_a_mirrored_object_has_a_mirrored_matrix(self) -> None:
        square(scale=(-1, 1, 1))
        self.assertTrue(self.read().drawn[0].is_mirrored)

    def test_only_what_collapses_to_a_line_or_point_is_dropped(self) -> None:
        square("Flat", scale=(1, 1, 0))
        square("Line", scale=(1, 0, 0))
        square("Tiny", scale=(1e-4, 1e-4, 1e-4))
        self.assertEqual(self.read().owners(), ["Flat", "Tiny"])

    def test_linked_duplicates_share_a_mesh(self) -> None:
        add("Twin", square().data, location=(3, 0, 0))
        self.assertEqual(len(self.read().json["meshes"]), 1)

    def test_collection_instances(self) -> None:
        kit = collection("Kit", is_in_scene=False)
        square(within=kit)
        for x in (0, 5):
            add(f"At {x}", instance_type="COLLECTION", instance_collection=kit, location=(x, 0, 0))
        model = self.read()
        self.assertEqual(model.owners(), ["At 0", "At 5"])
        self.assert_close(bounds(model.drawn), [(-1, -1, 0), (6, 1, 0)])

    def test_vertex_instances(self) -> None:
        square("Leaf", parent=square("Tree", instance_type="VERTS", show_instancer_for_render=False))
        self.assertEqual(self.read().owners(), ["Tree"] * 4)

    def test_geometry_nodes_instances(self) -> None:
        scatter_on_vertices(square("Field"), square("Stone", hide_render=True))
        model = self.read()
        self.assertEqual(model.owners(), ["Field"] * 4)
        self.assertEqual(len(model.json["meshes"]), 1)

    def test_particle_instances_have_their_render_count(self) -> None:
        lawn = square("Lawn", show_instancer_for_render=False)
        settings = lawn.modifiers.new("Grass", "PARTICLE_SYSTEM").particle_system.settings
        blade = square("Blade", within=collection("Kit", is_in_scene=False))
        assign(settings, type="HAIR", count=10, display_percentage=20, render_type="OBJECT", instance_object=blade)
        self.assertEqual(self.read().owners(), ["Lawn"] * 10)

    def test_curves_text_surfaces_and_metaballs_are_drawn_once(self) -> None:
        add("Text", assign(bpy.data.curves.new("Text", "FONT"), body="x7"))
        bpy.ops.curve.primitive_bezier_circle_add()
        assign(bpy.context.object, name="Ring").data.bevel_depth = 0.1
        bpy.ops.curve.primitive_bezier_circle_add()
        bpy.ops.surface.primitive_nurbs_surface_sphere_add()
        bpy.context.object.name = "Nurbs"
        add("Ball", bpy.data.metaballs.new("Ball")).data.elements.new()
        self.assertEqual(self.read().owners(), ["Ball", "Nurbs", "Ring", "Text"])

    def test_too_many_triangles(self) -> None:
        stone = square("Stone", hide_render=True)
        stone.modifiers.new("Smooth", "SUBSURF").render_levels = 6
        field = square("Field")
        field.modifiers.new("Smooth", "SUBSURF").render_levels = 5
        scatter_on_vertices(field, stone)
        self.assertIn(f"{33 * 33 * 64 * 64 * 2:,} triangles", self.error())


class Visibility(SceneTest):
    def setUp(self) -> None:
        super().setUp()
        square("Plain")
        square("Not in viewport", hide_viewport=True)
        square("Child", parent=square("Not in render", hide_render=True), hide_render=True)
        square("In excluded", within=collection("Excluded"))
        layer_collection("Excluded").exclude = True
        square("In hidden", within=assign(collection("Hidden"), hide_render=True))

    def test_hidden_things_are_left_out(self) -> None:
        self.assertEqual(self.read().owners(), ["Not in viewport", "Plain"])

    def test_show_and_hide(self) -> None:
        model = self.read(
            ("`hide` leaves out `Plain`",),
            show=["Excluded", "In hidden", "Not in render", "Plain"],
            hide=["Plain", "Not in viewport"],
        )
        self.assertEqual(model.owners(), ["Child", "In excluded", "In hidden", "Not in render"])

    def test_show_overrides_keyframes_and_drivers(self) -> None:
        key(square("Keyed"), "hide_render", {1: True})
        square("Driven").driver_add("hide_render").driver.expression = "1"
        self.scene.frame_set(1)
        self.assertEqual(self.read(show=["Keyed", "Driven"]).owners(), ["Driven", "Keyed", "Not in viewport", "Plain"])
        self.assertEqual(self.read().owners(), ["Not in viewport", "Plain"])

    def test_an_unknown_name_lists_close_ones(self) -> None:
        self.assertIn("the file has `Plain`", self.error(hide=["plane"]))

    def test_nothing_rendered_says_why(self) -> None:
        self.assertIn("the file hides `Child`, `In excluded`", self.error(hide=["Plain", "Not in viewport"]))

    def test_frame(self) -> None:
        key(bpy.data.objects["Plain"], "location", {1: (0, 0, 0), 5: (0, 0, 2), 9: (0, 0, 4)})
        self.scene.frame_set(5)
        self.assert_close(bounds(self.read().drawn)[1, 2], 2)
        self.assert_close(bounds(self.read(frame=9).drawn)[1, 2], 4)
        self.assert_close(sum(bounds(self.read(frame=frame).drawn)[1, 2] for frame in (4.5, 5.5)), 4)

    def test_an_edit_with_no_keyframe_survives(self) -> None:
        thing = bpy.data.objects["Plain"]
        key(thing, "location", {1: (0, 0, 0), 9: (0, 0, 4)})
        thing.location.x = 7
        self.read()
        self.assertEqual(thing.location.x, 7)

    def test_roles(self) -> None:
        square("Holdout", is_holdout=True)
        square("Catcher", is_shadow_catcher=True)
        square("Unseen", visible_camera=False)
        square("Shadowless", visible_shadow=False)
        square("In holdout", within=collection("Holdouts"))
        layer_collection("Holdouts").holdout = True
        square("In indirect", within=collection("Indirect"))
        layer_collection("Indirect").indirect_only = True
        square("Shown", within=bpy.data.collections["Holdouts"])
        drawn = self.read(show=["Shown"], hide=["Not in viewport"]).drawn
        mask = {"role": "mask", "casts_shadows": True}
        ghost = {"role": "ghost", "casts_shadows": True}
        self.assertEqual(
            {each.path[-1]: each.material.get("extensions", {}).get("X7GPU_visibility") for each in drawn},
            dict.fromkeys(["Holdout", "Catcher", "In holdout"], mask)
            | dict.fromkeys(["Unseen", "In indirect"], ghost)
            | {"Shadowless": {"casts_shadows": False}, "Plain": None, "Shown": None},
        )

    def test_the_first_enabled_view_layer_stands_in_for_a_disabled_one(self) -> None:
        bpy.context.view_layer.use = False
        self.scene.view_layers.new("Second").material_override = bpy.data.materials.new("Clay")
        self.scene.view_layers.new("Third")
        model = self.read(("only the view layer `Second` is drawn, and not `Third`",))
        self.assertIn("In excluded", model.owners())
        self.assertEqual([material["name"] for material in model.json["materials"]], ["Clay"])


class ShowingNothing(SceneTest):
    def test_a_parent_that_is_scaled_to_zero_is_named(self) -> None:
        square("Body", parent=add("Car", scale=(0, 0, 0)), hide_render=True)
        cause = "`Body` has no size at frame 1, where `Car` is scaled to zero"
        self.assertIn(cause, self.error(show=["Body"]))
        square("Ground")
        model = self.read((f"`show` has no effect: {cause}",), show=["Body"])
        self.assertEqual(model.json["extensions"]["X7GPU_timeline"]["obstacles"]["Body"]["cause"], cause)

    def test_other_causes(self) -> None:
        square("Ground")
        square("Door", parent=add("House"))
        add("Empty")
        square("Elsewhere", within=collection("Unlinked", is_in_scene=False))
        self.read(("`hide` leaves out `Door`",), show=["Door"], hide=["House"])
        self.read(("`Empty` has no faces",), show=["Empty"])
        self.read(("`Elsewhere` is not in the scene",), show=["Elsewhere"])
        self.read(show=["House"])
