"""Says why an object is not drawn, where naming it in `show` would not help."""

from typing import Any

from .placements import Placement
from .problems import Findings, Problem
from .selection import Selection, look_up


def obstacles(scene: Any, selection: Selection, placements: list[Placement], findings: Findings) -> dict[str, Problem]:
    """By name, for the objects of which nothing is drawn, nor of those under them."""
    drawn = _drawn(placements)
    found = {}
    for thing in (thing for thing in scene.objects if thing not in drawn):
        # What is under an object that is not shown may only be hidden, which `show` does help.
        things = {thing, *thing.children_recursive} if thing in selection.shown.objects else {thing}
        if problem := _obstacle(thing.name, things, scene, selection, findings):
            found[thing.name] = problem
    return found


def check_shown(
    names: list[str], scene: Any, selection: Selection, placements: list[Placement], findings: Findings
) -> None:
    drawn = _drawn(placements)
    for name in names:
        things = look_up([name], "show").objects
        if not things & drawn and (problem := _obstacle(name, things, scene, selection, findings)):
            findings.warn(f"`show` has no effect: {problem.cause}", problem.fix)


def _drawn(placements: list[Placement]) -> set[Any]:
    """With all that is above them."""
    drawn = set()
    for placement in placements:
        for thing in (placement.owner, placement.source):
            while thing and thing not in drawn:
                drawn.add(thing)
                thing = thing.parent
    return drawn


def _obstacle(name: str, things: set[Any], scene: Any, selection: Selection, findings: Findings) -> Problem | None:
    """`name` stands for `things`, none of which is drawn."""
    if things and things <= selection.hidden.objects:
        return Problem(f"`hide` leaves out `{name}`", "take it, and what it is under, out of `hide`")
    if causes := {findings.collapsed[thing] for thing in things if thing in findings.collapsed}:
        cause = min(causes)
        whose = "it" if cause == name else f"`{cause}`"
        frame = scene.frame_current + scene.frame_subframe
        return Problem(
            f"`{name}` has no size at frame {frame:g}, where {whose} is scaled to zero",
            f"choose a `frame` at which `{cause}` has its size",
        )
    if not things <= selection.shown.objects:
        return None
    if things and not any(scene in thing.users_scene for thing in things):
        return Problem(f"`{name}` is not in the scene `{scene.name}`", "save the file with its scene active")
    return Problem(f"`{name}` has no faces", "name an object that has some, and give curves a bevel")
