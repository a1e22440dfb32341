"""Subject, verb and object."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from nltk_mbsp._native.lang.en.clause_arguments import Clause, ClauseFinder
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.clause_analysis import Clauses
from nltk_mbsp.text.phrase import Headed, Phrase, Place

if TYPE_CHECKING:
    from nltk_mbsp.text.sentence import Sentence


class Attachment(NamedTuple):
    """A PNP, as its preposition and the rest."""

    preposition: Phrase
    object: Phrase

    def __str__(self) -> str:
        return f"{self.preposition} {self.object}"


@dataclass(frozen=True, repr=False)
class Triple:
    """Unpacks as subject, ``predicate`` and object. One of the two phrases may be None."""

    subject: Headed | None
    verb: Headed
    object: Headed | None
    indirect: Headed | None
    particle: Phrase | None
    pnps: tuple[Attachment, ...]
    negated: bool
    form: str
    copular: bool

    @property
    def sentence(self) -> "Sentence":
        return self.verb.sentence

    @property
    def predicate(self) -> str:
        """The verb's lemma, after "not" if it is negated, and with its particle."""
        particle = f" {self.particle}" if self.particle else ""
        return f"{'not ' * self.negated}{self.verb.lemma}{particle}".lower()

    def to_dict(self) -> dict[str, Any]:
        phrases = {name: getattr(self, name) for name in ("subject", "verb", "object", "indirect")}
        return {name: phrase and phrase.to_dict() for name, phrase in phrases.items()} | {
            "predicate": self.predicate,
            "particle": self.particle and self.particle.text,
            "negated": self.negated,
            "form": self.form,
            "copular": self.copular,
            "pnps": [{"preposition": x.preposition.text, **x.object.to_dict()} for x in self.pnps],
        }

    def __iter__(self) -> Iterator[Any]:
        return iter((self.subject, self.predicate, self.object))

    def __repr__(self) -> str:
        return f"Triple{tuple(part and str(part) for part in self)}"


def triples_in(columns: Columns, sentences: Sequence["Sentence"]) -> Iterator[Triple]:
    """The triples of a batch that holds these sentences, in order of verb."""
    finder, clauses = Clauses(columns).find()
    for clause in clauses:
        if clause.subjects or clause.objects:
            number = bisect_right(columns.ends, clause.verb.head)
            yield from _triples(clause, Place(sentences[number], columns, number), finder)


def _triples(clause: Clause, place: Place, finder: ClauseFinder) -> Iterator[Triple]:
    def phrases(arguments: list[tuple[int, int, int]]) -> Sequence[Headed | None]:
        return [Headed(place, a, finder.extend_over_pnps(b), head) for a, b, head in arguments] or [
            None
        ]

    verb, chunks = clause.verb, place.columns.chunks or []
    pnps = []
    for start, stop, _ in clause.pnps:
        noun = next((i for i in range(start + 1, stop) if chunks[i][2:] != "PP"), None)
        if noun is not None:
            rest = Phrase(place, noun, finder.extend_over_pnps(stop))
            pnps.append(Attachment(Phrase(place, start, noun), rest))
    group = Headed(place, verb.start, verb.stop, verb.head)
    particle = Phrase(place, verb.particle, verb.particle + 1) if verb.particle >= 0 else None
    details = (particle, tuple(pnps), verb.negated, verb.form, clause.copular)
    arguments = map(phrases, (clause.subjects, clause.objects, clause.indirect))
    for subject, target, indirect in product(*arguments):
        yield Triple(subject, group, target, indirect, *details)


def verb_form(columns: Columns, token: int) -> str | None:
    """The form of the last verb in the verb chunk that starts at this token."""
    return next((x.form for x in reversed(Clauses(columns).verbs) if x.start == token), None)
