"""What the MBSP manual's layer costs, on the text of CoNLL-2000."""

from collections.abc import Iterator

from nltk.corpus import conll2000
from nltk.tag import PerceptronTagger

from benchmarks.harness import Row, in_turns, timed
from nltk_mbsp import mbsp
from nltk_mbsp.pipeline.parser import ShallowParser


def run() -> Iterator[Row]:
    sentences = list(conll2000.sents("test.txt"))
    text, tokens = "\n".join(map(" ".join, sentences)), sum(map(len, sentences))
    mbsp.config.threading = False
    mbsp.start()
    parser = ShallowParser(threads=1)
    jobs = [lambda: mbsp.parse(text), lambda: parser.analyze(text).to_string()]
    yield Row("MBSP.parse", "ShallowParser, to slash strings", tokens, *in_turns(jobs, 20))

    tagging = timed(PerceptronTagger().tag_sents, lambda: sentences).seconds
    once = mbsp.parse("\n".join(map(" ".join, conll2000.sents())))
    parsed = mbsp.TokenString(f"{once}\n{once}", once.tags)  # over 500,000 tokens
    count = len(parsed.split(None))
    for job, split in {
        "MBSP.split": mbsp.split,
        "MBSP.split, and every chunk object": lambda s: [each.chunks for each in mbsp.split(s)],
    }.items():
        seconds = timed(split, lambda: parsed, rounds=2).seconds
        yield Row(job, "PerceptronTagger, tagging", count, seconds, tagging * count / tokens)
