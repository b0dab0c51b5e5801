"""The `gridcheck` command."""

import os
import signal
import sys
from pathlib import Path

from . import _core


def main() -> None:
    """Becomes the program, so that mpiexec's connections and signals reach it."""
    program = Path(_core.__file__).with_name("gridcheck")
    if not program.exists():
        print(
            "gridcheck: the program was not built: it needs CLI11 and nlohmann-json",
            file=sys.stderr,
        )
        sys.exit(2)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()
