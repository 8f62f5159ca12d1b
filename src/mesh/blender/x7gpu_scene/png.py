"""Writes baked texels as PNG files. Blender's own writer would apply the scene's view transform."""

import struct
import zlib

import numpy as np

from .arrays import Array

COLOUR_TYPES = {3: 2, 4: 6}


def srgb_bytes(linear: Array) -> Array:
    linear = np.clip(linear, 0, 1)
    encoded = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    result: Array = np.rint(encoded * 255).astype(np.uint8)
    return result


def encode_png(texels: Array) -> bytes:
    """`texels` is rows by columns by three or four bytes, bottom row first."""
    height, width, channels = texels.shape
    # Each row starts with the number of its filter, and zero is none.
    rows = np.pad(texels[::-1].reshape(height, -1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBBBBB", width, height, 8, COLOUR_TYPES[channels], 0, 0, 0)
    chunks = [_chunk(b"IHDR", header), _chunk(b"IDAT", zlib.compress(rows.tobytes(), 1)), _chunk(b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
