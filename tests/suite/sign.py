"""Runs inside Blender: models a sign with an F on it, and saves it in each format."""

import os

import bpy
import numpy

vars(numpy).setdefault("bool", bool)
bpy.ops.wm.read_factory_settings(use_empty=True)


def paint(name):
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    bpy.context.object.data.materials.append(material)
    return material.node_tree, material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]


bpy.ops.mesh.primitive_plane_add(location=(0, 0, 2), rotation=(1.5708, 0, 0))
tree, colour = paint("Board")
texture = tree.nodes.new("ShaderNodeTexImage")
texture.image = bpy.data.images.load(os.path.abspath("letter.png"))
tree.links.new(texture.outputs["Color"], colour)

bpy.ops.mesh.primitive_cube_add(location=(0.6, 0.2, 0.5), scale=(0.2, 0.1, 0.5))
paint("Post_Remap1")[1].default_value = (0.2, 0.1, 0.05, 1)
bpy.context.object.modifiers.new("Twin", "ARRAY").relative_offset_displace[0] = -2

# If this ever runs, a downloaded model could run anything.
script = bpy.data.texts.new("trap.py")
script.write(f"open({os.path.abspath('trapped')!r}, 'w')")
script.use_module = True

bpy.ops.wm.obj_export(filepath=os.path.abspath("as_obj.obj"))
bpy.ops.export_scene.gltf(filepath=os.path.abspath("as_glb.glb"), export_apply=True)
bpy.ops.export_scene.fbx(filepath=os.path.abspath("as_fbx.fbx"))
(bpy.ops.wm.stl_export if bpy.app.version >= (4, 2) else bpy.ops.export_mesh.stl)(filepath="as_stl.stl")
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("-as_blend.blend"))

# A compressed file that only links to the first.
bpy.ops.wm.read_factory_settings(use_empty=True)
with bpy.data.libraries.load(os.path.abspath("-as_blend.blend"), link=True) as (library, linked):
    linked.objects = library.objects
for thing in linked.objects:
    bpy.context.scene.collection.objects.link(thing)
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("linking.blend"), compress=True)
