"""Neural models that label text for the recipes. All that they give is model-labelled.

Their answers are cached, and only a missing one needs ``pip install torch transformers``.
"""

import importlib
import json
from collections.abc import Sequence

import numpy as np

from training.corpora.gold import CACHE


def labels_of(teacher: str, sentences: Sequence[Sequence[str]]) -> list[list]:
    """What the module ``names`` or ``syntax`` says of each word."""
    path = CACHE / f"{teacher}.jsonl"
    CACHE.mkdir(parents=True, exist_ok=True)
    path.touch()
    with path.open("r+", encoding="utf-8") as file:
        known = {tuple(words): labels for words, labels in map(json.loads, file)}
        if missing := sorted(set(map(tuple, sentences)) - set(known)):
            for words, labels in importlib.import_module(f"{__name__}.{teacher}").label(missing):
                known[words] = labels
                print(json.dumps([words, labels]), file=file, flush=True)
    return [known[tuple(words)] for words in sentences]


def word_vectors(teacher: str) -> tuple[list[str], np.ndarray]:
    """The whole words of a teacher's vocabulary, and their input vectors before any tuning."""
    path = CACHE / f"{teacher}-vectors.npz"
    if not path.exists():
        words, vectors = importlib.import_module(f"{__name__}.{teacher}").word_vectors()
        CACHE.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=words, vectors=vectors.detach().float().numpy())
    with np.load(path) as saved:
        return saved["words"].tolist(), saved["vectors"]
