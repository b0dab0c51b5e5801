"""Checks meshes, IDs, graphs, colourings, and grids under rules such as Sudoku's.

Wrong data is a result, and a wrong call raises `Error`. Everything is numbered from 0.
"""

from . import _core
from ._core import Error
from ._elements import Elements
from ._graphs import validate_coloring, validate_graph
from ._ids import Zipped, validate_ids
from ._meshes import validate_mesh
from ._patches import Patch
from ._report import Report, Status, Violation
from ._rules import Family, Rules
from ._solve import Solution, count_solutions, count_solutions_batch, solve, solve_batch
from ._validate import Tally, validate, validate_batch
from ._validator import Validator

__version__: str = _core.version()

__all__ = [
    "Elements",
    "Error",
    "Family",
    "Patch",
    "Report",
    "Rules",
    "Solution",
    "Status",
    "Tally",
    "Validator",
    "Violation",
    "Zipped",
    "count_solutions",
    "count_solutions_batch",
    "solve",
    "solve_batch",
    "validate",
    "validate_batch",
    "validate_coloring",
    "validate_graph",
    "validate_ids",
    "validate_mesh",
]
