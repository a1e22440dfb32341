"""Triples from a CoNLL-U file's gold dependencies, and how many of a text's triples are among them.

This shares no rule with the triples that it scores. The enhanced graph supplies the arguments that
coordination, relative clauses and control leave unsaid.
"""

from collections import defaultdict
from itertools import product

from nltk_mbsp.text.treebank.conllu_reader import read_dependencies


def gold_triples(path):
    """Each sentence's words, and the indices of each subject, verb and object in it."""
    return [([t.word for t in s], set(_triples(s))) for s in read_dependencies(path, "utf-8")]


def _triples(tokens):
    arguments = defaultdict(lambda: defaultdict(set))
    for token in tokens:
        for head, label in token.enhanced:
            if token.category in ("VERB", "AUX") and not label.startswith("nsubj"):
                continue
            arguments[head][label.removesuffix(":xsubj")].add(token.index)
    for head, by_label in arguments.items():
        token = tokens[head]
        if by_label["nsubj:pass"]:
            yield from product(
                by_label["obl:agent"], [head], by_label["obj"] or by_label["nsubj:pass"]
            )
        elif by_label["obl:agent"] and token.relation == "acl":
            yield from product(by_label["obl:agent"], [head], [token.head.index])
        elif token.category == "VERB":
            yield from product(by_label["nsubj"], [head], by_label["obj"] or by_label["iobj"])


def compare(text, gold):
    """Lists of the right, wrong and missed triples, of those with a subject and a true object.

    A triple is right if its verb is the gold one, and each phrase holds the gold head word, not
    counting the phrase's PNPs. Each gold triple counts once.
    """
    right, wrong, missed = [], [], []
    for sentence, (words, triples) in zip(text, gold, strict=True):
        left = sorted(triples)
        for triple in sentence.triples():
            if triple.subject and triple.object and not triple.copular:
                same = next((found for found in left if _agrees(triple, *found)), None)
                (right if same else wrong).append(triple)
                left = [found for found in left if found != same]
        missed += [(sentence, [words[i] for i in found]) for found in left]
    return right, wrong, missed


def _agrees(triple, subject, verb, target):
    pairs = ((triple.subject, subject), (triple.object, target))
    return triple.verb.head.start == verb and all(x.start <= i <= x.head.start for x, i in pairs)


def precision_and_recall(text, gold):
    right, wrong, missed = map(len, compare(text, gold))
    return 100 * right / (right + wrong), 100 * right / (right + missed)
