"""Checks that are planned once, and run again and again."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Callable

from . import _core, _mpi
from ._arguments import Integers
from ._call import Call
from ._check import Arguments, Check, followed_by
from ._graphs import validate_coloring, validate_graph
from ._ids import validate_ids
from ._kept import KeptArray
from ._meshes import validate_mesh
from ._process import running
from ._report import Report, report_of
from ._validate import validate


def _planning(name: str, single: Callable[Arguments, Report]) -> staticmethod[Arguments, Validator]:
    made = followed_by(inspect.unwrap(single), lambda check: Validator(check), "Validator")
    made.__module__, made.__name__, made.__qualname__ = __name__, name, f"Validator.{name}"
    made.__doc__ = f"For the arguments of `{single.__name__}`."
    return staticmethod(made)


class Validator:
    """Checks the same structure again and again, and plans its communication only once.

    It reads the arrays that it is given as they are at each call, so change them in place. A call
    after one of them has been freed or resized raises `Error`.
    """

    board = _planning("board", validate)
    ids = _planning("ids", validate_ids)
    graph = _planning("graph", validate_graph)
    coloring = _planning("coloring", validate_coloring)
    mesh = _planning("mesh", validate_mesh)

    def __init__(self, check: Check) -> None:
        """Use one of the static methods, such as `Validator.board`."""
        with check:
            if check.converted is not None:
                raise _core.Error(
                    "a Validator would read a copy of this mesh's cells, and miss their changes: "
                    "give it gridcheck.Elements, or call validate_mesh each time"
                )
            self._kept = {
                name: KeptArray(name, source, check.borrowed[name])
                for name, source in check.sources.items()
            }
        with running():
            self._native = _core.validator(check.subject, check.options, check.comm)
        self._replaced = {
            name for name in self._kept if name.split(" of ")[-1] == check.replaceable
        }
        self._rules = check.whole_board_rules
        self._lock = threading.Lock()

    def validate(self, other: Integers | None = None) -> Report:
        """Checks the data as it is now, or `other` cells, colours or IDs. Collective."""
        call = Call(None)
        unread = () if other is None else self._replaced
        with self._lock:
            try:
                # They keep the memory alive until this returns.
                _owners = [kept.owner() for name, kept in self._kept.items() if name not in unread]
                cells = None if other is None else call.cells(other, "other")
            except Exception as error:
                _mpi.refuse(self._native.refuse, error)
            with running():
                native = self._native.validate(cells)
        board = self._kept["board"].view if self._rules else None
        return report_of(native, self._rules, call.borrowed.get("other", board))
