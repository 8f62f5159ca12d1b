"""Runs inside Blender, and turns the open scene into a GLB of what Blender's final render would see.

`reader` lists the steps. `program` is what x7gpu runs to read a file.
"""

from . import debian  # noqa: F401 (it must come before anything that imports numpy)
from .problems import Problem
from .reader import read_scene
from .request import Request, Result

__all__ = ["Problem", "Request", "Result", "read_scene"]
