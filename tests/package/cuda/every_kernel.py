"""usage: every_kernel.py BUILD LOG...

Fails unless each functor that nvcc has compiled into a kernel of the library is named in the logs,
where an emulator has listed the kernels that it ran.
"""

import re
import subprocess
import sys
from pathlib import Path

# Types among the arguments of templates, and kernels that only the host launches.
NO_KERNELS = {
    "Color",
    "Shape",
    "CountConflicts",
    "CountRepeats",
    "Splitting",
    "mesh::TurningWedges",
}

build, *logs = map(Path, sys.argv[1:])
code = "".join(path.read_text() for path in build.glob("src/**/*.ptx"))
entries = "\n".join(re.findall(r"\.entry (\w+)", code))
names = subprocess.run(
    ["c++filt"], input=entries, capture_output=True, text=True, check=True
).stdout


def functors(text):
    """With their namespaces below gridcheck::detail, and with "<" if they are templates."""
    text = text.replace("(anonymous namespace)::", "")
    text = re.sub(r"(Kokkos|std|desul)::[\w:]*|gridcheck::(detail::)?", "", text)
    return set(re.findall(r"\b(?:[a-z_]+::)*[A-Z]\w+<?", text))


compiled = functors(names)
missing = compiled - NO_KERNELS - functors("".join(log.read_text() for log in logs))
if missing or not compiled:
    sys.exit(f"these have not run: {', '.join(sorted(missing))}")
print(f"cuda: all {len(compiled)} functors have run")
