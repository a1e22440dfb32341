"""Commands and bare clauses, put together from the verbs and arguments of dependency trees.

Running text has few of them, so a tagger would read *Book a room*, *The plan works* and *Dogs chase
birds* as nouns.
"""

import random
from collections import Counter, defaultdict
from functools import cache

from nltk_mbsp.text.treebank.conllu_reader import read_dependencies
from training.corpora.gold import CORPORA
from training.lexicons.word_lists import inflection_classes

Tagged = list[tuple[str, str]]

_LONGEST_PHRASE = 4
_PLAIN_TAGS = {"DT", "PRP$", "JJ", "NN", "NNS", "PRP"}
_MOST_OF_A_KIND = 3  # for one verb


def short_sentences(tagged: list[Tagged]) -> list[Tagged]:
    """Sentences around verbs that ``tagged`` has at least as often as nouns."""
    counts = Counter((word.lower(), tag) for sentence in tagged for word, tag in sentence)

    def nounlike(word: str, tag: str, rival: str) -> bool:
        allowed = inflection_classes().get(word, "").split()
        return {tag, rival} <= set(allowed) and counts[word, tag] <= counts[word, rival]

    subjects, objects, places = _arguments()
    plurals = [p[-1] for some in subjects.values() for p in some if p[-1][1] == "NNS"]
    # Many names are also rare nouns, as Anna is. With no article before it, such a word is a name.
    seen = {word for word, _ in counts}
    names = [
        (word, "NNP")
        for word, tags in inflection_classes().items()
        if len(word) <= 6
        and word not in seen
        and set(tags.split()) <= {"NN", "NNS", "NNP"}
        and not word.endswith("s")
    ]
    # A rare plural there is no name, though.
    plurals += [
        (word, "NNS")
        for word, tags in inflection_classes().items()
        if len(word) <= 6 and word not in seen and tags == "NNS" and word.endswith("s")
    ]
    random.Random(0).shuffle(names)
    random.Random(0).shuffle(plurals)
    made: list[Tagged] = []
    for verb in sorted({*subjects, *objects}):
        if nounlike(third := _third_person(verb), "VBZ", "NNS"):
            singular = [p for p in subjects[verb] if p[-1][1] == "NN" != p[0][1]]
            made += [[*phrase, (third, "VBZ")] for phrase in singular[:_MOST_OF_A_KIND]]
            nouns = [p[-1:] for p in objects[verb] if p[-1][1] in ("NN", "NNS")]
            made += [[names.pop(), (third, "VBZ"), *rest] for rest in nouns[:1]]
            made += [[names.pop(), (third, "VBZ"), *rest] for rest in places[verb][::8][:8]]
        if nounlike(verb, "VB", "NN"):
            definite = [p for p in objects[verb] if p[0][1] in ("DT", "PRP$", "PRP")]
            commands = [[(verb, "VB"), *phrase] for phrase in definite[:_MOST_OF_A_KIND]]
            if len(commands) > 1:
                commands[:2] = [[*commands[0], ("and", "CC"), *commands[1]]]
            made += commands
            bare = [p[-1] for p in objects[verb] if p[-1][1] == "NNS"][:_MOST_OF_A_KIND]
            made += [[plurals.pop(), (verb, "VBP"), noun] for noun in bare]
        elif counts[verb, "VBP"] >= 3:
            made += [[plurals.pop(), (verb, "VBP"), *phrase] for phrase in objects[verb][:2]]
    return [[(first.capitalize(), tag), *rest, (".", ".")] for (first, tag), *rest in made]


@cache
def _arguments() -> tuple[dict[str, list[Tagged]], ...]:
    """The short subjects, objects and prepositional phrases of each verb's lemma."""
    found = {label: defaultdict(list) for label in ("nsubj", "obj", "obl")}
    for corpus in ("ewt", "gum"):
        for tokens in read_dependencies(CORPORA / corpus / "train.conllu.gz", "utf-8"):
            for token in tokens:
                if token.label in found and token.head and token.head.tag.startswith("VB"):
                    start = token.index
                    while start and tokens[start - 1].head is token:
                        start -= 1
                    phrase = [(t.word, t.tag) for t in tokens[start : token.index + 1]]
                    tags = [tag for _, tag in phrase]
                    if token.label == "obl":
                        plain = tags[0] == "IN" and set(tags[1:]) <= {*_PLAIN_TAGS, "NNP"}
                    else:
                        plain = set(tags) <= _PLAIN_TAGS
                    if plain and len(phrase) <= _LONGEST_PHRASE:
                        found[token.label][token.head.lemma.lower()].append(phrase)
    return tuple(found.values())


def _third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh")) else "s")
