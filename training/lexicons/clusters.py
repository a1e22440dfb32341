"""Clusters of word vectors."""

from functools import cache

import numpy as np

from nltk_mbsp.learn.word_clusters import FIRST_CLUSTER_LETTER
from training import teachers

_COMPONENTS = 128


def clusters(vectors: np.ndarray, count: int, seed: int = 0) -> list[int]:
    """Spherical k-means."""
    points = _on_sphere(vectors)
    centres = points[np.random.RandomState(seed).choice(len(points), count, replace=False)]
    for _ in range(10):
        nearest = (points @ centres.T).argmax(1)
        centres = np.stack([points[nearest == i].sum(0) for i in range(count)])
        centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
    return nearest.tolist()


@cache
def word_clusters(count: int, seed: int = 0) -> dict[str, str]:
    """A letter for each word in lower case, by the vector that RoBERTa learned from raw text."""
    words, vectors = teachers.word_vectors("syntax")
    usual: dict[str, int] = {}
    # A word's spelling in lower case wins, or else its commonest one.
    for place, word in sorted(enumerate(words), key=lambda item: not item[1].islower()):
        usual.setdefault(word.lower(), place)
    points = _on_sphere(vectors[list(usual.values())])
    components = np.linalg.eigh(points.T @ points)[1][:, -_COMPONENTS:]
    found = clusters(points @ components, count, seed)
    return {word: chr(FIRST_CLUSTER_LETTER + number) for word, number in zip(usual, found)}


def _on_sphere(vectors: np.ndarray) -> np.ndarray:
    points = vectors - vectors.mean(0)
    return points / np.linalg.norm(points, axis=1, keepdims=True)
