"""Errors, and the gathering of warnings into one for each kind of loss."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

MOST_NAMES = 5


@dataclass(frozen=True)
class Problem:
    cause: str
    fix: str


class ReadError(Exception):
    """Stops the reading, for a reason that the user can mend."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause)
        self.problem = Problem(cause, fix)


@dataclass(frozen=True)
class Loss:
    """A kind of thing that is not drawn. It is worded as "the `noun` NAME has `what`"."""

    noun: str
    what: str
    fix: str

    def of(self, names: set[str]) -> Problem:
        if len(names) == 1:
            return Problem(f"the {self.noun} {listed(names)} has {self.what}", self.fix)
        return Problem(f"the {self.noun}s {listed(names)} have {self.what}", self.fix)


@dataclass
class Findings:
    """What is learnt along the way, apart from the model."""

    losses: dict[Loss, set[str]] = field(default_factory=dict)
    other_warnings: list[Problem] = field(default_factory=list)
    used_files: set[str] = field(default_factory=set)
    is_baked: bool = False
    # For each object that is too small to draw, the name of the one whose scale makes it so.
    collapsed: dict[Any, str] = field(default_factory=dict)

    def lose(self, loss: Loss, name: str) -> None:
        self.losses.setdefault(loss, set()).add(name)

    def warn(self, cause: str, fix: str) -> None:
        if Problem(cause, fix) not in self.other_warnings:
            self.other_warnings.append(Problem(cause, fix))

    def warnings(self) -> list[Problem]:
        losses = [loss.of(names) for loss, names in self.losses.items()]
        return self.other_warnings + sorted(losses, key=lambda problem: problem.cause)


def listed(names: Iterable[str]) -> str:
    """Such as "`a`, `b` and `c`". A long list ends in "and 3 more"."""
    quoted = [f"`{name}`" for name in sorted(set(names))]
    if len(quoted) > MOST_NAMES:
        quoted[MOST_NAMES:] = [f"{len(quoted) - MOST_NAMES} more"]
    if len(quoted) == 1:
        return quoted[0]
    return f"{', '.join(quoted[:-1])} and {quoted[-1]}"
