"""Rules and their families. Each keeps its recipe, so that it prints and pickles."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from . import _core
from ._arguments import INT64_MAX, Integers, first_and_last, int64_copy, integer, integers
from ._core import Error

_Step = tuple[str, tuple[Any, ...]]


class Family:
    """Groups of cells, with bounds on how often each value may occur in one group.

    Start from a static method, such as `Family.rows()`. The bound is at most once unless told
    otherwise. Each other method returns a changed copy. Lower bounds and sums are judged only in
    groups with no blank.
    """

    def __init__(self, first: _Step, /, *others: _Step) -> None:
        self._steps = (first, *others)
        # Labels keep their shape, which Rules compares with the grid's.
        self._shape: tuple[int, ...] = first[1][0].shape if first[0] == "regions" else ()
        flat = (first[1][0].ravel(),) if self._shape else first[1]
        self._native: _core.Family = getattr(_core, first[0])(*flat)
        for method, arguments in others:
            self._native = getattr(self._native, method)(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return Family, self._steps

    def __repr__(self) -> str:
        calls = (f"{name}({', '.join(map(repr, arguments))})" for name, arguments in self._steps)
        return f"<Family {'.'.join(calls)}>"

    @staticmethod
    def rows() -> Family:
        """The rows of a grid with two axes."""
        return Family(("rows", ()))

    @staticmethod
    def columns() -> Family:
        """The columns of a grid with two axes."""
        return Family(("columns", ()))

    @staticmethod
    def lines(axis: int) -> Family:
        """Cells that differ in index `axis` alone, numbered row-major over the other axes."""
        return Family(("lines", (integer(axis, "axis", 0, 3),)))

    @staticmethod
    def boxes(shape: Iterable[int]) -> Family:
        """Boxes of this shape that tile the grid, numbered row-major."""
        return Family(("boxes", (integers(shape, "shape"),)))

    @staticmethod
    def diagonals() -> Family:
        """The corner-to-corner diagonals of a square or cube. Group 0 is the main one."""
        return Family(("diagonals", ()))

    @staticmethod
    def regions(labels: Integers) -> Family:
        """One label a cell. Equal labels form a group, and a negative label is no group."""
        return Family(("regions", (int64_copy(labels, "labels"),)))

    @staticmethod
    def groups(members: Iterable[Iterable[int]]) -> Family:
        """One list of cells a group. Cells are numbered row-major, and groups may overlap."""
        if not isinstance(members, Iterable):
            raise Error(f"members must be one list of cells a group, not {type(members).__name__}")
        lists = [integers(group, "a group") for group in members]
        offsets = np.cumsum([0, *map(len, lists)], dtype=np.int64)
        cells = np.array([cell for group in lists for cell in group], np.int64)
        return Family(("groups", (offsets, cells)))

    @staticmethod
    def neighbors(offsets: Iterable[Iterable[int]]) -> Family:
        """Each pair of cells that differ by one of the offsets, or by its opposite."""
        if not isinstance(offsets, Iterable):
            raise Error(f"offsets must be a list of offsets, not {type(offsets).__name__}")
        return Family(("neighbors", (tuple(integers(step, "an offset") for step in offsets),)))

    @staticmethod
    def windows(shape: Iterable[int]) -> Family:
        """Each placement of a box of this shape, numbered row-major. They overlap."""
        return Family(("windows", (integers(shape, "shape"),)))

    def periodic_along(self, axes: Iterable[int]) -> Family:
        """For neighbours and windows: these axes wrap around too."""
        return Family(*self._steps, ("periodic_along", (integers(axes, "axes"),)))

    def between(self, at_least: int, at_most: int) -> Family:
        """Each value occurs from `at_least` to `at_most` times in each group."""
        bounds = integer(at_least, "a bound"), integer(at_most, "a bound")
        return Family(*self._steps, ("between", bounds))

    def at_most(self, count: int) -> Family:
        """Each value occurs up to `count` times in each group. The lower bound stays."""
        return Family(*self._steps, ("at_most", (integer(count, "a bound"),)))

    def exactly(self, count: int) -> Family:
        """Each value occurs `count` times in each group."""
        return self.between(count, count)

    def any_number(self) -> Family:
        """No bound, for groups that have only a sum."""
        return self.between(0, INT64_MAX)

    def sums(self, totals: Integers) -> Family:
        """What the values of each group must add up to: one total a group."""
        return Family(*self._steps, ("sums", (int64_copy(totals, "totals").ravel(),)))

    def named(self, name: str) -> Family:
        """What one group is called in reports, such as "cage"."""
        if not isinstance(name, str):
            raise Error(f"a name must be a str, not {type(name).__name__}")
        return Family(*self._steps, ("named", (name,)))


class Rules:
    """A grid of 1 to 4 axes, its values `(first, last)`, an optional blank, and its families.

    Rules never change. Impossible ones raise `Error` where they are made.
    """

    def __init__(
        self,
        shape: Iterable[int],
        values: tuple[int, int],
        blank: int | None = None,
        families: Iterable[Family] = (),
    ) -> None:
        self._shape = integers(shape, "shape")
        self._values = first_and_last(values, "values")
        self._blank = None if blank is None else integer(blank, "blank")
        if not isinstance(families, Iterable) or isinstance(families, np.ndarray):
            raise Error(f"families must be a list of families, not {type(families).__name__}")
        self._families = tuple(families)
        self._native = _core.rules(self._shape, *self._values, self._blank)
        for family in self._families:
            if not isinstance(family, Family):
                raise Error(f"a family must be a gridcheck.Family, not {type(family).__name__}")
            if len(family._shape) > 1 and family._shape != self._shape:
                raise Error(f"the labels have shape {family._shape}, but the grid {self._shape}")
            self._native = self._native.with_family(family._native)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self._shape, self._values, self._blank, self._families)

    def __repr__(self) -> str:
        return (
            f"<Rules shape={self.shape} values={self.values} blank={self.blank} "
            f"families={self.family_names}>"
        )

    @staticmethod
    def latin(n: int) -> Rules:
        """Rows and columns (families 0, 1) of side n, with values 1 to n and blank 0."""
        return Rules((n, n), (1, integer(n, "n", 1)), 0, [Family.rows(), Family.columns()])

    @staticmethod
    def sudoku(box_rows: int = 3, box_columns: int = 3) -> Rules:
        """A Latin square of side `box_rows * box_columns`, and its boxes (family 2)."""
        box = integer(box_rows, "box_rows", 1), integer(box_columns, "box_columns", 1)
        return Rules.latin(math.prod(box)).with_family(Family.boxes(box))

    def with_family(self, family: Family) -> Rules:
        """These rules and one more family, numbered after the others."""
        return Rules(self._shape, self._values, self._blank, [*self._families, family])

    @property
    def shape(self) -> tuple[int, ...]:
        """The extents of the grid."""
        return self._shape

    @property
    def values(self) -> tuple[int, int]:
        """The first and the last value."""
        return self._values

    @property
    def blank(self) -> int | None:
        """What an empty cell holds, if there may be any."""
        return self._blank

    @property
    def family_names(self) -> tuple[str, ...]:
        """What a group of each family is called: "row", "column", "box", ..."""
        return tuple(map(self._native.family_name, range(len(self._families))))


def rules_for(rules: Rules | None, shape: tuple[int, ...]) -> Rules:
    """The caller's rules or, without any, the Sudoku that a board of this shape must be."""
    if rules is None:
        return _sudoku_of(shape)
    if not isinstance(rules, Rules):
        raise Error(f"rules must be gridcheck.Rules, not {type(rules).__name__}")
    return rules


@functools.lru_cache(maxsize=16)
def _sudoku_of(shape: tuple[int, ...]) -> Rules:
    box = math.isqrt(math.isqrt(math.prod(shape)))
    if box < 2 or shape not in ((box**4,), (box**2, box**2)):
        raise Error(
            f"a board of shape {shape} is no Sudoku of side 4, 9, 16, ...: "
            "give rules, such as Rules.sudoku(2, 3) or Rules.latin(7)"
        )
    return Rules.sudoku(box, box)
