"""What a validation finds."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _html
from ._rules import Rules


class Status(enum.IntEnum):
    """`INVALID` with any violation, else `PARTIAL` with any blank, else `COMPLETE`."""

    INVALID = 0
    PARTIAL = 1
    COMPLETE = 2


@dataclass(frozen=True)
class Violation:
    """One broken rule.

    Attributes:
        kind: "out_of_range", "changed_given", "too_many", "too_few", "wrong_sum" or "mismatch",
            or one of a mesh's, such as "inverted".
        family, group: Which group breaks it; None for the first two kinds.
        value: The cell's value, the given, the value that is miscounted, or the actual sum.
        count: How often the value occurs or, for a wrong sum, the size of the group.
        cells: The lowest `max_cells` cells, numbered row-major; in a colouring, global IDs.
        places: For IDs, graphs and meshes, the rank and the slot of each of `cells`.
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
    """The verdict on a board, IDs, a graph, a colouring or a mesh. It is true if no rule is broken.

    Attributes:
        status: Invalid, partial or complete. Partial does not mean solvable.
        blanks: How many cells are blank, or vertices uncoloured.
        violation_count: All violations, listed or not.
        violations: The first `max_violations`: by kind, then by cell or by family, group and value.
        keys: The words of each listed violation's ID or edge, or its nodes in a mesh.
        kind_counts: How many violations there are of each kind, listed or not.
        statistics: How much was checked, by names such as "ids". `==` leaves them out.
    """

    status: Status
    blanks: int
    violation_count: int
    violations: tuple[Violation, ...]
    keys: tuple[tuple[int, ...], ...] = field(repr=False)
    kind_counts: dict[str, int] = field(repr=False, hash=False)
    statistics: dict[str, int] = field(repr=False, compare=False)
    _text: str = field(repr=False, compare=False)
    # A small board as it was at the call.
    _board: tuple[NDArray[Any], Rules] | None = field(repr=False, compare=False)

    @property
    def valid(self) -> bool:
        """Whether no rule is broken."""
        return self.violation_count == 0

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        """What a notebook shows: the text, and a small board with the listed cells marked."""
        if self._board is None:
            return _html.text(str(self))
        marked = {cell for violation in self.violations for cell in violation.cells}
        return _html.board(*self._board, marked) + _html.text(str(self))


def report_of(native: _core._Report, rules: Rules | None, cells: object) -> Report:
    """`rules` and `cells` are those of a whole board, if the subject is one."""
    board = None
    if rules is not None and isinstance(cells, np.ndarray) and _html.can_draw(rules):
        board = cells.copy(), rules
    status, blanks, count, listed, keys, kinds, statistics, text = native
    violations = tuple(Violation(*fields) for fields in listed)
    return Report(Status(status), blanks, count, violations, keys, kinds, statistics, text, board)
