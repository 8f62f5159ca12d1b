"""Walks the render's dependency graph, and lists every mesh that is drawn and where."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, rank
from .files import use_files_of_object
from .geometry import Geometry, count_triangles, read_geometry, used_slots
from .libraries import check_links_of_material, check_links_of_object, use_libraries
from .materials import read_material
from .object_values import object_value
from .problems import Findings, ReadError
from .scene_losses import check_instance, check_object
from .selection import Selection
from .shader_inputs import ShaderInput
from .shader_losses import INSTANCE_ATTRIBUTE
from .skins import Weights, read_weights
from .surface import Surface
from .tints import is_named, prepare_for_texture, with_vertex_colours

MOST_TRIANGLES = 8_000_000


@dataclass(frozen=True)
class Visibility:
    # "mask" hides what is behind it, and "ghost" only casts shadows.
    role: str | None = None
    casts_shadows: bool = True


@dataclass(eq=False)
class Placement:
    # The scene's object that is this mesh, or that makes this instance of it.
    owner: Any
    # The object whose mesh it is: the owner itself, unless this is an instance of another.
    source: Any
    geometry: Geometry
    matrix: Array
    visibility: Visibility
    # What its materials read from the object.
    values: dict[ShaderInput, Array]
    weights: Weights | None = None


@dataclass
class Settings:
    selection: Selection
    is_eevee: bool
    # Converting a file from before 2.80 marks collections as holdouts that never were.
    has_holdouts: bool
    # The objects whose vertex groups are wanted, and those that are kept even at a scale of zero.
    skinned: set[Any]
    moving: set[Any]
    # As in the request.
    retextured: list[str]
    is_tinted_by_vertices: bool


class Collector:
    def __init__(self, depsgraph: Any, settings: Settings, findings: Findings) -> None:
        self.depsgraph = depsgraph
        self.settings = settings
        self.findings = findings
        self.surfaces: dict[Any, Surface] = {}
        self.tinted: dict[Surface, Surface] = {}
        self.by_address: dict[tuple[Any, ...], Geometry] = {}
        self.by_digest: dict[bytes, Geometry] = {}

    def collect(self) -> list[Placement]:
        use_libraries(self.settings.selection, self.findings)
        self._survey()
        placements = [self._place(instance) for instance in self._instances() if self._is_drawn(instance)]
        return sorted(placements, key=lambda placement: placement.owner.name_full)

    def _instances(self) -> Iterator[Any]:
        """Each is valid only until the next."""
        hidden = self.settings.selection.hidden.objects
        for instance in self.depsgraph.object_instances:
            if instance.object.original not in hidden and _owner(instance).original not in hidden:
                yield instance

    def _is_drawn(self, instance: Any) -> bool:
        """A curve, text or metaball is listed once as itself, and again as an instance of its mesh."""
        if instance.object.type != "MESH" or not instance.show_self or not instance.object.data.polygons:
            return False
        if _owner(instance).original in self.settings.moving:
            return True
        return _has_size(instance.matrix_world)

    def _survey(self) -> None:
        """Finds what is lost and which files are used, and counts triangles before any is copied."""
        things = set()
        triangles = 0
        for instance in self._instances():
            things.add(instance.object.original)
            check_instance(instance, _owner(instance).name, self.findings)
            if self._is_drawn(instance):
                triangles += count_triangles(instance.object.data)
            elif not _has_size((owner := _owner(instance)).matrix_world):
                self.findings.collapsed[owner.original] = _scaled_to_zero(owner).name
        if triangles > MOST_TRIANGLES:
            raise ReadError(
                f"it has {triangles:,} triangles as rendered, and the most is {MOST_TRIANGLES:,}",
                "lower the render levels of its modifiers or the number of its instances, or `hide` some objects",
            )
        for thing in sorted(things, key=lambda thing: thing.name_full):
            check_links_of_object(thing)
            use_files_of_object(thing, self.findings)
            check_object(thing, self.findings)

    def _place(self, instance: Any) -> Placement:
        thing = instance.object
        owner = _owner(instance)
        geometry = self._geometry(thing)
        matrix = np.array(instance.matrix_world)
        placement = Placement(owner.original, thing.original, geometry, matrix, self._visibility(thing, owner), {})
        for surface in (part.surface for part in geometry.parts):
            for read in (read for read in surface.inputs if read.kind.is_of_placement):
                value = object_value(instance, read)
                if value is None:
                    self.findings.lose(INSTANCE_ATTRIBUTE, surface.name)
                placement.values[read] = np.zeros(3) if value is None else value
        if not instance.is_instance and thing.original in self.settings.skinned:
            placement.weights = read_weights(thing)
        return placement

    def _geometry(self, thing: Any) -> Geometry:
        mesh = thing.data
        materials = [slot.material for slot in thing.material_slots] or [None]
        if override := self.settings.selection.view_layer.material_override:
            materials = [override.evaluated_get(self.depsgraph)]
        address = (mesh.as_pointer(), *materials)
        if address not in self.by_address:
            slots = used_slots(mesh, len(materials))
            surfaces = {slot: self._surface(materials[slot]) for slot in np.unique(slots).tolist()}
            if self.settings.is_tinted_by_vertices and mesh.color_attributes:
                surfaces = {slot: self._tinted(surface) for slot, surface in surfaces.items()}
            geometry = read_geometry(mesh, slots, surfaces)
            self.by_address[address] = self.by_digest.setdefault(geometry.digest(), geometry)
        return self.by_address[address]

    def _surface(self, material: Any) -> Surface:
        original = material.original if material else None
        if original not in self.surfaces:
            if original:
                check_links_of_material(original, self.findings)
            evaluated = original.evaluated_get(self.depsgraph) if original else None
            surface = read_material(evaluated, self.settings.is_eevee, self.findings)
            if is_named(surface, self.settings.retextured):
                prepare_for_texture(surface, self.findings)
            self.surfaces[original] = surface
        return self.surfaces[original]

    def _tinted(self, surface: Surface) -> Surface:
        if surface not in self.tinted:
            self.tinted[surface] = with_vertex_colours(surface)
        return self.tinted[surface]

    def _visibility(self, thing: Any, owner: Any) -> Visibility:
        """An instance is as restricted as its own object and its instancer together."""
        casts_shadows = thing.visible_shadow and owner.visible_shadow
        selection = self.settings.selection
        if owner.original in selection.shown.objects:
            return Visibility(None, casts_shadows)
        layer = self.depsgraph.view_layer_eval
        is_holdout = thing.is_holdout or owner.is_holdout or owner.holdout_get(view_layer=layer)
        if not thing.visible_camera or not owner.visible_camera:
            return Visibility("ghost", casts_shadows)
        if (is_holdout and self.settings.has_holdouts) or thing.is_shadow_catcher or owner.is_shadow_catcher:
            return Visibility("mask", casts_shadows)
        return Visibility("ghost" if owner.indirect_only_get(view_layer=layer) else None, casts_shadows)


def _owner(instance: Any) -> Any:
    return instance.parent if instance.is_instance else instance.object


def _has_size(matrix: Any) -> bool:
    return bool(matrix.determinant() > 1e-6 or rank(np.array(matrix)) >= 2)


def _scaled_to_zero(thing: Any) -> Any:
    """The outermost of an object of no size and its parents that has none."""
    while thing.parent and not _has_size(thing.parent.matrix_world):
        thing = thing.parent
    return thing
