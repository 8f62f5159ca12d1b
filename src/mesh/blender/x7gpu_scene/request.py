"""What x7gpu asks for, and what it gets back."""

from dataclasses import asdict, dataclass, field
from typing import Any

from .problems import Problem


@dataclass
class Request:
    # The file to open, and where x7gpu found the files that it names. Only `program` reads these two.
    file: str = ""
    files: dict[str, str] = field(default_factory=dict)
    # None is the scene's current frame.
    frame: float | None = None
    # These two set how finely materials are baked. The model's longest side counts as at least `least_pixels`.
    pixels_per_unit: float = 24.0
    least_pixels: float = 0.0
    # The actions and NLA tracks to sample, or "scene" for all that the timeline plays.
    animations: list[str] = field(default_factory=list)
    # Whether it plays another file's animations, which may move any of its objects and bones.
    borrows_animations: bool = False
    # Frames that are among the samples of every animation, however long it is.
    exact_frames: list[float] = field(default_factory=list)
    # The materials that the config lays a texture on, by names in any case that may have `*` and `?`.
    retextured: list[str] = field(default_factory=list)
    # If not, only objects, bones and animations are read.
    needs_faces: bool = True
    # Objects and collections that are rendered, or left out, whatever the file says.
    show: list[str] = field(default_factory=list)
    hide: list[str] = field(default_factory=list)


@dataclass
class Result:
    # Empty if there is an error.
    glb: bytes = b""
    error: Problem | None = None
    warnings: list[Problem] = field(default_factory=list)
    # The absolute paths of the external files on which `glb` depends.
    used_files: list[str] = field(default_factory=list)
    # If not, `glb` is the same at any number of pixels.
    is_baked: bool = False

    def report(self) -> dict[str, Any]:
        """Its part of `report.json`."""
        return {
            "error": asdict(self.error) if self.error else None,
            "warnings": [asdict(warning) for warning in self.warnings],
            "used_files": self.used_files,
            "is_baked": self.is_baked,
        }
