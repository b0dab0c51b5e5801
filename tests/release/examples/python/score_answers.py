"""Checks one board, solves a puzzle, and scores a batch of answers to it."""

import numpy as np

import gridcheck

puzzle = np.array([[1, 0, 0, 4], [0, 0, 1, 2], [0, 1, 0, 0], [4, 0, 0, 1]])
print(gridcheck.validate(puzzle))

solution = gridcheck.count_solutions(puzzle, limit=2)
print(f"solutions: {solution.count}")

answers = np.stack([solution.board] * 3)
answers[1, 0, 1] = 0
answers[2, 0, 1] = 1
statuses = gridcheck.validate_batch(answers, givens=np.broadcast_to(puzzle, answers.shape))
print(f"right: {np.count_nonzero(statuses == gridcheck.Status.COMPLETE)} of {len(answers)}")
print(gridcheck.validate(answers[2]))
