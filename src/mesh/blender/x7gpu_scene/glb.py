"""A glTF 2.0 binary under construction, and the change from Blender's axes to glTF's."""

import json
import struct
from typing import Any

import numpy as np

from .arrays import Array

Json = dict[str, Any]
COMPONENT_TYPES = {"uint16": 5123, "uint32": 5125, "float32": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
TO_Y_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


class Glb:
    def __init__(self) -> None:
        self.document: Json = {"asset": {"version": "2.0", "generator": "x7gpu"}}
        self._chunks: list[bytes] = []
        self._length = 0

    def add(self, kind: str, item: Json) -> int:
        """Appends to one of the document's lists, and returns the index."""
        items = self.document.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def extend(self, item: Json, extension: str, value: Json) -> None:
        item.setdefault("extensions", {})[extension] = value
        if extension not in self.document.setdefault("extensionsUsed", []):
            self.document["extensionsUsed"].append(extension)

    def view(self, data: bytes) -> int:
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": self._length, "byteLength": len(data)})
        padding = bytes(-len(data) % 4)
        self._chunks += [data, padding]
        self._length += len(data) + len(padding)
        return index

    def accessor(self, values: Array, dtype: str = "float32", with_bounds: bool = False) -> int:
        """`values` has a row, or a number, for each element."""
        rows = values.reshape(len(values), -1).astype(dtype, copy=False)
        accessor = {
            "bufferView": self.view(rows.tobytes()),
            "componentType": COMPONENT_TYPES[dtype],
            "count": len(rows),
            "type": ELEMENT_TYPES[rows.shape[1]],
        }
        if with_bounds:
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self.add("accessors", accessor)

    def to_bytes(self) -> bytes:
        text = json.dumps(self.document | {"buffers": [{"byteLength": self._length}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sII", b"glTF", 2, 28 + len(text) + self._length)
        json_header = struct.pack("<I4s", len(text), b"JSON")
        binary_header = struct.pack("<I4s", self._length, b"BIN\0")
        return b"".join([header, json_header, text, binary_header, *self._chunks])


def y_up(vectors: Array) -> Array:
    result: Array = vectors[..., [0, 2, 1]] * np.array([1, 1, -1], np.float32)
    return result


def y_up_matrix(matrix: Array) -> list[float]:
    """Column by column, as glTF stores them."""
    result: list[float] = (TO_Y_UP @ matrix @ TO_Y_UP.T).T.ravel().tolist()
    return result
