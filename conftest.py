import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import nltk
import pytest
from hypothesis import HealthCheck, settings

SHARED = (Path(__file__).parents[1] / "shared").resolve()

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def missing(reason):
    """CI installs everything, so there an absent corpus or peer is a failure."""
    (pytest.fail if os.environ.get("NLTK_MBSP_NO_SKIPS") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    """shared("corpora/ewt/dev.conllu.gz") gives that file's path, or skips."""

    def find(name):
        if not (SHARED / name).exists():
            missing(f"../shared/{name} is absent")
        return SHARED / name

    return find


@pytest.fixture(scope="session")
def nltk_data():
    """nltk_data("corpora/conll2000") skips unless NLTK has that package."""

    def require(name):
        try:
            nltk.data.find(f"{name}/")
        except LookupError:
            missing(f"NLTK data {name} is absent")

    return require


@pytest.fixture(scope="session")
def program():
    """program("timbl") gives that program's path, or skips."""
    return lambda name: shutil.which(name) or missing(f"the program {name} is not installed")


@pytest.fixture(scope="session")
def conll(nltk_data):
    """CoNLL-2000 as (word, tag, IOB) sentences, and its test set as trees and as tagged words."""
    nltk_data("corpora/conll2000")
    train, test = (list(nltk.corpus.conll2000.iob_sents(f"{x}.txt")) for x in ("train", "test"))
    trees = [nltk.conlltags2tree(sentence) for sentence in test]
    return SimpleNamespace(train=train, test=test, trees=trees, tagged=[t.leaves() for t in trees])


@pytest.fixture(autouse=True)
def corpora_of_the_manual(request):
    corpus_by_page = {"other-languages.md": "conll2002", "tutorial.md": "conll2000"}
    if corpus := corpus_by_page.get(request.node.path.name):
        request.getfixturevalue("nltk_data")(f"corpora/{corpus}")
