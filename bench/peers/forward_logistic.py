"""Forward selection with five folds. Arguments: a CSV file, its target, the number of columns to choose."""
import sys

import pandas
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from timing import timed

table = pandas.read_csv(sys.argv[1])
y = pandas.factorize(table.pop(sys.argv[2]))[0]
x = scale(table.to_numpy())
# The same penalty as lsdb's, on the four fifths of the rows that train.
learner = LogisticRegression(C=1 / (1e-4 * 0.8 * len(y)), max_iter=1000)
timed(lambda: SequentialFeatureSelector(learner, n_features_to_select=int(sys.argv[3]), cv=5).fit(x, y))
