"""Tests the Python that reads Blender's scenes. It runs inside Blender, or in a Python that has the `bpy` module:

    blender -b --factory-startup --python-exit-code 1 --python tests/suite/blender_scenes/run.py [-- PATTERN]

A pattern keeps only the tests whose names contain it.
"""

import importlib
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(HERE.parents[2] / "src/mesh/blender"))
    importlib.import_module("x7gpu_scene")  # It finds numpy, which the tests need too.
    loader = unittest.TestLoader()
    if "--" in sys.argv:
        loader.testNamePatterns = [f"*{pattern}*" for pattern in sys.argv[sys.argv.index("--") + 1 :]]
    result = unittest.TextTestRunner().run(loader.discover(str(HERE)))
    if not result.wasSuccessful() or not result.testsRun:
        raise RuntimeError("the tests failed")


main()
