"""A chunk report as one HTML page. The data is JSON, which html_report.js shows as text nodes."""

import json
from html import escape
from importlib.resources import files
from itertools import groupby
from typing import Any

from nltk_mbsp import schemes
from nltk_mbsp.scoring.alignment import words_of
from nltk_mbsp.scoring.chunks import ChunkReport
from nltk_mbsp.scoring.error_analysis import ChunkError

_SHOWN = 5


def page(report: ChunkReport, title: str, parser: Any) -> str:
    pairs, sentences = list(report.sentences()), []
    for number, group in groupby(report.errors, lambda error: error.sentence):
        leaves, gold, guessed = pairs[number]
        errors = [
            {"start": error.start, "stop": error.stop, "kind": error.kind, "types": error.types}
            | ({"why": _why(parser, leaves, error)} if hasattr(parser, "explain") else {})
            for error in group
        ]
        tags = [leaf[1] if isinstance(leaf, tuple | list) else "" for leaf in leaves]
        tokens = {"words": words_of(leaves), "tags": tags, "gold": gold, "guessed": guessed}
        sentences.append({"number": number, "errors": errors} | tokens)
    data = {"types": report.chunk_types, "kinds": report.error_counts, "sentences": sentences}
    html, style, script = (
        files(__package__).joinpath(f"html_report.{kind}").read_text("utf-8")
        for kind in ("html", "css", "js")
    )
    return html.format(
        title=escape(title),
        style=style,
        script=script,
        scores=report._repr_html_(),
        confusion=report.confusion_table()._repr_html_(),
        # No word can end the script element that holds it.
        data=json.dumps(data, separators=(",", ":"), default=str).replace("<", "\\u003c"),
    )


def _why(parser: Any, leaves: list[Any], error: ChunkError) -> dict[str, Any]:
    """The decision at the error's first token whose IOB2 label is wrong."""
    gold, guessed = (
        schemes.encode(side, error.stop, "IOB2") for side in (error.gold, error.guessed)
    )
    index = next(at for at in range(error.start, error.stop) if gold[at] != guessed[at])
    why = parser.explain(leaves, index)
    return {
        "index": index,
        "label": why.label,
        "reason": why.reason,
        "votes": [[label, round(vote, 3)] for label, vote in why.votes.items()][:_SHOWN],
        "features": [[f.name, f.value, round(f.weight, 2)] for f in why.features[:_SHOWN]],
        "count": len(why.neighbours),
        "neighbours": [
            [n.word, n.tag, n.label, round(n.distance, 2), round(n.vote, 3), n.sentence, n.index]
            for n in why.neighbours[:_SHOWN]
        ],
    }
