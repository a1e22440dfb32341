from dataclasses import replace

from nltk_mbsp import MemoryBasedChunker, schemes
from training.corpora.gold import gold, rows
from training.corpora.raw_text import Labelled, model_labelled

CORPORA = {"english": ["conll2000", "masc"], "biomedical": ["craft"]}
# Each source, and the step between the sentences taken from it. More would cost accuracy on news.
MODEL_LABELLED = {"english": {"books": 3, "ewt": 3}, "biomedical": {}}
_LEARNER = replace(MemoryBasedChunker.LEARNER, least_count=2, steps=2500, purity=0.97)


def build(model: str, keep=lambda sentences: sentences) -> MemoryBasedChunker:
    """``keep`` picks the sentences to use from each corpus."""
    sentences = []
    for name in CORPORA[model]:
        sentences += keep(_chunked(name))
    for name, step in MODEL_LABELLED[model].items():
        sentences += filter(_has_its_verbs, keep(model_labelled(name))[::step])
    return MemoryBasedChunker(sentences, learner=_LEARNER)


def _chunked(corpus: str) -> list[Labelled]:
    """CoNLL-2000 tags the first word of *both A and B* as DT, and our tagger as CC. Both count."""
    given = rows(gold(corpus), "words", "tags", "chunks")
    if corpus != "conll2000":
        return given
    found = []
    for old, new in zip(given, model_labelled(corpus)):
        copy = [
            (w, "CC" if (t, n) == ("DT", "CC") else t, c) for (w, t, c), (_, n, _) in zip(old, new)
        ]
        found += [old] if copy == old else [old, copy]
    return found


def _has_its_verbs(sentence: Labelled) -> bool:
    """A VP without a verb shows that the teacher went wrong."""
    _, tags, chunks = zip(*sentence)
    return all(
        any(tag.startswith(("VB", "MD", "TO")) for tag in tags[start:stop])
        for start, stop, kind in schemes.spans(chunks)
        if kind == "VP"
    )
