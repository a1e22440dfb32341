"""Roles of time, direction and extent, given by rule where the words leave no doubt.

The treebanks have few of the last two, and MASC marks *went to Paris* now as DIR and now as CLR.
"""

from dataclasses import replace

from nltk_mbsp import schemes
from nltk_mbsp.text import Columns
from training.lexicons.senses import MOTION, TIMES, classes

_LISTS = {
    "when": "at on in during before after until till since by within throughout",
    "way": "to into onto toward towards from across through",
    "change": """rise rises rose risen rising fall falls fell fallen falling drop drops dropped
        climb climbs climbed jump jumps jumped gain gained slip slipped slid sank surge surged soar
        soared plunge plunged tumble tumbled decline declines declined increase increases increased
        decrease decreased grow grows grew grown shrank eased dipped advanced""",
    "measure": "% percent cent cents point points",
}
_WHEN, _WAYS, _CHANGES, _MEASURES = (set(words.split()) for words in _LISTS.values())


def with_ruled_adjuncts(columns: Columns) -> Columns:
    """The same, but that a rule's role replaces any other that the chunk has to that verb."""
    roles = {(verb, a): role for a, verb, role in [*columns.relations, *ruled_adjuncts(columns)]}
    return replace(columns, relations=[(a, v, role) for (v, a), role in sorted(roles.items())])


def ruled_adjuncts(columns: Columns) -> list[tuple[int, int, str]]:
    words, tags, chunks = [word.lower() for word in columns.words], columns.tags, columns.chunks
    stops = {start: stop for start, stop, _ in schemes.spans(chunks)}
    verbs = {start: words[stop - 1] for start, stop in stops.items() if chunks[start] == "B-VP"}
    starts = set(columns.ends)
    predicates = {(a, verb) for a, verb, role in columns.relations if role == "PRD"}

    def is_amount(last: int) -> bool:
        return tags[last] == "CD" or words[last] in _MEASURES

    found = []
    for start, stop, verb in columns.pnps:
        if verb not in verbs or (start, verb) in predicates or "B-VP" in chunks[start:stop]:
            continue
        moves = classes().get(verbs[verb], (None, None))[1] == MOTION
        if words[stop - 1] in TIMES:
            role = "TMP" if words[start] in _WHEN else None
        elif verbs[verb] in _CHANGES and is_amount(stop - 1):
            role = {"to": "DIR", "from": "DIR", "by": "EXT"}.get(words[start])
        else:
            role = "DIR" if moves and words[start] in _WAYS and start > verb else None
        found += [(i, verb, role) for i in range(start, stop) if role and i in stops]
    for verb, word in verbs.items():
        noun = stops[verb]
        has_noun = noun in stops and chunks[noun] == "B-NP" and noun not in starts
        if word in _CHANGES and has_noun and is_amount(stops[noun] - 1):
            found.append((noun, verb, "EXT"))
    return found
