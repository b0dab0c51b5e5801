"""Families, bounds, sums and names."""

import pickle

import numpy as np
import pytest
from support import fields

import gridcheck
from gridcheck import Error, Family, Rules

BOARD = [[1, 1], [2, 1]]
TOO_FEW = "2 occurs once in box 0, but must occur at least twice: row 1 column 0"


@pytest.mark.parametrize(
    ("family", "sentences"),
    [
        (Family.rows(), ["1 occurs twice in row 0: columns 0 and 1"]),
        (Family.columns(), ["1 occurs twice in column 1: rows 0 and 1"]),
        (
            Family.lines(0).named("pile"),
            ["1 occurs twice in pile 1: row 0 column 1 and row 1 column 1"],
        ),
        (Family.diagonals(), ["1 occurs twice in diagonal 0: row 0 column 0 and row 1 column 1"]),
        (
            Family.regions([[7, -1], [3, 7]]),
            ["1 occurs twice in region 1: row 0 column 0 and row 1 column 1"],
        ),
        (
            Family.groups([[2], (1, 3)]),
            ["1 occurs twice in group 1: row 0 column 1 and row 1 column 1"],
        ),
        (Family.rows().at_most(2), []),
        (Family.boxes((2, 2)).between(2, 3), [TOO_FEW]),
        (Family.boxes((2, 2)).exactly(2).at_most(3), [TOO_FEW]),
        (
            Family.rows().exactly(1),
            ["1 occurs twice in row 0: columns 0 and 1", "2 is missing in row 0"],
        ),
        (Family.rows().any_number().sums([2, 4]), ["row 1 adds up to 3, not 4: columns 0 and 1"]),
    ],
)
def test_families(family, sentences):
    rules = Rules((2, 2), (1, 2)).with_family(family)
    for same in rules, pickle.loads(pickle.dumps(rules)):
        report = gridcheck.validate(BOARD, rules=same)
        assert str(report).split("\n  ")[1:] == sentences


def test_a_cube_with_its_own_blank():
    rules = Rules((3, 3, 3), (0, 2), -1, map(Family.lines, range(3)))
    assert repr(rules) == (
        "<Rules shape=(3, 3, 3) values=(0, 2) blank=-1 families=('line', 'line', 'line')>"
    )
    cube = np.indices(rules.shape).sum(axis=0) % 3
    cube[0, 0, 0] = -1
    report = gridcheck.validate(cube, rules=rules)
    assert str(report) == "partial: 1 blank in 3x3x3 cells, checked by line"
    cube[0, 0, 0] = 3
    assert fields(gridcheck.validate(cube, rules=rules))[0][0] == "out_of_range"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Rules.sudoku(0, 3),
        lambda: Rules.latin(2**70),
        lambda: Rules.latin(2.0),
        lambda: Rules((2, 2), (1, 2), blank=1),
        lambda: Rules((2, 2), range(1, 3)),
        lambda: Rules((1,) * 6, (1, 2)),
        lambda: Rules.latin(4).with_family(Family.boxes((3, 3))),
        lambda: Rules.latin(4).with_family(Family.groups([[0, 0]])),
        lambda: Rules.latin(4).with_family(Family.rows().sums([1])),
        lambda: Rules.latin(4).with_family("rows"),
        lambda: Family.rows().between(2, 1),
        lambda: Family.groups([0, 1]),
        lambda: Family.regions(np.array([2**63], np.uint64)),
    ],
)
def test_impossible_rules(make):
    with pytest.raises(Error):
        make()


def test_labels_are_flat_or_have_the_shape_of_the_grid():
    labels = np.array([[0, 0, 0], [1, 1, 1]])
    for fitting in (labels, labels.ravel()):
        rules = Rules((2, 3), (1, 3), 0, [Family.regions(fitting)])
        assert gridcheck.validate([[1, 2, 3], [2, 1, 3]], rules=rules)
    with pytest.raises(gridcheck.Error, match="labels have shape"):
        Rules((2, 3), (1, 3), 0, [Family.regions(labels.T).at_most(1)])


@pytest.mark.parametrize("wrong", [None, Family.rows(), np.array(0)], ids=repr)
def test_what_is_no_list_is_an_error(wrong):
    with pytest.raises(gridcheck.Error):
        Rules(wrong, (1, 3))
    with pytest.raises(gridcheck.Error):
        Rules((2, 3), (1, 3), 0, wrong)
