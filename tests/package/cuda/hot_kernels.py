"""usage: hot_kernels.py OBJECT...

Reads what nvcc left beside each object. The kernels that read all of a valid input must have at
most 64 registers, no stack frame, and no 64-bit division in an innermost loop that loads. No
kernel for grids may spill. Kokkos' own part of a reduction may add 8 registers and 8 bytes.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

# Parts of mangled names.
HOT = {
    "batches of Sudokus": "JudgePlainBoards",
    "other batches": "JudgeBoards",
    "lines and boxes": "MarkGroups",
    "fingerprints": "SumKeys",
    "neighbours": "ComparePairs",
    "colourings at distance 1": "CountEdges",
    "colourings at distance 2": "ScreenRows",
    "the symmetry of a colouring": "TestSymmetry",
    "reading IDs": "7ReadingINS4_8IdReader",
    "dense IDs": "SettingPlainBits",
    "sparse IDs": "8Claiming",
    "batches with the board index fastest": "JudgeInterleavedBoards",
}
REPORT = re.compile(
    r"Compiling entry function '(\w+)'.*?(\d+) bytes stack frame, (\d+) bytes spill stores"
    r".*?Used (\d+) registers",
    re.DOTALL,
)


def blocks_of(code):
    """A kernel's basic blocks, and for each the numbers of those that can follow it."""
    cut = re.sub(r"(\bbra\S*\s+\S+;)", "\\1\0", code)
    blocks = re.split(r"\0|^(?=\$L__BB\w+:)", cut, flags=re.MULTILINE)
    numbers = {block.partition(":")[0]: number for number, block in enumerate(blocks)}
    successors = []
    for number, block in enumerate(blocks):
        targets = {numbers[label] for label in re.findall(r"\bbra\S*\s+(\$\w+);", block)}
        leaves = re.search(r"^\s*(bra\S*\s+\S+|ret);\s*\Z", block, re.MULTILINE)
        successors.append(targets if leaves else targets | {number + 1})
    return blocks, successors


def reached_from(first, edges, among):
    seen, todo = set(), [first]
    while todo:
        new = (edges[todo.pop()] & among) - seen
        seen |= new
        todo += new
    return seen


def innermost_loops(successors, predecessors, among):
    # Each loop has a jump backwards.
    starts = {to for block in among for to in successors[block] & among if to <= block}
    while starts:
        first = starts.pop()
        loop = reached_from(first, predecessors, reached_from(first, successors, among))
        starts -= loop
        if loop:
            header = min(block for block in loop if predecessors[block] - loop)
            yield from list(innermost_loops(successors, predecessors, loop - {header})) or [loop]


def divides_in_inner_loop(code):
    blocks, successors = blocks_of(code)
    predecessors = defaultdict(set)
    for block, targets in enumerate(successors):
        for target in targets:
            predecessors[target].add(block)
    for loop in innermost_loops(successors, predecessors, set(range(len(blocks)))):
        body = "".join(blocks[block] for block in loop)
        if re.search(r"\b(div|rem)\.[su]64", body) and re.search(r"\bld\.(?!param)", body):
            return True
    return False


def main(objects):
    faults = []
    found = {job: [] for job in HOT}
    for path in objects:
        ptx = Path(path + ".ptx").read_text()
        for name, stack, spills, registers in REPORT.findall(Path(path + ".ptxas").read_text()):
            if re.search("grid[/_]device", path) and int(spills) > 0:
                faults.append(f"{name} spills")
            for job in (job for job, part in HOT.items() if part in name):
                found[job].append(int(registers))
                code = ptx.partition(f".entry {name}(")[2].partition("\n}\n")[0]
                spare = 8 if "ParallelReduce" in name else 0
                if int(registers) > 64 + spare or int(stack) > spare:
                    faults.append(f"{job}: {registers} registers, {stack} bytes of stack: {name}")
                if not code or divides_in_inner_loop(code):
                    faults.append(f"{job}: no code, or a 64-bit division in its loop: {name}")
    for job, counts in found.items():
        print(f"{job}: {len(counts)} kernels, at most {max(counts, default=0)} registers")
        if not counts:
            faults.append(f"{job}: nvcc reported no such kernel")
    sys.exit("\n".join(faults) or None)


LOOP = "mov;\n$L__BB0_1:\nld.global.u8;\n{}\n@%p1 bra $L__BB0_1;\n$L__BB0_2:\n{}\nret;"
assert divides_in_inner_loop(LOOP.format("div.s64;", ""))
assert not divides_in_inner_loop(LOOP.format("", "div.s64;"))
main(sys.argv[1:])
