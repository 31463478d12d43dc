"""Peers for the tests of means: means.py JOB STORE, or means.py JOB MATRIX ROWS."""
import sqlite3
import sys

import numpy as np

from timing import timed


def statsmodels(store):
    import pandas as pd
    from statsmodels.stats.multivariate import test_mvmean_2indep

    def job():
        table = pd.read_sql("SELECT * FROM t", sqlite3.connect(store))
        first = table.pop("arm") == "a"
        return test_mvmean_2indep(table[first].to_numpy(), table[~first].to_numpy()).pvalue

    return job


def summaries(store):
    import pandas as pd

    def job():
        t = pd.read_sql("SELECT x0, x1 FROM t", sqlite3.connect(store))
        return t.x0.median(), t.x0.std(), t.x0.corr(t.x1), t.x0.corr(t.x1, method="spearman")

    return job


def read_matrix(path, rows):
    return np.fromfile(path, dtype="<f4").astype(float).reshape(int(rows), -1)


def ledoit_wolf(path, rows):
    """The statistic alone, with no p-value."""
    from sklearn.covariance import ledoit_wolf as shrink

    z = read_matrix(path, rows)

    def job():
        mean = z.mean(axis=0)
        return len(z) * mean @ np.linalg.solve(shrink(z, assume_centered=True)[0], mean)

    return job


def gram(path, rows):
    """The statistic and 999 sign flips, with no effective dimensions and no check of symmetry."""
    z = read_matrix(path, rows)
    n, q = z.shape

    def job():
        g = z @ z.T
        sigma2, size = np.trace(g) / (n * q), np.vdot(g, g) / (n * n * q)
        beta2 = np.sum(np.diag(g) ** 2) / (n * n * q) - size / n
        rho = beta2 * sigma2 / (size - sigma2**2 - beta2)
        hat = np.linalg.solve(g + n * rho * np.eye(n), g)
        signs = np.random.default_rng(1).integers(0, 2, (999, n)) * 2.0 - 1
        return (1 + np.sum(np.einsum("ij,ij->i", signs @ hat, signs) >= hat.sum())) / 1000

    return job


JOBS = {job.__name__: job for job in (statsmodels, summaries, ledoit_wolf, gram)}
timed(JOBS[sys.argv[1]](*sys.argv[2:]))
