"""Checks that what is drawn has all that it links. Blender puts an empty stand-in where a linked block is missing."""

import os
import re
from collections.abc import Iterable
from typing import Any

import bpy

from .files import nodes_within, resolved
from .problems import Findings, ReadError
from .selection import Selection

FIND_IT = "put the library there or beside the model, or make what is linked local"
REMAP_NAME = re.compile(r"remap[ _]?[123]", re.IGNORECASE)


def use_libraries(selection: Selection, findings: Findings) -> None:
    for library in bpy.data.libraries:
        if not library.packed_file and os.path.isfile(resolved(library)):
            findings.used_files.add(resolved(library))
    layers = [selection.view_layer.layer_collection]
    for layer in layers:
        collection = layer.collection
        is_rendered = collection in selection.shown.collections or not (layer.exclude or collection.hide_render)
        if is_rendered and collection not in selection.hidden.collections:
            _require([collection])
            layers += layer.children


def check_links_of_object(thing: Any) -> None:
    _require([thing, thing.data])
    if thing.instance_type == "COLLECTION" and thing.instance_collection:
        _require([thing.instance_collection, *thing.instance_collection.children_recursive])
    for system in thing.particle_systems:
        _require([system.settings, system.settings.instance_object, system.settings.instance_collection])
    for modifier in (modifier for modifier in thing.modifiers if modifier.show_render):
        _require(getattr(modifier, pointer, None) for pointer in ("object", "collection", "texture", "node_group"))
        if modifier.type == "NODES":
            _require(value for value in modifier.values() if isinstance(value, bpy.types.ID))
            _require_within(modifier.node_group)


def check_links_of_material(material: Any, findings: Findings) -> None:
    """Vehicles often link only their remap materials from a template, and the game chooses those colours anyway."""
    if REMAP_NAME.match(material.name) and _is_missing(material):
        # Each reading of a file may meet other materials. Naming none of them makes it one warning.
        cause = f"the Remap materials that it links from `{material.library.filepath}` are missing"
        findings.warn(f"{cause}, so only their names count", FIND_IT)
    else:
        _require([material])
        _require_within(material.node_tree)


def _require_within(tree: Any) -> None:
    for node in nodes_within(tree):
        if any(output.is_linked for output in node.outputs):
            _require([getattr(node, "node_tree", None), getattr(node, "image", None)])


def _require(blocks: Iterable[Any]) -> None:
    for block in filter(None, blocks):
        if block.override_library and block.override_library.reference:
            block = block.override_library.reference
        if not _is_missing(block):
            continue
        if not os.path.isfile(resolved(block.library)):
            raise ReadError(f"cannot find the linked library `{block.library.filepath}`", FIND_IT)
        raise ReadError(
            f"the linked library `{block.library.filepath}` has no `{block.name}`",
            "open the model in Blender, and link it again or delete it",
        )


def _is_missing(block: Any) -> bool:
    """Older versions of Blender do not say, so there only a missing file is noticed."""
    if hasattr(block, "is_missing"):
        return bool(block.is_missing)
    return bool(block.library and not block.library.packed_file and not os.path.isfile(resolved(block.library)))
