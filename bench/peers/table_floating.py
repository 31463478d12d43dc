"""Runs mlxtend's floating search with the table learner, on folds of (row - 1) % 5.

Usage: table_floating.py FILE.csv TARGET [COLUMN TO DROP]...
The least error goes to standard error.
"""
import sys

import numpy as np
import pandas as pd
from mlxtend.feature_selection import SequentialFeatureSelector
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import PredefinedSplit

from timing import timed


class Table(ClassifierMixin, BaseEstimator):
    """Predicts each pattern's most frequent class; ties go to the more frequent class overall."""

    def fit(self, x, y):
        self.classes_ = np.arange(y.max() + 1)
        self.mix_ = np.random.default_rng(0).integers(1, 1 << 62, x.shape[1])
        self.patterns_, cell = np.unique(x @ self.mix_, return_inverse=True)
        classes = len(self.classes_)
        counts = np.bincount(cell * classes + y, minlength=len(self.patterns_) * classes).reshape(-1, classes)
        prior = np.bincount(y)
        self.votes_, self.default_ = (counts * (len(y) + 1) + prior).argmax(1), prior.argmax()
        return self

    def predict(self, x):
        keys = x @ self.mix_
        at = np.searchsorted(self.patterns_, keys).clip(max=len(self.patterns_) - 1)
        return np.where(self.patterns_[at] == keys, self.votes_[at], self.default_)


table = pd.read_csv(sys.argv[1], dtype=str, keep_default_na=False).drop(columns=sys.argv[3:])
codes = table.apply(lambda column: pd.factorize(column, sort=True)[0])
y, x = codes.pop(sys.argv[2]).to_numpy(), codes.to_numpy()
folds = PredefinedSplit(np.arange(len(y)) % 5)
search = SequentialFeatureSelector(Table(), k_features="best", floating=True, scoring="accuracy", cv=folds)
timed(lambda: search.fit(x, y))
print(f"mlxtend: error {1 - search.k_score_:.5f} with {len(search.k_feature_idx_)} columns", file=sys.stderr)
