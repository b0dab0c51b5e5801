"""A Validator reads the caller's arrays, or says that it no longer can."""

import array
import inspect
import pickle

import numpy as np
import pytest
from support import Tensor, solved

import gridcheck
from gridcheck import Error, Patch, Rules, Validator, Zipped

GRAPH = {"offsets": [0, 1, 2], "neighbors": [1, 0], "ids": [0, 1]}
SUBJECTS = [
    (Validator.board, {"board": solved(), "givens": solved()}),
    (Validator.ids, {"ids": [1, 2], "within": [1, 2]}),
    (Validator.ids, {"ids": [1, 2], "same_as": [1, 2]}),
    (Validator.ids, {"ids": [1, 2], "agreeing_on": [0.5, 1]}),
    (Validator.graph, GRAPH),
    (Validator.coloring, GRAPH | {"colors": [0, 1]}),
]


@pytest.mark.parametrize(
    ("make", "data", "name"), [(make, data, name) for make, data in SUBJECTS for name in data]
)
def test_no_array_is_a_copy_or_outlives_its_name(make, data, name):
    arrays = {key: np.array(values) for key, values in data.items()}
    for copied in arrays[name].tolist(), arrays[name].astype(arrays[name].dtype.newbyteorder()):
        with pytest.raises(Error, match=f"reads {name} anew at each call"):
            make(**arrays | {name: copied})

    on_a_temporary = make(**arrays | {name: arrays[name] + 0})
    kept = make(**arrays)
    assert kept.validate()
    arrays[name] = arrays[name].copy()
    for validator in on_a_temporary, kept:
        with pytest.raises(Error, match=f"array of {name} was a temporary, or has been replaced"):
            validator.validate()


@pytest.mark.parametrize("name", ["board", "ids", "graph", "coloring"])
def test_help_shows_the_arguments_of_the_single_call(name):
    calls = getattr(gridcheck, f"validate_{name}", gridcheck.validate), getattr(Validator, name)
    single, kept = map(inspect.signature, calls)
    assert single.parameters == kept.parameters
    assert single.parameters["max_cells"].default == 16
    assert (single.return_annotation, kept.return_annotation) == ("Report", "Validator")
    assert pickle.loads(pickle.dumps(calls)) == calls


def test_a_temporary_view_of_a_named_array_is_followed():
    particles = np.zeros(3, [("origin", "i4"), ("number", "i4"), ("x", "f8")])
    particles["number"] = 1, 2, 3
    kept = Validator.ids(Zipped(particles["origin"], particles["number"][::-1]))
    assert kept.validate()
    particles["number"][0] = 3
    assert kept.validate().keys == ((0, 3),)


def test_patches_and_masks_that_have_been_replaced_are_noticed():
    cells, mask = solved(), np.zeros(81, bool)
    of_patches = Validator.board([Patch(cells[:], (0, 0))], rules=Rules.sudoku())
    marking = Validator.board(cells, mask=mask)
    assert of_patches.validate() == marking.validate()
    mask = mask.copy()
    with pytest.raises(Error, match="array of mask"):
        marking.validate()
    cells = cells.copy()
    with pytest.raises(Error, match="array of patch 0"):
        of_patches.validate()


def test_other_data_needs_none_of_its_own():
    assert Validator.board(np.zeros((9, 9), int)).validate(solved()).blanks == 0
    assert Validator.ids(np.empty((0, 2), int)).validate([[1, 2], [1, 2]]).keys == ((1, 2),)


def test_an_array_that_is_resized_is_noticed():
    ids, nothing, tensor = np.arange(4), [], Tensor(np.arange(4))
    validators = [Validator.ids(source) for source in (ids, nothing, tensor)]
    assert all(kept.validate() for kept in validators)
    ids.resize(2, 2, refcheck=False)
    nothing += 1, 1
    tensor._array = np.zeros(4, int)
    for kept in validators:
        with pytest.raises(Error, match="has been resized"):
            kept.validate()


def test_memory_that_is_not_numpys_is_followed():
    ids = array.array("q", [1, 2])
    kept = Validator.ids(ids)
    ids[1] = 1
    assert kept.validate() == gridcheck.validate_ids([1, 1])
