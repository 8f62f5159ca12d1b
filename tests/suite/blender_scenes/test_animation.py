"""Clips, checked by comparing each posed model with a still one at the same frame."""

from typing import Any

import bpy
from model import Model, bounds
from scenes import SceneTest, add, assign, key, square


class Animation(SceneTest):
    def assert_plays(self, model: Model, clip: str, frames: dict[int, int]) -> None:
        """`frames` gives the frame of each key that is checked."""
        for index, frame in frames.items():
            posed = sorted(model.posed(clip, index), key=lambda drawn: drawn.path[-1])
            still = sorted(self.read(frame=frame).drawn, key=lambda drawn: drawn.path[-1])
            self.assertEqual([drawn.path[-1] for drawn in posed], [drawn.path[-1] for drawn in still])
            for got, wanted in zip(posed, still):
                self.assert_close(got.positions, wanted.positions)

    def times(self, model: Model, clip: str) -> Any:
        return model.accessor(model.animation(clip)["samplers"][0]["input"]).ravel()

    def rising(self, name: str, height: float) -> Any:
        thing = square(name)
        key(thing, "location", {1: (0, 0, 0), 5: (0, 0, height)})
        thing.animation_data.action.name = f"{name} rises"
        return thing

    def rig(self) -> Any:
        """Two bones along Y, the second of which turns between frames 1 and 5, and a square that they bend."""
        rig = add("Rig", bpy.data.armatures.new("Rig"), location=(1, 0, 0), rotation_euler=(0, 0.4, 0))
        bpy.context.view_layer.objects.active = rig
        bpy.ops.object.mode_set(mode="EDIT")
        upper = assign(rig.data.edit_bones.new("Upper"), head=(0, -1, 0), tail=(0, 0, 0))
        assign(rig.data.edit_bones.new("Lower"), head=(0, 0, 0), tail=(0, 1, 0), parent=upper, roll=0.3)
        bpy.ops.object.mode_set(mode="OBJECT")
        bone = assign(rig.pose.bones["Lower"], rotation_mode="XYZ")
        key(bone, "rotation_euler", {1: (0.2, 0, 0), 5: (1.5, 0, 0.5)})
        rig.animation_data.action.name = "Bend"
        skin = square("Skin", location=(0, 0, 0.5))
        skin.vertex_groups.new(name="Not a bone").add([0, 1, 2, 3], 1, "REPLACE")
        skin.vertex_groups.new(name="Upper").add([1, 2], 0.2, "REPLACE")
        skin.vertex_groups.new(name="Lower").add([2, 3], 0.4, "REPLACE")
        skin.modifiers.new("Armature", "ARMATURE").object = rig
        return rig

    def test_names_are_listed_but_not_sampled(self) -> None:
        self.rising("Lift", 2).animation_data.nla_tracks.new().name = "Track"
        self.scene.render.fps = 30
        model = self.read(animations=["No such"])
        self.assertEqual([each["name"] for each in model.json["animations"]], ["Lift rises", "Track", "scene"])
        self.assertEqual([each["channels"] for each in model.json["animations"]], [[], [], []])
        self.assertEqual(model.json["extensions"]["X7GPU_timeline"]["fps"], 30)

    def test_what_each_clip_moves_is_told_without_sampling(self) -> None:
        self.rig()
        door = square("Door")
        key(door, "location", {1: (0, 0, 0), 10: (0, 0, 0), 20: (1, 0, 0), 30: (1, 0, 0), 35: (0, 0, 0)})
        door.animation_data.action.name = "Open"
        self.assertEqual(
            self.read().json["extensions"]["X7GPU_timeline"]["movements"],
            [
                {"clip": "Bend", "nodes": ["Lower"], "frames": [[1, 5]]},
                {"clip": "Open", "nodes": ["Door"], "frames": [[10, 20], [30, 35]]},
                {"clip": "scene", "nodes": ["Door", "Lower"], "frames": [[1, 35]]},
            ],
        )

    def test_an_action_plays_alone(self) -> None:
        self.rising("Lift", 2)
        self.rising("Other", 6)
        model = self.read(animations=["Lift rises"], frame=3)
        self.assert_close(self.times(model, "Lift rises") * 24, [1, 2, 3, 4, 5])
        self.assertEqual(len(model.animation("Lift rises")["channels"]), 1)
        self.assert_close(bounds(model.drawn)[:, 2], (1, 3))
        self.assert_close(bounds(model.posed("Lift rises", 4))[:, 2], (2, 3))

    def test_an_nla_track_and_its_action(self) -> None:
        animation = self.rising("Lift", 2).animation_data
        track = assign(animation.nla_tracks.new(), name="Later", mute=True)
        track.strips.new("Strip", 11, animation.action)
        animation.action = None
        model = self.read(animations=["Later", "Lift rises"])
        self.assert_close(self.times(model, "Later") * 24, [11, 12, 13, 14, 15])
        self.assert_close(bounds(model.posed("Later", 4))[0, 2], 2)
        self.assert_close(bounds(model.posed("Lift rises", 2))[0, 2], 1)

    def test_the_scene_with_parents_constraints_and_drivers(self) -> None:
        self.scene.frame_end = 5
        lift = assign(self.rising("Lift", 2), scale=(2, 1, -1), hide_viewport=True)
        child = square("Child", parent=lift, location=(1, 2, 3))
        child.matrix_parent_inverse[0][1] = 0.5
        child.driver_add("rotation_euler", 2).driver.expression = "frame"
        square("Follower").constraints.new("COPY_LOCATION").target = child
        self.scene.frame_set(1)
        self.assert_plays(self.read(animations=["scene"]), "scene", {0: 1, 2: 3, 4: 5})

    def test_growing_from_nothing(self) -> None:
        bud = square("Bud")
        square("Petal", parent=bud, location=(3, 0, 0))
        key(bud, "scale", {1: (0, 0, 0), 5: (1, 2, 3)})
        self.scene.frame_end = 5
        self.assert_plays(self.read(animations=["scene"]), "scene", {4: 5})

    def test_a_skin_and_a_child_of_a_bone(self) -> None:
        rig = assign(self.rig(), hide_render=True)
        square("Hat", parent=rig, parent_type="BONE", parent_bone="Lower", location=(0, 1, 0))
        model = self.read(animations=["Bend"])
        self.assertIn(["Rig", "Upper", "Lower", "Hat"], [drawn.path for drawn in model.drawn])
        self.assertEqual(len(model.json["skins"]), 1)
        self.assert_plays(model, "Bend", {0: 1, 2: 3, 4: 5})

    def test_a_model_that_borrows_animations_has_its_skin_and_its_objects_places(self) -> None:
        self.rig().animation_data_clear()
        self.assertNotIn("skins", self.read().json)
        model = self.read(borrows_animations=True)
        self.assertEqual(len(model.json["skins"]), 1)
        self.assert_close(model.drawn[0].positions, self.read().drawn[0].positions)
        nodes = {node.get("name"): node for node in model.json["nodes"]}
        self.assert_close(nodes["Skin"]["translation"], (0, 0.5, 0))

    def test_an_unassigned_action_finds_its_armature(self) -> None:
        rig = self.rig()
        wanted = self.read(frame=5).drawn[0].positions
        rig.animation_data.action.use_fake_user = True
        rig.animation_data_clear()
        self.assert_close(self.read(animations=["Bend"]).posed("Bend", 4)[0].positions, wanted)

    def test_visibility_plays_unless_it_is_forced(self) -> None:
        self.scene.frame_end = 5
        key(square("Early"), "hide_render", {1: False, 3: True})
        key(square("Late"), "hide_render", {1: True, 3: False})
        model = self.read(animations=["scene"])
        self.assertEqual(model.owners(), ["Early"])
        self.assert_plays(model, "scene", {1: 2, 2: 3})
        self.assertEqual(len(self.read(animations=["scene"], show=["Early"]).posed("scene", 2)), 2)

    def test_the_scene_is_the_keyed_part_of_the_timeline(self) -> None:
        def frames() -> Any:
            return self.times(self.read(animations=["scene"]), "scene")[[0, -1]] * 24

        door = square("Door")
        key(door, "location", {10: (0, 0, 0), 20: (1, 0, 0)})
        key(square("Still"), "location", {1: (0, 0, 1)})
        key(add("Camera", bpy.data.cameras.new("Camera")), "location", {1: (0, 0, 0), 250: (9, 0, 0)})
        self.assert_close(frames(), (10, 20))
        self.rising("Lift", 2).animation_data.nla_tracks.new().strips.new("Again", 26, bpy.data.actions["Lift rises"])
        self.assert_close(frames(), (1, 30))
        assign(self.scene, frame_start=3, frame_end=28)
        self.assert_close(frames(), (3, 28))
        self.scene.frame_end = 40
        door.driver_add("rotation_euler", 2).driver.expression = "frame"
        self.scene.frame_set(3)
        self.assert_close(frames(), (3, 40))

    def test_frames_past_the_keys_are_sampled_if_they_are_asked_for(self) -> None:
        self.rising("Lift", 2)
        self.scene.frame_end = 9
        model = self.read(animations=["scene"], exact_frames=[7])
        self.assert_close(self.times(model, "scene") * 24, range(1, 10))
        self.assert_close(model.json["extensions"]["X7GPU_timeline"]["keyed_seconds"], (1 / 24, 5 / 24))

    def test_a_long_still_clip_keeps_its_length(self) -> None:
        square()
        self.scene.frame_end = 24_000
        times = self.times(self.read(animations=["scene"]), "scene")
        self.assert_close([len(times), times[0], times[-1]], [1000, 1 / 24, 1000])

    def test_shape_keys_are_warned_of(self) -> None:
        face = square("Face")
        face.shape_key_add()
        key(face.shape_key_add(), "value", {1: 0, 5: 1})
        self.read(("the animation `scene` changes `Face` in ways that are not played",), animations=["scene"])
