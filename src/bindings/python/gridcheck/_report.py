"""What a validation finds, and how it prints."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field

import numpy as np

from . import _core
from ._rules import Rules

_PRINTED = 20


class Status(enum.IntEnum):
    """`INVALID` with any violation, else `PARTIAL` with any blank, else `COMPLETE`."""

    INVALID = 0
    PARTIAL = 1
    COMPLETE = 2


@dataclass(frozen=True)
class Violation:
    """One broken rule.

    Attributes:
        kind: "out_of_range", "changed_given", "too_many", "too_few" or "wrong_sum".
        family, group: Which group breaks it; None for the first two kinds.
        value: The cell's value, the given, the value that is miscounted, or the actual sum.
        count: How often the value occurs or, for a wrong sum, the size of the group.
        cells: The lowest `max_cells` cells, numbered row-major; in a colouring, global IDs.
        places: For IDs only, the rank and the slot of each of `cells`.
    """

    kind: str
    family: int | None
    group: int | None
    value: int
    count: int
    cells: tuple[int, ...]
    places: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Report:
    """The verdict on a board, on IDs or on a colouring. It is true if no rule is broken.

    Attributes:
        status: Invalid, partial or complete. Partial does not mean solvable.
        blanks: How many cells are blank, or vertices uncoloured.
        violation_count: All violations, listed or not.
        violations: The first `max_violations`: by kind, then by cell or by family, group and value.
    """

    status: Status
    blanks: int
    violation_count: int
    violations: tuple[Violation, ...]
    _rules: Rules | None = field(default=None, repr=False, compare=False)
    # What a colouring's groups and cells are called.
    _nouns: tuple[str, str] = field(default=("", "vertex"), repr=False, compare=False)

    @property
    def valid(self) -> bool:
        """Whether no rule is broken."""
        return self.violation_count == 0

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        counts = ((self.violation_count, "violation"), (self.blanks, "blank"))
        summary = ", ".join(_counted(count, noun) for count, noun in counts if count > 0)
        lines = [self.status.name.lower() + (f": {summary}" if summary else "")]
        printed = self.violations[:_PRINTED]
        lines += (_sentence(violation, self._rules, self._nouns) for violation in printed)
        if 0 < len(printed) < self.violation_count:
            lines.append(f"and {self.violation_count - len(printed)} more")
        return "\n  ".join(lines)


def report_of(native: _core._Report, unsigned: bool, rules: Rules | None = None) -> Report:
    """With `unsigned` cells, a negative value that one of them holds is really above 2^63 - 1."""
    status, blanks, violation_count, listed = native
    from_cells = ("out_of_range",) if rules else ("out_of_range", "too_many")
    violations = tuple(
        Violation(
            kind,
            None if family < 0 else family,
            None if family < 0 else group,
            value % 2**64 if unsigned and kind in from_cells else value,
            count,
            tuple(cells),
            tuple(places),
        )
        for kind, family, group, value, count, cells, places in listed
    )
    return Report(Status(status), blanks, violation_count, violations, rules)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _sentence(found: Violation, rules: Rules | None, nouns: tuple[str, str]) -> str:
    group = f" {nouns[0]} {found.group}" if nouns[0] else ""
    if rules and found.family is not None:
        group = f" in {rules.family_names[found.family]} {found.group}"
    if found.kind == "out_of_range":
        fact = f"{found.value} is out of range"
    elif found.kind == "changed_given":
        fact = f"the given {found.value} is changed"
    elif found.kind == "wrong_sum":
        fact = f"{found.value} is the wrong sum{group}"
    elif found.count == 0:
        fact = f"{found.value} is missing{group}"
    else:
        only = "only " if found.kind == "too_few" else ""
        times = {1: "once", 2: "twice"}.get(found.count, f"{found.count} times")
        fact = f"{found.value} occurs {only}{times}{group}"

    if rules:
        places = [str(list(map(int, np.unravel_index(cell, rules.shape)))) for cell in found.cells]
    elif found.places:
        places = [f"rank {rank} slot {slot}" for rank, slot in found.places]
    else:
        places = [f"{nouns[1]} {cell}" for cell in found.cells]
    if 0 < len(places) < found.count:
        places.append(f"and {found.count - len(places)} more")
    return f"{fact}: {', '.join(places)}" if places else fact
