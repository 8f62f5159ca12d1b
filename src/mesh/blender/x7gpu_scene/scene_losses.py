"""What a scene or an object can have in Blender that a sprite does not show."""

from typing import Any

import bpy

from .files import nodes_within
from .problems import Findings, Loss

TO_MESH = "convert it to a mesh"
VOLUME = Loss("object", "a volume, which is not drawn", "use a Volume to Mesh modifier")
GREASE_PENCIL = Loss("object", "grease pencil strokes, which are not drawn", TO_MESH)
HAIR = Loss("object", "hair, which is not drawn", "convert it to curves, and give them a bevel")
POINTS = Loss("object", "a point cloud, which is not drawn", "put an instance of a mesh on each point")
HALOS = Loss("object", "particles that are not rendered as objects, which are not drawn", "set Render As to Object")
UNBAKED = Loss("object", "a simulation that is not baked, so it may not have run", "bake it, and save the file")
UNDRAWN_TYPES = {
    "VOLUME": VOLUME,
    "GPENCIL": GREASE_PENCIL,
    "GREASEPENCIL": GREASE_PENCIL,
    "CURVES": HAIR,
    "POINTCLOUD": POINTS,
}
# The nodes of a compositor that passes the render on unchanged.
IDLE_COMPOSITOR_NODES = {
    "R_LAYERS",
    "COMPOSITE",
    "VIEWER",
    "REROUTE",
    "FRAME",
    "GROUP_OUTPUT",
    "DENOISE",
    "OUTPUT_FILE",
}


def is_from_before_280() -> bool:
    return bool(bpy.data.filepath) and tuple(bpy.data.version) < (2, 80, 0)


def check_scene(scene: Any, view_layer: Any, findings: Findings) -> None:
    if is_from_before_280() and (bpy.data.textures or any(image.source == "FILE" for image in bpy.data.images)):
        findings.warn(
            "it was saved before Blender 2.80, so its materials have lost their textures",
            "open it in Blender, add the textures to its materials' nodes, and save it",
        )
    if scene.render.use_freestyle and view_layer.use_freestyle:
        findings.warn("the scene has Freestyle lines, which are not drawn", "model the lines, or turn Freestyle off")
    if _has_working_compositor(scene):
        findings.warn(
            "the scene has compositor nodes, which are not applied",
            "put the effect into the materials, or turn off Compositing in the output settings",
        )


def check_drivers(findings: Findings) -> None:
    """Blender raises this flag when it evaluates such a driver."""
    if bpy.app.autoexec_fail and bpy.app.autoexec_fail_message.startswith("Driver"):
        expression = bpy.app.autoexec_fail_message.removeprefix("Driver ").strip("'")
        findings.warn(
            f"the driver `{expression}` needs Python, and a file's scripts are never run",
            "use a simple expression, or bake the driver to keyframes",
        )


def _has_working_compositor(scene: Any) -> bool:
    if hasattr(scene, "compositing_node_group"):
        tree = scene.compositing_node_group
    else:
        tree = scene.node_tree if scene.use_nodes else None
    if not tree or not scene.render.use_compositing:
        return False
    chain = [node for node in tree.nodes if node.type in ("COMPOSITE", "GROUP_OUTPUT")]
    for node in chain:
        chain += [link.from_node for link in tree.links if link.to_node == node and link.from_node not in chain]
    return any(node.type not in IDLE_COMPOSITOR_NODES and not node.mute for node in chain)


def check_instance(instance: Any, owner: str, findings: Findings) -> None:
    thing = instance.object
    if thing.type not in UNDRAWN_TYPES or not instance.show_self:
        return
    # A legacy curve is listed with its bare splines too, and those are not hair.
    if thing.type == "CURVES" and (thing.original.type in ("CURVE", "FONT") or not thing.data.points):
        return
    if thing.type != "POINTCLOUD" or thing.data.points:
        findings.lose(UNDRAWN_TYPES[thing.type], owner)


def check_object(thing: Any, findings: Findings) -> None:
    scene = bpy.context.scene
    caches = []
    if thing.rigid_body and thing.rigid_body.type == "ACTIVE" and not thing.rigid_body.kinematic:
        world = scene.rigidbody_world
        caches += [world.point_cache] if world and world.enabled else []
    for modifier in (modifier for modifier in thing.modifiers if modifier.show_render):
        if modifier.type in ("CLOTH", "SOFT_BODY"):
            caches.append(modifier.point_cache)
        elif modifier.type == "DYNAMIC_PAINT" and modifier.canvas_settings:
            caches += [canvas.point_cache for canvas in modifier.canvas_settings.canvas_surfaces]
        elif modifier.type == "PARTICLE_SYSTEM":
            caches += _check_particles(thing, modifier.particle_system, findings)
        elif modifier.type == "FLUID" and modifier.fluid_type == "DOMAIN":
            if modifier.domain_settings.domain_type == "GAS":
                findings.lose(VOLUME, thing.name)
            elif not modifier.domain_settings.has_cache_baked_any:
                findings.lose(UNBAKED, thing.name)
        elif modifier.type == "NODES" and scene.frame_current > scene.frame_start and _is_unbaked_simulation(modifier):
            findings.lose(UNBAKED, thing.name)
    if any(not cache.is_baked and scene.frame_current > cache.frame_start for cache in caches):
        findings.lose(UNBAKED, thing.name)


def _check_particles(thing: Any, system: Any, findings: Findings) -> list[Any]:
    """Returns the caches that their places depend on."""
    settings = system.settings
    if settings.render_type == "NONE":
        return []
    if settings.render_type not in ("OBJECT", "COLLECTION"):
        findings.lose(HAIR if settings.type == "HAIR" else HALOS, thing.name)
        return []
    is_simulated = system.use_hair_dynamics if settings.type == "HAIR" else settings.physics_type not in ("NO", "KEYED")
    return [system.point_cache] if is_simulated else []


def _is_unbaked_simulation(modifier: Any) -> bool:
    """Scripts cannot ask whether a simulation zone is baked, so this is true of any."""
    return any(node.type == "SIMULATION_OUTPUT" and not node.mute for node in nodes_within(modifier.node_group))
