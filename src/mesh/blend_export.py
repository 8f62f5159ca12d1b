"""Runs inside Blender: exports what would be rendered, with modifiers applied, to the last argument."""

import os
import sys

import bpy
import numpy

# The exporter of Blender 3.4 uses an alias that numpy 1.24 lacks.
vars(numpy).setdefault("bool", bool)

# The exporter would leave a missing texture out in silence.
for thing in bpy.context.scene.objects:
    for slot in () if thing.hide_render else thing.material_slots:
        for link in slot.material.node_tree.links if slot.material and slot.material.node_tree else ():
            image = getattr(link.from_node, "image", None)
            if not image or link.to_socket.name != "Base Color" or image.source != "FILE" or image.packed_file:
                continue
            if not os.path.exists(bpy.path.abspath(image.filepath, library=image.library)):
                raise FileNotFoundError(f"cannot find the texture {image.filepath}")

wanted = {"export_format": "GLB", "export_apply": True, "use_renderable": True, "use_active_scene": True}
known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
bpy.ops.export_scene.gltf(filepath=sys.argv[-1], **{key: value for key, value in wanted.items() if key in known})
