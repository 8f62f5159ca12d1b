"""Decides what is baked and how finely, shares it out among pages, and turns the results into pictures."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import numpy as np

from .arrays import Array, rank, transform_points
from .atlas import LONGEST_SIDE, Shapes, lay_out, measure
from .bake_page import Piece, bake_page
from .geometry import Part
from .placements import Placement
from .png import encode_png, srgb_bytes
from .problems import Findings, Loss
from .request import Request
from .surface import Channel, Surface, straighten

TEXELS_PER_PIXEL = 3
LEAST_TEXELS_PER_PIXEL = 2
MOST_TEXELS = 64_000_000
# Cycles takes about 100 bytes for each texel of a page.
PAGE_TEXELS = 3_000_000
COARSE = Loss(
    "material",
    "too much surface to bake in full detail, so it may look blocky",
    "`hide` what is not needed, or use a picture in place of the nodes",
)


@dataclass(eq=False)
class Page:
    """PNG files. The colour's has alpha too."""

    colour: bytes | None = None
    emission: bytes | None = None
    # What white stands for in the emission's picture.
    strengths: dict[Surface, float] = field(default_factory=dict)


@dataclass(eq=False)
class Patch:
    """Where some of a part's triangles are on a page."""

    page: Page
    rows: slice
    uvs: Array


@dataclass
class _Job:
    """A part, and the placements in which it looks the same."""

    part: Part
    placements: list[Placement]
    patches: list[Patch] = field(default_factory=list)


Baked = dict[tuple[Placement, Part], list[Patch]]


def bake(placements: list[Placement], request: Request, findings: Findings) -> Baked:
    jobs = _jobs(placements)
    if not jobs:
        return {}
    measured = [measure(_largest_corners(job)) for job in jobs]
    shapes = Shapes(*(np.concatenate(column) for column in zip(*(vars(each).values() for each in measured))))
    findings.is_baked = True
    pixels_per_unit = max(request.pixels_per_unit, request.least_pixels / _longest_side(placements))
    density = _affordable_density(shapes, TEXELS_PER_PIXEL * pixels_per_unit)
    for job, each in zip(jobs, measured):
        if min(density, LONGEST_SIDE / each.base.max()) < LEAST_TEXELS_PER_PIXEL * pixels_per_unit:
            findings.lose(COARSE, job.part.surface.name)
    # Triangles are numbered through all the jobs, and a page is a run of them.
    starts = np.cumsum([0] + [len(job.part.triangles) for job in jobs]).tolist()
    for page_rows in _pages(shapes, density):
        on_page = [
            (job, slice(max(page_rows.start - start, 0), min(page_rows.stop, stop) - start))
            for job, start, stop in zip(jobs, starts, starts[1:])
            if start < page_rows.stop and stop > page_rows.start
        ]
        _fill_page(on_page, shapes[page_rows], density)
    return {(placement, job.part): job.patches for job in jobs for placement in job.placements}


def _jobs(placements: list[Placement]) -> list[_Job]:
    alike: dict[tuple[Part, Hashable], list[Placement]] = defaultdict(list)
    for placement in placements:
        for part in placement.geometry.parts:
            if part.surface.recipe:
                alike[part, _what_is_read(placement, part.surface)].append(placement)
    return [_Job(part, members) for (part, _), members in alike.items()]


def _what_is_read(placement: Placement, surface: Surface) -> Hashable:
    reads = [read for read in surface.inputs if not read.kind.is_of_mesh]
    return tuple(
        (placement.values[read] if read.kind.is_of_placement else placement.matrix).tobytes() for read in reads
    )


def _largest_corners(job: _Job) -> Array:
    """The triangles in the largest placement. One that is animated may have a scale of zero for now."""
    matrix = max((placement.matrix for placement in job.placements), key=lambda each: np.square(each[:3, :3]).sum())
    corners = job.placements[0].geometry.positions[job.part.triangles]
    return transform_points(matrix if rank(matrix) >= 2 else np.identity(4), corners)


def _longest_side(placements: list[Placement]) -> float:
    boxes = {}
    for geometry in {placement.geometry for placement in placements}:
        limits = np.stack([geometry.positions.min(axis=0), geometry.positions.max(axis=0)], axis=1)
        boxes[geometry] = np.stack(np.meshgrid(*limits), axis=-1).reshape(8, 3)
    corners = np.concatenate([transform_points(each.matrix, boxes[each.geometry]) for each in placements])
    return float(np.ptp(corners, axis=0).max()) or 1.0


def _affordable_density(shapes: Shapes, wanted: float) -> float:
    """In texels to a unit. The smallest cell has six texels, so the most triangles allowed always fit."""
    density = wanted
    while shapes.cells(density).prod(axis=1).sum() > MOST_TEXELS and density > wanted / 1000:
        density *= 0.9
    return density


def _pages(shapes: Shapes, density: float) -> Iterator[slice]:
    numbers = np.cumsum(shapes.cells(density).prod(axis=1)) // PAGE_TEXELS
    starts = np.unique(numbers, return_index=True)[1].tolist()
    return map(slice, starts, [*starts[1:], len(numbers)])


def _fill_page(on_page: list[tuple[_Job, slice]], shapes: Shapes, density: float) -> None:
    layout = lay_out(shapes, density)
    page = Page()
    pieces = []
    counts = [rows.stop - rows.start for _, rows in on_page]
    for (job, rows), uvs in zip(on_page, np.split(layout.uvs, np.cumsum(counts)[:-1])):
        assert job.part.surface.recipe
        pieces.append(Piece(job.placements[0], job.part, job.part.surface.recipe, rows))
        job.patches.append(Patch(page, rows, uvs))
    baked = bake_page(pieces, layout)
    nothing = np.zeros((layout.height, layout.width, 3), np.float32)
    texels = straighten(*(baked.get(channel, nothing) for channel in Channel))
    if Channel.TRANSPARENCY in baked:
        alpha = np.rint(texels.alpha * 255).astype(np.uint8)
        page.colour = encode_png(np.concatenate([srgb_bytes(texels.colour), alpha], axis=2))
    elif Channel.COLOUR in baked:
        page.colour = encode_png(srgb_bytes(texels.colour))
    if Channel.EMISSION in baked:
        # Each material has a strength of its own, so that a bright one leaves a dim one its precision.
        numbers: dict[Surface, int] = {}
        piece_numbers = [numbers.setdefault(piece.part.surface, len(numbers)) for piece in pieces]
        owners = np.repeat(piece_numbers, counts)[layout.owners]
        strengths = np.ones(len(numbers), np.float32)
        peaks = texels.emission.max(axis=2)
        np.maximum.at(strengths, owners[peaks > 1], peaks[peaks > 1])
        page.strengths = dict(zip(numbers, strengths.tolist()))
        page.emission = encode_png(srgb_bytes(texels.emission / strengths[owners, None]))
