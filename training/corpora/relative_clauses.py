"""Sentences whose subject has a relative clause, put together from two short ones by rule.

The treebanks have so few that in *the dog that chased the cat ran* the cat would be the runner.
"""

import random
from collections import defaultdict
from collections.abc import Iterator

from nltk_mbsp import schemes
from nltk_mbsp.text import Columns

_LONGEST_HOST = 14  # words
_LONGEST_CLAUSE = 5
_AGREEING = {"NN": ("VBD", "VBZ"), "NNS": ("VBD", "VBP")}
_PRONOUNS = (("who", "WP"), ("that", "WDT"), ("which", "WDT"))

Token = tuple[str, str, str]


def with_relative_clauses(sentences: list[Columns]) -> list[Columns]:
    """Each of ``sentences``, and of the results, is a batch of one sentence with its roles."""
    rng, made, clauses = random.Random(0), [], defaultdict(list)
    for one in sentences:
        for clause in _verbs_with_objects(one):
            clauses[clause[0][1]].append(clause)
    for one in sentences:
        chunks = schemes.spans(one.chunks)
        if len(one.words) > _LONGEST_HOST or len(chunks) < 2:
            continue
        (subject, cut, _), (verb, _, _) = chunks[:2]
        tenses = _AGREEING.get(one.tags[cut - 1], ())
        if verb == cut and one.tags[verb] in tenses and (subject, verb, "SBJ") in one.relations:
            clause = [(*rng.choice(_PRONOUNS), "B-NP"), *rng.choice(clauses[one.tags[verb]])]
            made.append(_inserted(one, cut, clause))
    return made


def _tokens(one: Columns) -> list[Token]:
    return list(zip(one.words, one.tags, one.chunks))


def _verbs_with_objects(one: Columns) -> Iterator[list[Token]]:
    stops = {start: stop for start, stop, kind in schemes.spans(one.chunks) if kind == "NP"}
    for argument, verb, role in one.relations:
        if role == "OBJ" and argument == verb + 1 and argument in stops:
            clause = _tokens(one)[verb : stops[argument]]
            if len(clause) <= _LONGEST_CLAUSE and clause[-1][1] in _AGREEING:
                yield clause


def _inserted(one: Columns, cut: int, clause: list[Token]) -> Columns:
    tokens = _tokens(one)
    tokens[cut:cut] = clause
    words, tags, chunks = map(list, zip(*tokens))
    relations = [(cut, cut + 1, "SBJ"), (cut + 2, cut + 1, "OBJ")]
    relations += [
        (a + len(clause) * (a >= cut), verb + len(clause) * (verb >= cut), role)
        for a, verb, role in one.relations
    ]
    return Columns(words, [len(words)], tags=tags, chunks=chunks, relations=relations)
