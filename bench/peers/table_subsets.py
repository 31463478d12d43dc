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
x = table.to_numpy(dtype=np.float64)
rows, columns = x.shape
folds = fold.max() + 1
cell = fold * 2 + y
totals = np.bincount(cell, minlength=2 * folds).reshape(folds, 2)
prior = (totals.sum(0) - totals).argmax(1)
bits = [np.ascontiguousarray(x[:, j], dtype=np.int64) for j in range(columns)]
models = np.random.default_rng(1).integers(0, 1 << columns, 2000 if rows <= 10_000 else 200)


def errors(model):
    pattern, size = np.zeros(rows, np.int64), 0
    for j in range(columns):
        if model >> j & 1:
            pattern += pattern
            pattern += bits[j]
            size += 1
    counts = np.bincount(pattern * (2 * folds) + cell, minlength=2 * folds << size).reshape(-1, folds, 2)
    train = counts.sum(1, keepdims=True) - counts
    ones = 2 * (train[..., 1] - train[..., 0]) + prior > 0
    return np.where(ones, counts[..., 0], counts[..., 1]).sum()


timed(lambda: min(map(errors, models.tolist())), factor=(1 << columns) / len(models))
