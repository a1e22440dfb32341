"""From Universal Dependencies to chunks, roles and anchors.

Dependencies mark subjects, objects and predicates, and few of the other roles.
"""

import warnings
from collections.abc import Iterator
from itertools import accumulate, chain

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.text.text import Text
from nltk_mbsp.text.treebank.conllu_reader import (
    Token,
    describe_missing_syntax,
    read_dependencies,
    top_down,
)
from nltk_mbsp.text.treebank.gold_annotation import (
    Annotation,
    Owner,
    annotated_columns,
    chunk_labels,
)
from nltk_mbsp.utils.text_input import StrPath

_TYPES = dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"), "NP")
_TYPES |= {"VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "INTJ": "INTJ"}
DEPENDENCY_ROLES = {"nsubj": "SBJ", "obj": "OBJ", "iobj": "OBJ"}
_BEFORE_A_NOUN = {"det", "amod", "nummod", "compound"}


def read_conllu(path: StrPath, encoding: str | None = None) -> Text:
    """Read gold sentences from a CoNLL-U file, which may be gzipped.

    A lemma or tag of ``_`` is missing, and is None. Chunks, roles and anchors are derived only
    if every word has a HEAD, a DEPREL and a UPOS.

    Parameters
    ----------
    path : str or path-like
        The file, or ``-`` for standard input.
    encoding : str, optional
        The file's encoding, if it is not UTF-8.
    """
    return Text.from_columns(conllu_columns(path, encoding))


def conllu_columns(path: StrPath, encoding: str | None = None) -> Columns:
    """A CoNLL-U file's words, tags (XPOS, or else UPOS), lemmas, chunks, relations and PNPs."""
    sentences = list(read_dependencies(path, encoding))
    problem = describe_missing_syntax(sentences)
    if problem and any(token.has_head_value for tokens in sentences for token in tokens):
        warnings.warn(
            f"{path}, {problem}, so no chunks, roles or anchors are derived", stacklevel=3
        )
    return dependency_columns(sentences, derive_syntax=not problem)


def dependency_columns(sentences: list[list[Token]], *, derive_syntax: bool) -> Columns:
    """Return one batch. A column without any value is None."""
    if derive_syntax:
        columns = annotated_columns(map(dependency_annotation, sentences))
    else:
        tokens = list(chain.from_iterable(sentences))
        columns = Columns([token.word for token in tokens], list(accumulate(map(len, sentences))))
        columns.tags = [token.tag for token in tokens]
        columns.lemmas = [token.lemma for token in tokens]
    if columns.tags and not any(columns.tags):
        columns.tags = None
    if set(columns.lemmas or ()) <= {"", "_"}:
        columns.lemmas = None
    return columns


def dependency_annotation(tokens: list[Token]) -> Annotation:
    words, tags = [token.word for token in tokens], [token.tag for token in tokens]
    lemmas = [token.lemma for token in tokens]
    sentence = Annotation(words, tags, chunk_labels(_owners(tokens), tags), lemmas=lemmas)
    # The enhanced graph gives a relative pronoun's role to its noun too. One of them is enough.
    spoken = {i for token in tokens for i, label in token.enhanced if label == "ref"}
    for token in tokens:
        for verb, role in _roles(token, tokens, token.index in spoken):
            marks = [mark.index for mark in _prepositions(token) if role not in ("SBJ", "OBJ")]
            sentence.roles.append(([*marks, token.index][0], verb.index, role))
        for preposition in _prepositions(token):
            if host := _host(token):
                sentence.anchors[preposition.index] = host.index
    return sentence


def _owners(tokens: list[Token]) -> list[Owner]:
    owners: list[Owner] = [None] * len(tokens)
    joined: set[Token] = set()  # the words that are modifiers inside a noun's chunk
    for token in top_down(tokens):
        head = token.head
        above = owners[head.index] if head else None
        if head and above and _joins(token, head, above[0], head in joined):
            owners[token.index] = above
            if above[0] == "NP" and (token.index < head.index or head in joined):
                joined.add(token)
        else:
            owners[token.index] = _own_chunk(token, owners)
    # An adverb or a comma between two words of one chunk is part of that chunk.
    last = 0
    for i, token in enumerate(tokens):
        owner = owners[i]
        verbal = owners[last] is not None and (owners[last] or "  ")[0] == "VP"
        if owner is None or (verbal and token.relation == "advmod"):
            continue
        if owner == owners[last] and (not verbal or all(t.tag != "," for t in tokens[last:i])):
            owners[last:i] = [owner] * (i - last)
        last = i
    return owners


def _joins(token: Token, head: Token, kind: str, in_modifier: bool) -> bool:
    relation, before = token.relation, token.index < head.index
    if relation in ("fixed", "flat", "goeswith"):
        return True
    if kind == "VP":
        if relation == "xcomp":
            return _verb(token).category in ("VERB", "AUX") and not token.having("cop")
        return before and (relation in ("aux", "compound") or token.tag == "TO")
    if _prepositions(token) or token.having("cop") or relation in ("case", "punct"):
        return False
    if kind != "NP":
        return before and relation in ("advmod", "compound") and not _negates(token, head)
    if in_modifier:
        return relation in _BEFORE_A_NOUN | {"advmod", "conj", "cc", "obl", "nmod"}
    if not before:
        return relation == "nummod" or (relation == "compound" and token.label != "compound:prt")
    if token.label in ("nmod:poss", "nmod:desc"):
        return not token.having("case")
    return relation in _BEFORE_A_NOUN


def _negates(token: Token, head: Token) -> bool:
    """Whether an adverb belongs to the clause of a predicate rather than to the predicate."""
    copulas = head.having("cop")
    return bool(copulas) and (token.category == "PART" or token.index < copulas[0].index)


def _own_chunk(token: Token, owners: list[Owner]) -> Owner:
    head, relation = token.head, token.relation
    if token.label == "compound:prt":
        return "PRT", token.index
    if head and relation == "case":
        if token.index > head.index and head.label == "nmod:poss" and head.head:
            return owners[head.head.index]
        return ("PP", token.index) if token.tag != "POS" else None
    if head and (relation in ("cop", "aux") or (relation == "mark" and token.tag == "TO")):
        governor = head.head if head.relation == "xcomp" else None
        above = owners[governor.index] if governor else None
        return above if above and above[0] == "VP" else ("VP", -1 - head.index)
    if head and relation == "mark" and token.category != "ADV":
        return ("PP" if token in _prepositions(head) else "SBAR"), token.index
    kind = _TYPES.get(token.category)
    if kind in ("ADJP", "ADVP") and (relation in DEPENDENCY_ROLES or token.having("det")):
        kind = "NP"
    return (kind, token.index) if kind and relation not in ("cc", "punct") else None


def _prepositions(token: Token) -> list[Token]:
    gerund = token.tag == "VBG" and not token.having("nsubj", "aux")
    return [
        mark
        for mark in token.having("case", "mark" if gerund else "case")
        if mark.tag != "POS" and mark.category not in ("PART", "ADV") and mark.index < token.index
    ]


def _verb(predicate: Token) -> Token:
    """The word that heads a predicate's verb chunk."""
    if predicate.category == "VERB":
        # In "Attached is a list", the subject is next to the auxiliary.
        return next((t for t in predicate.having("aux") if t.index > predicate.index), predicate)
    # In "The truth is that I can", the copula is that of an outer clause.
    return predicate if predicate.category == "AUX" else [predicate, *predicate.having("cop")][-1]


def _roles(token: Token, tokens: list[Token], spoken: bool) -> Iterator[tuple[Token, str]]:
    """Each verb to which a word has a role, with the role."""
    head = token.head
    if token.having("cop"):
        yield _verb(token), "PRD"
    edges = [(head, token.label)] if head else []
    edges += [
        (tokens[i], label)
        for i, label in token.enhanced
        if not spoken or i < token.index or tokens[i] is head
    ]
    if head and head.head and token.relation == "conj" and not token.enhanced:
        edges.append((head.head, head.label))
    for governor, label in edges:
        relation = label.partition(":")[0]
        if label == "nsubj:outer":  # the idea is that it works
            yield [*governor.having("cop"), governor][0], "SBJ"
        elif relation in DEPENDENCY_ROLES:
            yield _verb(governor), DEPENDENCY_ROLES[relation]
        elif label == "obl:tmod":
            yield _verb(governor), "TMP"
        elif relation == "xcomp" and _verb(token).category not in ("VERB", "AUX"):
            yield _verb(governor), "PRD"


def _host(noun: Token) -> Token | None:
    """What the prepositional phrase around this noun modifies."""
    while noun.relation == "conj" and noun.head and not noun.having("cop"):
        noun = noun.head
    if noun.having("cop"):
        return _verb(noun)
    head = noun.head
    if head is None or noun.relation in ("nmod", "acl"):
        return head
    return head if head.category == "ADJ" and head.index < noun.index else _verb(head)
