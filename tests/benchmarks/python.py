"""usage: python.py PEER

Times a million uint8 9x9 boards from Python, from C++ and with vectorised NumPy. PEER is the
program gridcheck_python_peer. Exits with 1 if Python takes more than 1.1 times as long as C++.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import gridcheck

BOARDS = 1_000_000
ROUNDS = 40
TARGET = 1.1


def make_boards():
    """Solutions with shuffled symbols. One in a hundred has a wrong cell."""
    row, column = np.indices((9, 9))
    symbols = np.tile(np.arange(1, 10, dtype=np.uint8), (BOARDS, 1))
    symbols = np.random.default_rng(0).permuted(symbols, axis=1)
    boards = np.ascontiguousarray(symbols[:, (row % 3 * 3 + row // 3 + column) % 9])
    boards[::100, 0, 0] = boards[::100, 0, 1]
    return boards


def complete_by_numpy(boards):
    """ORs one bit a value over each group, in slices that fit the cache, with boards innermost."""
    complete = []
    for part in np.array_split(boards, len(boards) // 4096):
        cells = np.ascontiguousarray(part.reshape(-1, 81).T)
        bits = np.left_shift(1, cells, dtype=np.uint16).reshape(3, 3, 3, 3, -1)
        groups = (np.bitwise_or.reduce(bits, axes) for axes in ((2, 3), (0, 1), (1, 3)))
        complete.append(np.all([(seen == 0b1111111110).all((0, 1)) for seen in groups], axis=0))
    return np.concatenate(complete)


def timed(function, boards):
    start = time.perf_counter()
    function(boards)
    return time.perf_counter() - start


def main(peer_program):
    boards = make_boards()
    complete = gridcheck.validate_batch(boards) == gridcheck.Status.COMPLETE
    assert np.array_equal(complete, complete_by_numpy(boards))

    python, cpp = [], []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards")
        boards.tofile(file)
        boards = np.frombuffer(file.read_bytes(), np.uint8).reshape(boards.shape)  # As the peer's.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([peer_program, file], text=True, **pipes) as peer:
            # In turns, so that both meet the same noise; the naps let OpenMP's threads fall asleep.
            for _ in range(ROUNDS):
                print(file=peer.stdin, flush=True)
                seconds, count = peer.stdout.readline().split()
                assert int(count) == complete.sum()
                cpp.append(float(seconds))
                time.sleep(0.03)
                python.append(timed(gridcheck.validate_batch, boards))
                time.sleep(0.03)
    numpy = [timed(complete_by_numpy, boards) for _ in range(5)]

    for name, times in ("C++", cpp), ("Python", python), ("NumPy", numpy):
        print(f"{name:8}{min(times) * 1e3:8.1f} ms{min(times) / min(cpp):8.2f} times C++")
    return min(python) > TARGET * min(cpp)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
