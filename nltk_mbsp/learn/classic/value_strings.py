"""The strings of values, for the metrics that look inside them."""

import math
import re
from collections.abc import Sequence

import numpy as np

from nltk_mbsp._native.learn.classic.value_distances import ValueStrings

_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)


def spellings_of(strings: Sequence[str]) -> ValueStrings:
    encoded = list(map(_bytes_of, strings))
    return ValueStrings(
        np.frombuffer(b"".join(encoded), np.uint8),
        np.cumsum([0, *map(len, encoded)], dtype=np.int64),
        np.array(list(map(number_of, strings)), float),
    )


def no_spellings(n_values: int) -> ValueStrings:
    starts = np.zeros(n_values + 1, np.int64)
    return ValueStrings(np.zeros(0, np.uint8), starts, np.broadcast_to(math.nan, n_values).copy())


def number_of(string: str) -> float:
    number = float(string) if _NUMBER.fullmatch(string) else math.nan
    return number if math.isfinite(number) else math.nan


def _bytes_of(string: str) -> bytes:
    try:
        return string.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return string.encode("utf-8", "surrogatepass")
