import random
from dataclasses import replace

from nltk_mbsp import MemoryBasedTagger
from nltk_mbsp.lang.en.tagsets import UNIVERSAL
from nltk_mbsp.tag import FEATURES, LEARNER
from training.corpora.gold import gold, rows
from training.corpora.raw_text import model_labelled
from training.corpora.relative_clauses import with_relative_clauses
from training.corpora.short_sentences import Tagged, short_sentences
from training.lexicons.word_lists import inflection_classes

CORPORA = {"english": ["conll2000", "ewt", "gum", "masc"], "biomedical": ["craft", "gum"]}
MODEL_LABELLED = ["web", "dictionary", "books", "speeches"]
_LEARNERS = {
    "english": replace(LEARNER, steps=4000, least_count=5, purity=0.96),
    "biomedical": replace(LEARNER, steps=1500),
}
_AUXILIARIES = {"is", "are", "has", "have", "does", "do"}
_IN_HEADLINES = {"DT", "JJ", "NN", "NNS", "NNP", "CD", "IN", "TO", "CC", "RP", "RB"}
_IN_HEADLINES |= {"VB", "VBZ", "VBP", "VBG", "VBN"}
_MORE_FEATURES = (
    "inflections[0]",
    "inflections[0]+verb_before[0]+verb_after[0]+ambitag[-1]",
    "word.shape.prefix2[-2]+word.shape.prefix2[-1]+word.shape.prefix2[0]+word.shape.prefix2[1]",
    "inflections[0]+word.shape[-1]+ambitag[1]",
    "sentence_case[0]+word.shape.prefix2[0]+inflections[0]",
    "sentence_case[0]+word.shape.prefix1[0]+caseless_ambitag[0]",
)


def build(model: str, keep=lambda sentences: sentences) -> MemoryBasedTagger:
    """``keep`` picks the sentences to use from each corpus."""
    sentences = [sentence for name in CORPORA[model] for sentence in keep(_tagged(name))]
    if model == "english":
        sentences = _with_more(sentences, keep)
    return MemoryBasedTagger(
        [s for s in sentences if all(tag in UNIVERSAL for _, tag in s)],
        features=FEATURES + _MORE_FEATURES,
        word_classes={"inflections": inflection_classes()},
        learner=_LEARNERS[model],
    )


def _tagged(corpus: str) -> list[Tagged]:
    # Some users split words at hyphens, as EWT does.
    given = rows(gold(corpus, join_every=2 if corpus == "ewt" else None), "words", "tags")
    if corpus != "conll2000":
        return given
    # Its tags are an old tagger's. Only on names, such as *the Treasury*, are they the better.
    return [
        [
            (word, old if place and old.startswith("NNP") and new != "NNPS" else new)
            for place, ((word, old), (_, new, _)) in enumerate(zip(*both))
        ]
        for both in zip(given, model_labelled(corpus))
    ]


def _with_more(sentences: list[Tagged], keep) -> list[Tagged]:
    short = keep(short_sentences(sentences))
    for corpus in map(gold, ["ewt", "gum", "masc"]):
        some = keep([corpus.slice_sentences(i, i + 1) for i in range(len(corpus.ends))])
        short += [list(zip(one.words, one.tags)) for one in with_relative_clauses(some)]
    raw = [[token[:2] for token in s] for name in MODEL_LABELLED for s in model_labelled(name)]
    sentences = sentences + raw
    short += _headlines(raw)
    random.Random(0).shuffle(short)
    # Spread over all folds, since an example is described by the folds that it is not in.
    for number, sentence in enumerate(short):
        sentences.insert(number * len(sentences) // len(short), sentence)
    return [_recased(sentence, number) for number, sentence in enumerate(sentences)]


def _headlines(sentences: list[Tagged]) -> list[Tagged]:
    """Short statements in the present tense, without articles or a stop, and with capitals."""
    found = []
    for sentence in sentences:
        tags = [tag for _, tag in sentence]
        verbs = [word.lower() for word, tag in sentence if tag in ("VBZ", "VBP")]
        plain = set(tags[:-1]) <= _IN_HEADLINES and tags[-1] == "."
        if plain and 4 < len(tags) < 12 and verbs and _AUXILIARIES.isdisjoint(verbs):
            words = [pair for pair in sentence[:-1] if pair[0].lower() not in ("the", "a", "an")]
            found.append([(w if t in ("IN", "TO", "CC") else w.title(), t) for w, t in words])
    return found


def _recased(sentence: Tagged, number: int) -> Tagged:
    """One sentence in fifty in capitals, and one in lower case, as in headlines and chat."""
    recase = {0: str.upper, 25: str.lower}.get(number % 50, str)
    return [(recase(word), tag) for word, tag in sentence]
