"""Columns that share their values, and the columns that are derived from whole sentences."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nltk_mbsp._native.core.interning import intern_column
from nltk_mbsp._native.stages.nearest_verbs import find_nearest_verbs
from nltk_mbsp._native.stages.sentence_case import classify_sentence_cases
from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.learn.feature_templates import Layout, Templates

# Few letters of several widths, so that strings repeat and share their sampled bytes.
WORDS = st.lists(st.text("aA\0é\u0100\U00010000", max_size=9), max_size=60)


@given(WORDS)
def test_an_interned_column_reads_like_its_list(words):
    column = intern_column(words)
    assert (list(column), len(column), column[1::2]) == (words, len(words), words[1::2])
    assert list(column.with_values([w.lower() for w in column.values])) == [
        word.lower() for word in words
    ]


@given(WORDS)
def test_it_gives_the_same_features(words):
    templates = Templates(["word.lower[0]+word.shape[-1]", "word.suffix2[1]"], Layout(("word",)))
    plain, shared = (
        Cases.of_tokens(templates, [column], [len(words)], words).keys.tolist()
        for column in (words, intern_column(words))
    )
    assert plain == shared


def test_values_that_do_not_fit_the_ids_are_refused():
    with pytest.raises(ValueError, match="expected 2 values"):
        intern_column(["a", "b"]).with_values(["c"])


def test_landmarks_stay_inside_their_sentence():
    column = intern_column(["we", "ran", "home", "they", "sit"])
    before, after = find_nearest_verbs(column, [3, 5], {"ran": "VBD", "sit": "VBP"})
    assert (list(before), list(after)) == (["", "", "VBD", "", ""], ["VBD", "", "", "VBP", ""])


def test_each_sentence_has_a_case():
    styles = {
        "Ann visited Rome .": "",
        "ann visited rome .": "lower",
        "ANN VISITED ROME .": "upper",
        "Éva Flies to Rome": "title",
    }
    words = " ".join(styles).split()
    found = classify_sentence_cases(intern_column(words), [4, 8, 12, 16])
    assert list(found) == [style for style in styles.values() for _ in range(4)]
