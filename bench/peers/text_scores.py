"""Peers for text complexity: text_scores.py score|train|flesch|bleu PAIRS.tsv COPIES.

The classifier is tf-idf of words and word pairs, with a few measures of length,
under logistic regression. Its penalty is fixed, where lsdb also chooses one.
"""
import csv
import re
import sys

import numpy as np
import pandas as pd
from timing import timed

job, path, copies = sys.argv[1], sys.argv[2], int(sys.argv[3])
pairs = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
WORD, STOP, VOWELS = re.compile(r"\w+"), re.compile(r"[.!?]+(?:\s|$)"), re.compile(r"[aeiouy]+")


def labelled(rows):
    return list(rows.complex) + list(rows.simple), [1] * len(rows) + [0] * len(rows)


def counts(text):
    return len(WORD.findall(text)) or 1, len(STOP.findall(text)) or 1, len(VOWELS.findall(text.lower()))


def lengths(texts):
    words, sentences, syllables = np.array([counts(text) for text in texts], dtype=float).T
    return np.c_[np.log(words), np.log(sentences), np.log(words / sentences), syllables / words]


def flesch(text):
    words, sentences, syllables = counts(text)
    return 206.835 - 1.015 * words / sentences - 84.6 * syllables / words


def train():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.preprocessing import FunctionTransformer

    features = make_union(TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True), FunctionTransformer(lengths))
    model = make_pipeline(features, LogisticRegression(C=4, solver="liblinear"))
    model.fit(*labelled(pairs[pairs.split != "test"]))
    model.score(*labelled(pairs[pairs.split == "test"]))
    return model


texts, _ = labelled(pairs)
if job == "train":
    import sklearn.feature_extraction.text, sklearn.linear_model, sklearn.pipeline  # kept out of the timing

    timed(train)
elif job == "score":
    model = train()
    timed(lambda: model.predict_proba(texts), copies)
elif job == "flesch":
    timed(lambda: [flesch(text) for text in texts], copies)
else:
    from nltk.translate.bleu_score import corpus_bleu

    timed(lambda: corpus_bleu([[text.split()] for text in pairs.simple], [text.split() for text in pairs.complex]))
