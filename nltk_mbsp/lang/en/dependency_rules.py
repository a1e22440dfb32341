"""The dependencies between the chunks of one sentence."""

from itertools import pairwise

from nltk_mbsp.core.columns import Columns
from nltk_mbsp.lang.en.phrase_rules import BE, LinkedChunk, Phrases

_BY_KIND = {"NP": "obl", "ADVP": "advmod", "ADJP": "xcomp", "PRT": "compound:prt"}
_BY_KIND |= {"INTJ": "discourse", "PP": "obl", "SBAR": "mark", "CONJP": "cc"}
_BY_ROLE = {"SBJ": "nsubj", "OBJ": "obj", "PRD": "xcomp"}
_RELATIVES = ("WDT", "WP", "WP$")


class Clauses(Phrases):
    """A tree over the words. The surest links are made first, since a word keeps its first head."""

    def __init__(self, one: Columns) -> None:
        super().__init__(one)
        if not self.chunks:
            return
        self._at = {unit.start: unit for unit in self.chunks}
        self._subjects: dict[LinkedChunk, LinkedChunk] = {}
        self._predicates: dict[int, int] = {}  # by copula
        self._link_neighbours(one)
        self._link_roles(one)
        self._link_anchors(one)
        root = self._link_verbs()
        self._link_the_rest(root)
        self._demote_copulas()

    def _link_neighbours(self, one: Columns) -> None:
        self._objects: dict[int, LinkedChunk] = {}  # by the first token of each preposition
        for left, right in pairwise(self.chunks):
            if self.tags[right.start] == "POS":
                self.attach(left.head, right.head, "nmod:poss")
            elif left.chunk_type == "PP" and right.chunk_type == "NP":
                self._objects[left.start] = right
        for start, stop, _ in one.pnps or ():
            inside = [self._at[token] for token in range(start, stop) if token in self._at]
            noun = next((unit for unit in inside if unit.chunk_type in ("VP", "NP")), inside[-1])
            self._objects.update({unit.start: noun for unit in inside if unit.start < noun.start})
        for start, noun in self._objects.items():
            if self._at[start].chunk_type == "PP":
                self.attach(
                    self._at[start].head, noun.head, "mark" if noun.chunk_type == "VP" else "case"
                )

    def _link_roles(self, one: Columns) -> None:
        holders: dict[tuple[int, str], LinkedChunk] = {}
        for argument, at, role in one.relations or ():
            unit, verb = self._objects.get(argument, self._at[argument]), self._at[at]
            if role == "SBJ":
                self._subjects.setdefault(verb, unit)
            if unit.chunk_type in ("VP", "SBAR", "PP"):
                continue
            first = holders.get((at, role))
            if first and role in _BY_ROLE and self.tags[unit.start - 1] in ("CC", ","):
                self.attach(unit.head, first.head, "conj")
                continue
            holders[at, role] = unit
            label = _BY_ROLE.get(role) or _BY_KIND.get(unit.chunk_type, "obl")
            if self.tags[unit.head] == "EX":
                label = "expl"
            head = self.find_root(unit.head) if self.labels[unit.head] == "nmod:poss" else unit.head
            linked = self.attach(head, verb.head if role == "SBJ" else verb.last, label)
            if linked and role == "PRD" and self.words[verb.last] in BE:
                self._predicates.setdefault(verb.last, head)

    def _link_anchors(self, one: Columns) -> None:
        for start, _, at in one.pnps or ():
            if at >= 0:
                noun, anchor = self._objects.get(start, self._at[start]), self._at[at]
                labels = ("acl", "advcl") if noun.chunk_type == "VP" else ("nmod", "obl")
                self.attach(noun.head, anchor.last, labels[anchor.chunk_type != "NP"])

    def _link_verbs(self) -> int:
        """Link each verb by what stands between it and the verb before, and give the root."""
        main: LinkedChunk | None = None
        earlier: LinkedChunk | None = None
        fronted: list[LinkedChunk] = []
        since = 0
        for number, verb in enumerate(self.chunks):
            if verb.chunk_type != "VP":
                continue
            label, host = self._clause(verb, self.chunks[since:number])
            since = number + 1
            if host is not None:
                self.attach(verb.head, host.head, label)
            elif main is None and label in ("advcl", "ccomp", "xcomp"):
                fronted.append(verb)
            elif main is None and self.heads[verb.head] < 0:
                main = verb
            elif main and earlier:
                has_subject = self._subjects.get(verb) not in (None, self._subjects.get(earlier))
                far = label == "parataxis" or (label == "conj" and has_subject)
                self.attach(verb.head, main.head if far else earlier.last, label)
            earlier = verb
        if main is None:
            free = [unit for unit in self.chunks if self.heads[unit.head] < 0]
            main = min(
                free or self.chunks,
                key=lambda u: (u.chunk_type != "NP", u.chunk_type != "VP", u.chunk_type.islower()),
            )
        for verb in fronted:
            self.attach(verb.head, main.head, "advcl")
        return self.find_root(main.head)

    def _clause(
        self, verb: LinkedChunk, before: list[LinkedChunk]
    ) -> tuple[str, LinkedChunk | None]:
        """A verb's label, and the noun phrase that it modifies if there is one."""
        tags, subject = self.tags, self._subjects.get(verb)
        previous = before[-1] if before else None
        noun = previous if previous and previous.chunk_type == "NP" else None
        if tags[verb.start] == "TO":
            return ("advcl" if noun else "xcomp"), None
        if tags[verb.start] in ("VBG", "VBN") and (subject is None or subject is not noun):
            if previous and previous.chunk_type == "cc":
                return "conj", None
            if previous and previous.chunk_type == "PP":
                self.attach(previous.head, verb.head, "mark")
            return ("acl", noun) if noun else ("advcl", None)
        begins = subject.start if subject else verb.start
        for place in range(len(before) - 1, -1, -1):
            unit = before[place]
            if tags[unit.start] in _RELATIVES:
                nouns = [u for u in before[max(place - 3, 0) : place] if u.chunk_type == "NP"]
                return (
                    ("acl:relcl", nouns[-1]) if nouns else ("ccomp" if place else "parataxis", None)
                )
            if unit.start >= begins:
                continue
            if unit.chunk_type == "SBAR" or tags[unit.start] == "WRB":
                self.attach(unit.head, verb.head, _BY_KIND.get(unit.chunk_type, "advmod"))
                return ("ccomp" if self.words[unit.head] == "that" else "advcl"), None
            if unit.chunk_type == "cc":
                self.attach(unit.head, verb.head)
                return "conj", None
            if unit.chunk_type == "punct":
                self.attach(unit.head, verb.head)
                return ("parataxis" if subject else "conj"), None
            if unit.chunk_type == "NP" and subject and unit.stop == begins:
                return "acl:relcl", unit
        return (
            "ccomp" if subject and subject.start and self._follows_verb(subject) else "parataxis"
        ), None

    def _follows_verb(self, unit: LinkedChunk) -> bool:
        return self.tags[unit.start - 1][:2] in ("VB", "JJ")

    def _link_the_rest(self, root: int) -> None:
        units = self.chunks
        verb: LinkedChunk | None = None
        noun: LinkedChunk | None = None
        for number, unit in enumerate(units):
            previous = units[number - 1] if number else None
            following = units[number + 1] if number + 1 < len(units) else None
            head, label = verb.last if verb else root, _BY_KIND.get(unit.chunk_type, "")
            if unit.chunk_type in ("punct", "cc"):
                head = following.head if following and following.chunk_type != "punct" else root
                head = (
                    self._objects[following.start].head
                    if following and following.start in self._objects
                    else head
                )
            elif unit.chunk_type == "ADVP" and following and following.chunk_type in ("VP", "ADJP"):
                head = following.head
            elif unit.chunk_type in ("NP", "ADJP") and previous:
                if previous.chunk_type == "VP":
                    label = "obj" if unit.chunk_type == "NP" else label
                    if self.words[previous.last] in BE and self.heads[unit.head] < 0:
                        self._predicates.setdefault(previous.last, unit.head)
                elif noun and previous.chunk_type in ("cc", "punct", "NP"):
                    head, label = noun.head, "conj" if previous.chunk_type == "cc" else "appos"
                elif (
                    noun
                    and previous.chunk_type == "PP"
                    and (not verb or self.words[previous.head] == "of")
                ):
                    head, label = noun.head, "nmod"
            if unit.head != root and not self.attach(unit.head, head, label):
                self.attach(unit.head, root, label)
            if unit.chunk_type == "VP":
                verb, noun = unit, None
            elif unit.chunk_type == "NP" and self.labels[unit.head] != "conj":
                noun = unit
        for token, head in enumerate(self.heads):
            if head < 0 and token != root:
                self.attach(token, root)
        self.labels[root] = "root"

    def _demote_copulas(self) -> None:
        """The predicate takes the place of its copula, unless the clause is existential."""
        heads, labels = self.heads, self.labels
        existential = {head for head, label in zip(heads, labels) if label == "expl"}
        swaps = {}
        for copula, predicate in self._predicates.items():
            if copula in existential:
                labels[predicate] = "nsubj"
            elif heads[predicate] == copula and predicate not in self._predicates:
                swaps[copula] = predicate
        heads[:] = [swaps.get(head, head) for head in heads]
        for copula, predicate in swaps.items():
            heads[predicate], labels[predicate] = heads[copula], labels[copula]
            heads[copula], labels[copula] = predicate, "cop"
