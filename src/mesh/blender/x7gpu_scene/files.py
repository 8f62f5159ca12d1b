"""The external files that a scene uses: finding them, listing them, and missing them."""

import os
import re
from collections.abc import Iterator
from typing import Any

import bpy

from .problems import Findings, Loss, ReadError

MISSING_FONT = Loss("object", "a font that is missing, so Blender's own is used", "pack the font into the file")
MISSING_CACHE = Loss("object", "a mesh cache that is missing", "put the cache where the file expects it")
PACK_IT = "put it there or beside the model, or pack it with File > External Data > Pack Resources"


def resolved(block: Any, written: str | None = None) -> str:
    """The absolute path of a block's file. A library's own path is always relative to the open file."""
    library = None if isinstance(block, bpy.types.Library) else block.library
    path = (block.filepath if written is None else written).replace("\\", "/")
    return os.path.abspath(str(bpy.path.abspath(path, library=library)))


def relink(found: dict[str, str], by_base_name: bool) -> None:
    """Points blocks whose files are missing at the places where x7gpu found them."""
    places = {_key(written, by_base_name): place for written, place in found.items()}

    def relink_block(block: Any) -> bool:
        place = places.get(_key(block.filepath, by_base_name))
        if not place or block.packed_file or os.path.exists(resolved(block)) or resolved(block) == place:
            return False
        block.filepath = place
        return True

    # Reloading a library may bring in more libraries, and invalidates references to the others.
    while library := next(filter(relink_block, bpy.data.libraries), None):
        library.reload()
    for block in [*bpy.data.images, *bpy.data.fonts, *bpy.data.cache_files]:
        relink_block(block)


def _key(path: str, by_base_name: bool) -> str:
    path = path.replace("\\", "/")
    return path.rpartition("/")[2] if by_base_name else path


def use_picture(image: Any, user: Any, findings: Findings) -> None:
    """`user` is the image user of the node or texture, which picks the frame of a sequence."""
    if image.packed_file or image.source in ("GENERATED", "VIEWER") or (image.is_dirty and image.has_data):
        return
    for path in _picture_paths(image, user):
        if not os.path.isfile(path):
            raise ReadError(f"cannot find the picture `{image.filepath or image.name}`", PACK_IT)
        findings.used_files.add(path)


def _picture_paths(image: Any, user: Any) -> list[str]:
    path = resolved(image)
    if image.source == "TILED":
        return [_tile_path(path, tile.number) for tile in image.tiles]
    if image.source == "SEQUENCE" and user:
        return [_frame_path(path, _sequence_frame(user))]
    return [path]


def _tile_path(path: str, number: int) -> str:
    row, column = divmod(number - 1001, 10)
    return path.replace("<UDIM>", str(number)).replace("<UVTILE>", f"u{column + 1}_v{row + 1}")


def _sequence_frame(user: Any) -> int:
    length = int(user.frame_duration)
    frame = bpy.context.scene.frame_current - user.frame_start + 1
    if user.use_cyclic and length:
        frame = (frame - 1) % length + 1
    return int(min(max(frame, 0), length) + user.frame_offset)


def _frame_path(path: str, frame: int) -> str:
    """Replaces the last number in the file's name."""
    stem, extension = os.path.splitext(path)
    return re.sub(r"\d+(?=[^\d/\\]*$)", lambda digits: str(frame).zfill(len(digits[0])), stem) + extension


def use_files_of_object(thing: Any, findings: Findings) -> None:
    """The fonts, caches and pictures that shape an object."""
    if thing.type == "FONT":
        text = thing.data
        for font in (text.font, text.font_bold, text.font_italic, text.font_bold_italic):
            if font and not font.packed_file and font.filepath != "<builtin>":
                _use_if_present(resolved(font), MISSING_FONT, thing, findings)
    modifiers = [modifier for modifier in thing.modifiers if modifier.show_render]
    for user in [*modifiers, *thing.constraints]:
        if getattr(user, "cache_file", None):
            _use_if_present(resolved(user.cache_file), MISSING_CACHE, thing, findings)
        elif user.type == "MESH_CACHE" and user.filepath:
            _use_if_present(resolved(thing, user.filepath), MISSING_CACHE, thing, findings)
    for block in (block for modifier in modifiers for block in _blocks_read_by(modifier)):
        if isinstance(block, bpy.types.ImageTexture) and block.image:
            use_picture(block.image, block.image_user, findings)
        elif isinstance(block, bpy.types.Image):
            use_picture(block, None, findings)
        elif isinstance(block, bpy.types.VectorFont) and not block.packed_file and block.filepath != "<builtin>":
            _use_if_present(resolved(block), MISSING_FONT, thing, findings)


def _use_if_present(path: str, loss: Loss, thing: Any, findings: Findings) -> None:
    if os.path.isfile(path):
        findings.used_files.add(path)
    else:
        findings.lose(loss, thing.name)


def _blocks_read_by(modifier: Any) -> Iterator[Any]:
    yield getattr(modifier, "texture", None)
    yield getattr(modifier, "mask_texture", None)
    if modifier.type != "NODES":
        return
    yield from modifier.values()
    for node in nodes_within(modifier.node_group):
        if not node.mute and any(output.is_linked for output in node.outputs):
            yield getattr(node, "image", None)
            yield getattr(node, "font", None)
            yield from (
                socket.default_value for socket in node.inputs if socket.type == "IMAGE" and not socket.is_linked
            )


def nodes_within(tree: Any) -> Iterator[Any]:
    """The nodes of a tree and of its groups."""
    trees = [tree] if tree else []
    for current in trees:
        for node in current.nodes:
            yield node
            group = getattr(node, "node_tree", None)
            if group and group not in trees:
                trees.append(group)
