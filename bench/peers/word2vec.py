"""gensim on a store's tagged words: word2vec.py STORE METHOD THREADS [MODEL].

It times training, with the settings that are the defaults of both tools and
min_count=5. Over a million words it times one epoch of the five.

Given MODEL, the name of a fit in the store, it instead prints the share of
gensim's analogy questions that each tool gets right. That needs lsdb on the PATH.
"""
import itertools
import sqlite3
import subprocess
import sys

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath

from timing import timed

store, method, threads = sys.argv[1:4]
tokens = sqlite3.connect(store).execute("SELECT document, sentence, word FROM tokens ORDER BY document, sentence, position")
sentences = [
    [sys.intern(word.lower()) for _, _, word in rows if any(map(str.isalnum, word))]
    for _, rows in itertools.groupby(tokens, key=lambda row: row[:2])
]


def untrained():
    return Word2Vec(sg=int(method == "skipgram"), workers=int(threads), min_count=5)


def train(epochs):
    model = untrained()
    model.build_vocab(sentences)
    model.train(sentences, total_examples=len(sentences), epochs=epochs)
    return model.wv


def vectors_of(name, words):
    """Reads lsdb's vectors of the words."""
    rows = ",".join("('%s')" % word.replace("'", "''") for word in words)
    query = "SELECT coalesce(hex(embed('%s', column1)), '') FROM (VALUES %s);" % (name, rows)
    lines = subprocess.run(["lsdb", store], input=query, text=True, capture_output=True, check=True).stdout.splitlines()[1:]
    known = {word: np.frombuffer(bytes.fromhex(line), "<f4") for word, line in zip(words, lines) if len(line) > 2}
    vectors = KeyedVectors(100)
    vectors.add_vectors(list(known), list(known.values()))
    return vectors


if len(sys.argv) > 4:
    theirs = train(5)
    for tool, vectors in ("gensim", theirs), ("lsdb", vectors_of(sys.argv[4], theirs.index_to_key)):
        score, sections = vectors.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=10000)
        print(tool, round(score, 4), "of", len(sections[-1]["correct"]) + len(sections[-1]["incorrect"]))
elif sum(map(len, sentences)) < 1_000_000:
    timed(lambda: train(5))
else:
    model = untrained()
    model.build_vocab(sentences)
    timed(lambda: model.train(sentences, total_examples=len(sentences), epochs=1), factor=5)
