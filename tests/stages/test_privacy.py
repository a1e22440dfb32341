"""What a saved or pickled model holds."""

import pickle
import random
from itertools import pairwise

import nltk
import pytest

from nltk_mbsp import MBTTagger, MemoryBasedChunker, MemoryBasedTagger, pos_tag
from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp.learn import IB1, IGTree, LearnedMetric
from nltk_mbsp.learn.serialization import Saved

WORDS = [f"w{number}" for number in random.Random(0).sample(range(1000, 9999), 400)]
TRAIN = [[(word, "AB"[int(word[-1]) % 2]) for word in WORDS[i : i + 10]] for i in range(0, 400, 10)]


def measure_order(sequence, items=WORDS):
    """Return the fraction of adjacent items of ``sequence`` that are adjacent in the text."""
    positions = {item: index for index, item in enumerate(items)}
    indices = [positions[item] for item in sequence if item in positions]
    return sum(0 < b - a <= 2 for a, b in pairwise(indices)) / max(len(indices), 50)


@pytest.mark.parametrize(
    "learner", [LearnedMetric(), IB1(), IGTree()], ids=lambda x: type(x).__name__
)
@pytest.mark.parametrize("stage_class", [MemoryBasedTagger, MBTTagger])
def test_saved_and_pickled_models_hold_no_word_order(stage_class, learner, tmp_path):
    argument = "unknown_learner" if stage_class is MBTTagger else "learner"
    tagger = stage_class(TRAIN, **{argument: learner})
    tagger.save(tmp_path / "model")
    in_pickle = Saved({}).with_parts(trained=tagger.__getstate__()["_trained"])
    for saved in Saved.read(tmp_path / "model"), in_pickle:
        assert not any("places" in name for name in saved.arrays)
        sources = saved.part("trained").part("sources")
        strings = sources.strings("strings")
        assert measure_order(strings) < 0.1
        assert measure_order(strings[i] for i in sources.arrays["words"]) < 0.1
        for array in saved.arrays.values():
            assert measure_order(array.ravel().tolist(), hash_strings(WORDS).tolist()) < 0.1
    for copy in stage_class.load(tmp_path / "model"), pickle.loads(pickle.dumps(tagger)):
        assert copy.tag(WORDS[::3]) == tagger.tag(WORDS[::3])


def test_provenance_is_saved_on_request(tmp_path):
    MemoryBasedTagger(TRAIN).save(tmp_path / "model", include_provenance=True)
    neighbours = MemoryBasedTagger.load(tmp_path / "model").explain(WORDS[:10], 3).neighbours
    assert neighbours and all(TRAIN[n.sentence][n.index] == (n.word, n.tag) for n in neighbours)


def test_indexed_model_gives_the_same_votes_after_saving(conll, tmp_path):
    chunker = MemoryBasedChunker(conll.train[:1000])
    chunker.save(tmp_path / "model")
    copy = MemoryBasedChunker.load(tmp_path / "model")
    assert all(copy.confidences(s) == chunker.confidences(s) for s in conll.tagged[:200])


def test_cutoff_is_saved_and_load_asks_for_the_backoff(tmp_path):
    backoff, words = nltk.DefaultTagger("BACKOFF"), ["unseen", "w77", "x"]
    tagger = MemoryBasedTagger(TRAIN, backoff=backoff, cutoff_prob=0.999)
    tagger.save(tmp_path / "model")
    with pytest.raises(ValueError, match="pass backoff="):
        MemoryBasedTagger.load(tmp_path / "model")
    assert "BACKOFF" in dict(tagger.tag(words)).values()
    assert MemoryBasedTagger.load(tmp_path / "model", backoff=backoff).tag(words) == tagger.tag(
        words
    )


def test_explain_shows_a_cluster_as_a_number_and_sample_words():
    explanation = MemoryBasedChunker().explain(pos_tag(["The", "old", "house", "fell"]), 2)
    values = [f.value for f in explanation.features if f.name.startswith("word_cluster")]
    assert len(values) == 3
    assert all(value.isascii() and value[0] == "#" and value.count(",") >= 2 for value in values)
