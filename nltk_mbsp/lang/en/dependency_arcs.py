"""A shallow dependency tree from one sentence's chunks, roles and anchors.

Content words are heads and the labels are those of Universal Dependencies. What the columns do
not say, such as how clauses relate, is guessed by the rules here.
"""

from nltk.parse import DependencyGraph

from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.dependency_rules import Clauses


def graph(columns: Columns) -> DependencyGraph:
    result = DependencyGraph()
    tags, lemmas = (
        token_fields.spell(columns, token_fields.POS),
        token_fields.spell(columns, token_fields.LEMMA),
    )
    heads, labels = arcs(columns)
    for token, word in enumerate(columns.words):
        tag, head = tags[token] or "_", heads[token] + 1
        label = labels[token] if head else "ROOT"
        node = result.nodes[token + 1]
        node.update(address=token + 1, word=word, lemma=lemmas[token] or "_", feats="_")
        node.update(ctag=tag, tag=tag, head=head, rel=label)
        result.nodes[head]["deps"][label].append(token + 1)
        if not head:
            result.root = node
    result.top_relation_label = "ROOT"
    return result


def arcs(columns: Columns) -> tuple[list[int], list[str]]:
    """Each word's head, as a token of the batch or -1 for a root, and its label."""
    heads: list[int] = []
    labels: list[str] = []
    for one in columns.split_sentences():
        tree, start = Clauses(one), len(heads)
        heads += [head + start if head >= 0 else -1 for head in tree.heads]
        labels += tree.labels
    return heads, labels
