"""What a validation finds, and how it prints."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from . import _core, _html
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
        kind: "out_of_range", "changed_given", "too_many", "too_few", "wrong_sum" or "mismatch".
        family, group: Which group breaks it; None for the first two kinds.
        value: The cell's value, the given, the value that is miscounted, or the actual sum.
        count: How often the value occurs or, for a wrong sum, the size of the group.
        cells: The lowest `max_cells` cells, numbered row-major; in a colouring, global IDs.
        places: For IDs and graphs, the rank and the slot of each of `cells`.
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
    """The verdict on a board, IDs, a graph or a colouring. It is true if no rule is broken.

    Attributes:
        status: Invalid, partial or complete. Partial does not mean solvable.
        blanks: How many cells are blank, or vertices uncoloured.
        violation_count: All violations, listed or not.
        violations: The first `max_violations`: by kind, then by cell or by family, group and value.
        keys: For IDs and graphs, the words of each listed violation's ID or edge.
    """

    status: Status
    blanks: int
    violation_count: int
    violations: tuple[Violation, ...]
    _rules: Rules | None = field(default=None, repr=False, compare=False)
    # What a colouring's groups and cells are called.
    _nouns: tuple[str, str] = field(default=("", "vertex"), repr=False, compare=False)
    keys: tuple[tuple[int, ...], ...] = field(default=(), repr=False)
    # What was asked of the keys, and how often each occurred before.
    _question: int = field(default=0, repr=False, compare=False)
    _counts_before: tuple[int, ...] = field(default=(), repr=False, compare=False)
    # A small board as it was at the call.
    _cells: NDArray[Any] | None = field(default=None, repr=False, compare=False)

    @property
    def valid(self) -> bool:
        """Whether no rule is broken."""
        return self.violation_count == 0

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        listed = [
            (
                v.kind,
                _native_number(v.family),
                _native_number(v.group),
                v.value,
                v.count,
                v.cells,
                v.places,
            )
            for v in self.violations[:_PRINTED]
        ]
        rules = self._rules._native if self._rules else None
        # A report whose violations have been replaced has no keys for them.
        shown = (
            _PRINTED if len(self.keys) == len(self.violations) == len(self._counts_before) else 0
        )
        keys = self._question, self.keys[:shown], self._counts_before[:shown]
        return _core.text_of(self.blanks, self.violation_count, listed, rules, self._nouns, keys)

    def _repr_html_(self) -> str:
        """What a notebook shows: the text, and a small board with the listed cells marked."""
        if self._cells is None or self._rules is None:
            return _html.text(str(self))
        marked = {cell for violation in self.violations for cell in violation.cells}
        return _html.board(self._cells, self._rules, marked) + _html.text(str(self))


def drawing(report: Report, cells: NDArray[Any] | None) -> Report:
    """Lets a new report draw its board, if that is small."""
    if cells is not None and report._rules is not None and _html.can_draw(report._rules):
        object.__setattr__(report, "_cells", cells.copy())
    return report


def _native_number(number: int | None) -> int:
    return -1 if number is None else number


def report_of(native: _core._Report, rules: Rules | None = None) -> Report:
    status, blanks, violation_count, listed, (question, keys, counts_before) = native
    violations = tuple(
        Violation(
            kind,
            None if family < 0 else family,
            None if family < 0 else group,
            value,
            count,
            tuple(cells),
            tuple(places),
        )
        for kind, family, group, value, count, cells, places in listed
    )
    return Report(
        Status(status),
        blanks,
        violation_count,
        violations,
        rules,
        keys=tuple(map(tuple, keys)),
        _question=question,
        _counts_before=tuple(counts_before),
    )
