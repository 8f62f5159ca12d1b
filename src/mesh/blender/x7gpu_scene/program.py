"""What x7gpu runs in a scratch folder: it reads `request.json`, and writes `model.glb` and `report.json`."""

import json
import os
import shutil
import sys
import threading
from pathlib import Path

import bpy

from .files import relink
from .importers import IMPORTERS, import_model, last_line
from .problems import Problem, ReadError
from .reader import read_scene
from .request import Request, Result


def main() -> None:
    scratch = Path.cwd()
    threading.Thread(target=_end_with_parent, args=[scratch], daemon=True).start()
    request = Request(**json.loads((scratch / "request.json").read_text(encoding="utf-8")))
    result = read_file(request)
    if not result.error:
        (scratch / "model.glb").write_bytes(result.glb)
    report = result.report() | {"blender_version": 100 * bpy.app.version[0] + bpy.app.version[1]}
    (scratch / "report.json").write_text(json.dumps(report), encoding="utf-8")
    sys.stdout.flush()
    _exit(0)


def read_file(request: Request) -> Result:
    """Replaces the open file with the request's, and reads it."""
    extension = Path(request.file).suffix.lower()
    is_imported = extension in IMPORTERS
    try:
        if is_imported:
            import_model(request.file, extension)
        else:
            _open(request.file)
    except ReadError as failure:
        return Result(error=failure.problem)
    relink(request.files, by_base_name=is_imported)
    result = read_scene(request)
    if not is_imported and tuple(bpy.data.version[:2]) > tuple(bpy.app.version[:2]):
        result.warnings.insert(0, _newer_file())
    return result


def _open(path: str) -> None:
    try:
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False)
    except RuntimeError as failure:
        raise ReadError(
            f"Blender {_version(bpy.app.version)} cannot open it: {last_line(failure, path)}",
            "check that it opens in Blender, and save it again",
        ) from failure


def _newer_file() -> Problem:
    saved = _version(bpy.data.version)
    return Problem(
        f"it was saved by Blender {saved}, and Blender {_version(bpy.app.version)} may read it wrongly",
        f"install Blender {saved} or later, or point `BLENDER_BIN` at it",
    )


def _version(numbers: tuple[int, ...]) -> str:
    return f"{numbers[0]}.{numbers[1]}"


def _end_with_parent(scratch: Path) -> None:
    """x7gpu holds the other end of standard input and never writes to it, so a read returns only when it has ended."""
    while os.read(0, 1024):
        pass
    os.chdir(scratch.parent)  # Windows cannot remove the current folder.
    shutil.rmtree(scratch, ignore_errors=True)
    _exit(1)


def _exit(status: int) -> None:
    """Skips Blender's own shutdown, in which the `bpy` module can hang after an import."""
    own_folder = Path(bpy.app.tempdir)
    if own_folder.name.startswith("blender_"):
        shutil.rmtree(own_folder, ignore_errors=True)
    os._exit(status)
