"""usage: python tests/simulation/plot.py docs/scaling.svg

Simulates weak scaling with `run`, prints the figures, and plots them. Needs matplotlib.
"""

import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from matplotlib import pyplot

# With the most ranks. An exchange between all of 1,024 takes too long to simulate.
SUBJECTS = {
    "IDs, 1% from a neighbour": 1024,
    "faces in at most two elements": 1024,
    "ring at distance 1": 1024,
    "a periodic stencil on patches": 1024,
    "scattered IDs": 256,
    "a Latin square": 256,
    "a mesh in boxes": 256,
}
RANKS = [4, 16, 64, 256, 1024]

times = defaultdict(list)
for ranks in RANKS:
    names = "\n".join(name for name, most in SUBJECTS.items() if ranks <= most)
    output = subprocess.check_output(
        [Path(__file__).with_name("run"), str(ranks)],
        env=os.environ | {"SUBJECTS": names},
        text=True,
    )
    for line in re.finditer(r"^(.+?) +([\d.]+) us.*", output, re.MULTILINE):
        print(f"{ranks:5} ranks: {line[0]}", flush=True)
        times[line[1]].append(float(line[2]))

pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridcheck"})
figure, axes = pyplot.subplots(figsize=(8, 4.2), layout="constrained")
for name, microseconds in sorted(times.items(), key=lambda item: -item[1][3]):
    style = "o-" if name in SUBJECTS else "k--"
    axes.loglog(RANKS[: len(microseconds)], microseconds, style, label=name)
axes.set_xticks(RANKS, map(str, RANKS))
axes.tick_params(axis="x", which="minor", bottom=False)
axes.yaxis.set_major_formatter("{x:,.0f}")
axes.set(xlabel="ranks", ylabel="communication time of validate (µs)")
axes.set_title("Weak scaling: a simulation, not a measurement")
axes.grid(alpha=0.3)
figure.legend(loc="outside right center")
figure.savefig(sys.argv[1], metadata={"Date": None, "Creator": None})
