"""Importing this lets Debian's Blender find numpy.

That Blender has no Python of its own, and takes its library from the first Python of the same version on `PATH`. If
that is one from pyenv or a virtual environment, the system's packages are not searched.
"""

import importlib.util
import sys
from pathlib import Path

import bpy

if not importlib.util.find_spec("numpy") and bpy.app.binary_path:
    sys.path.append(str(Path(bpy.app.binary_path).resolve().parent.parent / "lib/python3/dist-packages"))
