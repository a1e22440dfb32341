"""A saved classifier does not reveal the order of the training words."""

import numpy as np

from nltk_mbsp import MemoryBasedClassifier


def test_saved_names_are_independent_of_word_order(tmp_path):
    documents = [("zebra yak mole ant", "a"), ("wolf eel bee", "b")]
    for name, step in (("forward.npz", 1), ("backward.npz", -1)):
        examples = [(dict.fromkeys(text.split()[::step], True), x) for text, x in documents]
        MemoryBasedClassifier.train(examples).save(tmp_path / name)
    with np.load(tmp_path / "forward.npz") as first, np.load(tmp_path / "backward.npz") as second:
        assert bytes(first["header"]) == bytes(second["header"])
