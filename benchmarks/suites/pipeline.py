"""The whole parse, from raw text to slash strings, beside NLTK's chain and spaCy.

SPACY_PYTHON names a Python that has spaCy and en_core_web_sm; without it, spaCy is left out.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import nltk
from nltk.corpus import gutenberg

from benchmarks.data import novel_text
from benchmarks.harness import Row, in_turns, timed
from nltk_mbsp import ShallowParser, sent_tokenize, word_tokenize
from nltk_mbsp.text.formats import FORMATS

_SPACY = """
import sys, time, spacy
nlp, paragraphs = spacy.load("en_core_web_sm", exclude=["ner"]), sys.stdin.read().split("\\n\\n")
start = time.perf_counter()
docs = nlp.pipe(paragraphs)
lines = [" ".join(f"{t.text}/{t.tag_}/{t.dep_}/{t.lemma_}" for t in doc) for doc in docs]
print(time.perf_counter() - start)
"""
_GRAMMAR = r"""
NP: {<DT|PRP\$>?<JJ.*>*<NN.*|PRP>+}
VP: {<MD>?<VB.*>+}
PP: {<IN|TO>}
"""
# No model was trained on these.
_LONG_BOOKS = [
    *(f"austen-{name}.txt" for name in ("persuasion", "sense")),
    *(f"chesterton-{name}.txt" for name in ("ball", "brown")),
    *("melville-moby_dick.txt", "milton-paradise.txt", "whitman-leaves.txt"),
    *(f"shakespeare-{name}.txt" for name in ("caesar", "hamlet", "macbeth")),
]
_WORDNET_TAGS = {"N": "n", "V": "v", "J": "a", "R": "r"}


def run():
    text, one, two = novel_text(600_000), ShallowParser(threads=1), ShallowParser(threads=2)
    size = len(word_tokenize(text))

    short = [s for s in sent_tokenize(text) if len(s) < 70]
    tokens = len(word_tokenize("\n\n".join(short)))
    words = [word for word in word_tokenize(text) if word not in ".?!"][:100_000]
    long = [words[start : start + 5000] for start in range(0, len(words), 5000)]
    jobs = [
        lambda: one.analyze(text).to_string(),
        lambda: two.analyze(text).to_string(),
        lambda: [one.analyze(sentence).to_string() for sentence in short],
        lambda: one.analyze_sents(long).to_string(),
    ]
    ours, both, singly, slow = in_turns(jobs, 8)
    chain = timed(_nltk_chain(), lambda: text, 2).seconds
    yield Row("one thread", "NLTK's chain", size, ours, chain)
    if spacy := os.environ.get("SPACY_PYTHON"):
        single = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        theirs = subprocess.check_output([spacy, "-c", _SPACY], input=text, text=True, env=single)
        yield Row("one thread", "spaCy", size, ours, float(theirs))
    yield Row("two threads", "one thread", size, both, ours)
    yield Row("one short sentence a call", "a batch", tokens, singly, ours * tokens / size)
    yield Row("5,000-token sentences", "ordinary text", len(words), slow, ours * len(words) / size)

    yield from _objects(one, text, size, ours)
    yield from _a_million_tokens(one, chain_rate=size / chain)


def _objects(parser, text, size, parsing):
    for job, build in {
        "every word and chunk object": lambda sentence: sentence.chunks,
        "every chunk_tree": lambda sentence: sentence.chunk_tree(),
        "every nltk_tree": lambda sentence: sentence.nltk_tree(),
    }.items():
        spent = timed(lambda parsed, f=build: list(map(f, parsed)), lambda: parser.analyze(text))
        yield Row(job, "the parse", size, spent.seconds, parsing)


def _a_million_tokens(parser, chain_rate):
    """Text that never repeats, so that no cache can help."""
    # One book ends in a control character, which XML cannot hold.
    text = "\n\n".join(map(gutenberg.raw, _LONG_BOOKS)).replace("\x1a", "")
    size = len(word_tokenize(text))
    batch = timed(lambda _: parser.analyze(text).to_string(), rounds=2).seconds
    yield Row(
        f"{size:,} tokens in one call",
        "NLTK's chain, at its rate above",
        size,
        batch,
        size / chain_rate,
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "novels.txt")
        path.write_text(text, "utf-8")
        command = [sys.executable, "-m", "nltk_mbsp", "parse", "--threads=1", path, "--format"]
        jobs = [
            partial(subprocess.run, [*command, name], stdout=subprocess.DEVNULL, check=True)
            for name in FORMATS
        ]
        for name, seconds in zip(FORMATS, in_turns(jobs, 2)):
            job = f"the command on them, with start-up, as {name}"
            yield Row(job, "one call, as slash", size, seconds, batch)


def _nltk_chain():
    tagger, chunker = nltk.PerceptronTagger(), nltk.RegexpParser(_GRAMMAR)
    lemmatize = nltk.WordNetLemmatizer().lemmatize
    lemmatize("owls")

    def line(sentence):
        tagged = tagger.tag(nltk.word_tokenize(sentence, preserve_line=True))
        return " ".join(
            f"{word}/{tag}/{label}/{lemmatize(word.lower(), _WORDNET_TAGS.get(tag[0], 'n'))}"
            for word, tag, label in nltk.tree2conlltags(chunker.parse(tagged))
        )

    return lambda text: "\n".join(map(line, nltk.sent_tokenize(text)))
