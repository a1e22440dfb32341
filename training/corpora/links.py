"""Gold roles and anchors, moved onto the tags and chunks that the earlier stages give."""

from collections import defaultdict

from nltk_mbsp import schemes
from nltk_mbsp.text import Columns, Text
from nltk_mbsp.text.treebank.gold_annotation import Annotation, annotated_columns
from nltk_mbsp.utils.parallel import spans_of
from training.corpora.gold import gold
from training.corpora.jackknife import predicted


def linked(name: str, split: str = "train", model: str = "english") -> Columns:
    return moved(gold(name, split), predicted(name, split, model))


def moved(source: Columns, target: Columns) -> Columns:
    """The links of ``source`` between the chunks of ``target``, which has the same words."""
    stops = {start: stop for start, stop, _ in schemes.spans(source.chunks)}
    batch = Annotation(source.words, target.tags, target.chunks)
    for argument, verb, role in source.relations:
        verbs = [i for i in range(verb, stops[verb]) if source.tags[i][:1] == "V"] or [verb]
        # If "wants to leave" is split, both parts keep the subject and the last has the rest.
        batch.roles += [(stops[argument] - 1, v, role) for v in verbs[0 if role == "SBJ" else -1 :]]
    batch.anchors = {start: stops[anchor] - 1 for start, _, anchor in source.pnps if anchor >= 0}
    return annotated_columns(_sentences(batch, source.ends))


def _sentences(batch: Annotation, ends: list[int]):
    roles = defaultdict(list)
    for role in batch.roles:
        roles[role[0]].append(role)
    for a, b in spans_of(ends):
        yield Annotation(
            batch.words[a:b],
            batch.tags[a:b],
            batch.chunks[a:b],
            [(head - a, verb - a, role) for i in range(a, b) for head, verb, role in roles[i]],
            {i - a: batch.anchors[i] - a for i in range(a, b) if i in batch.anchors},
        )


def sentences(columns: Columns, every: int = 1) -> list:
    return Text.from_columns(columns)[::every]
