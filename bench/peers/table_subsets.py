"""Scores subsets with the table learner in numpy: one bincount for each model.

Usage: table_subsets.py FILE.csv. The columns are binary, then y and fold.
It times a sample of the lattice and scales it up to the whole.
"""
import sys

import numpy as np
import pandas as pd

from timing import timed

table = pd.read_csv(sys.argv[1])
y, fold = table.pop("y").to_numpy(), table.pop("fold").to_numpy()
x = table.to_numpy()
rows, columns = x.shape
folds = fold.max() + 1
cell = fold * 2 + y
totals = np.bincount(cell, minlength=2 * folds).reshape(folds, 2)
prior = (totals.sum(0) - totals).argmax(1)
bits = [np.ascontiguousarray(x[:, j]) * (2 * folds) for j in range(columns)]
random = np.random.default_rng(1)


def parent():
    """A random model less one column, whose row codes a depth-first search would have at hand."""
    *chosen, last = random.permutation(columns)[: max(random.binomial(columns, 0.5), 1)]
    return cell + sum(bits[j] << at for at, j in enumerate(chosen)), len(chosen), last


def errors(codes, size, last):
    counts = np.bincount(codes + (bits[last] << size), minlength=4 * folds << size)
    zeros, ones = counts.reshape(-1, folds, 2).T
    margin = np.ascontiguousarray(ones - zeros)
    predicts_one = 2 * (margin.sum(0) - margin) + prior[:, None] > 0
    return totals[:, 1].sum() - (margin * predicts_one).sum()


models = [parent() for _ in range(1000 if rows <= 10_000 else 100)]
timed(lambda: min(errors(*model) for model in models), factor=(1 << columns) / len(models))
