from itertools import groupby
from typing import Any

import click

from nltk_mbsp.cli.search_output import Report, located, located_names, plain, shared_options
from nltk_mbsp.text import Match, Pattern, PatternError


@click.command()
@click.argument("pattern")
@shared_options
def command(pattern: str, **settings: Any) -> None:
    """Parse text, by default from standard input, and print each match of PATTERN.

    \b
    <DT>?<JJ>*<NN.*>+                  tags, as in NLTK's chunk rules
    such as what:[NP]                  words, and a named chunk
    [entity=PERSON] <lemma=say|tell>   an entity, and a word by its lemma
    [VP lemma=buy object->what:[NP]]   a verb and its object, active or passive
    """
    try:
        compiled = Pattern(pattern)
    except PatternError as error:
        raise click.UsageError(str(error)) from None
    header = ["text", "start", "end"]
    for name in compiled.names:
        # A capture must not take the name of another column.
        while {*located_names(name)} & {"file", "line", "sentence", *header}:
            name += "_"
        header += located_names(name)
    report = Report(
        lambda text: text.search(compiled), lambda x: x, _styled, Match.to_dict, header, _cells
    )
    report.write(**settings)


def _styled(match: Match) -> str:
    """The sentence, with the match in double brackets; then the captures."""
    captures = [(name, x) for name, found in match.captures.items() for x in found]
    captured = {i for _, phrase in captures for i in range(phrase.start, phrase.stop)}
    words = [plain(word) for word in match.context.spaced]
    gap = " " * words[match.start].startswith(" ")
    words[match.start] = f"{gap}[[{words[match.start].removeprefix(' ')}"
    words[match.stop - 1] += "]]"
    line = ""
    runs = groupby(range(len(words)), lambda i: (match.start <= i < match.stop, i in captured))
    for (inside, named), run in runs:
        text = "".join(words[i] for i in run)
        if inside or named:
            colour = "cyan" if named else "red"
            text = " " * text.startswith(" ") + click.style(text.strip(), fg=colour, bold=inside)
        line += text
    return line + "".join(f"\t{name}={plain(phrase)}" for name, phrase in captures)


def _cells(match: Match) -> list[Any]:
    cells = located(match)
    for found in match.captures.values():
        rows = [located(phrase) for phrase in found] or [located(None)]
        cells += ["; ".join(map(str, column)) for column in zip(*rows)]
    return cells
