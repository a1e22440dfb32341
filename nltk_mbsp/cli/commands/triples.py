from typing import Any

import click

from nltk_mbsp.cli.search_output import Report, located, located_names, plain, shared_options
from nltk_mbsp.text import Text, Triple

_HEADER = [
    *("subject", "predicate", "object", "indirect", "pnps", "negated", "form"),
    *located_names("verb"),
    *located_names("subject")[1:],
    *located_names("object")[1:],
]


@click.command()
@click.option("--complete", is_flag=True, help="Only triples with both a subject and an object.")
@shared_options
def command(complete: bool, **settings: Any) -> None:
    """Parse text, by default from standard input, and print who does what to whom."""

    def find(text: Text) -> list[Triple]:
        return [x for x in text.triples() if not complete or (x.subject and x.object)]

    Report(find, lambda x: x.verb, _styled, Triple.to_dict, _HEADER, _cells).write(**settings)


def _styled(triple: Triple) -> str:
    predicate = click.style(plain(triple.predicate), fg="red", bold=True)
    more = [triple.indirect, *triple.pnps] if triple.indirect else triple.pnps
    parts = [plain(triple.subject or "-"), predicate, plain(triple.object or "-")]
    return " | ".join([*parts, *map(plain, more)])


def _cells(triple: Triple) -> list[Any]:
    subject, target, indirect = map(located, (triple.subject, triple.object, triple.indirect))
    details = ["; ".join(map(str, triple.pnps)), str(triple.negated).lower(), triple.form]
    places = [*located(triple.verb), *subject[1:], *target[1:]]
    return [subject[0], triple.predicate, target[0], indirect[0], *details, *places]
