"""Each rank holds some rows of a Latin square. Run with `mpiexec -n 3 python mpi_board.py`."""

import numpy as np
from mpi4py import MPI

import gridcheck

comm = MPI.COMM_WORLD
n = 1000
rules = gridcheck.Rules.latin(n)
first, end = n * comm.rank // comm.size, n * (comm.rank + 1) // comm.size
block = (np.arange(first, end)[:, None] + np.arange(n)) % n + 1

before = gridcheck.validate(block, comm, rules, offset=(first, 0))
if end == n:
    block[-1, -1] = 1
after = gridcheck.validate(block, comm, rules, offset=(first, 0))

if comm.rank == 0:
    print(before, after, sep="\n")
