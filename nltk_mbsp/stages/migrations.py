"""Migrations that are applied to a saved model when it is loaded."""

import re
from collections.abc import Collection

from nltk_mbsp.learn.serialization import Saved


def rename_clashing_word_lists(saved: Saved, columns: Collection[str]) -> Saved:
    """Rename each word list, in the features too, whose name one of ``columns`` took later.

    Version 0.1.0 could save a tagger with a word list named ``sentence_case``.
    """
    names, features = list(saved.part("classes").strings("names")), saved.strings("features")
    for index, name in enumerate(names):
        while names[index] in columns or names.count(names[index]) > 1:
            names[index] += "_"
        if names[index] != name:
            pattern = re.compile(rf"(?<![\w.]){re.escape(name)}(?=\s*[.\[])")
            features = [pattern.sub(names[index], feature) for feature in features]
    classes = saved.value("classes", dict) | {"names": names}
    return Saved(saved.header | {"features": features, "classes": classes}, saved.arrays)
