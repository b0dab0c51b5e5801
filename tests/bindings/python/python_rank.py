"""Rank 1 beside ../cpp_rank.cpp."""

import pytest
from mpi4py import MPI

import gridcheck

comm = MPI.COMM_WORLD
rules = gridcheck.Rules.latin(2)
cells = [1, 0, 0, 0]
assert gridcheck.validate(cells, comm, rules).blanks == 3
assert gridcheck.validate_ids([1], comm).violation_count == 1
assert gridcheck.validate_coloring([0, 1], [0], [1], comm).violations[0].cells == (0, 1)
with pytest.raises(gridcheck.Error):
    gridcheck.validate_ids([1.5], comm)
assert gridcheck.solve(cells, comm, rules).count == 1
assert len(gridcheck.solve_batch([cells], rules, comm=comm)) == 1
