"""Subjects and objects come from all the treebanks, and the other roles from the Penn trees.

Dependencies do not mark those other roles, so a first model, trained on the trees, adds them.
Where a rule of ``adjuncts`` applies, it has the last word.
"""

from dataclasses import replace
from operator import itemgetter

from nltk_mbsp.learn import LearnedMetric
from nltk_mbsp.pp_attach import find_pnps
from nltk_mbsp.relations import RelationFinder
from nltk_mbsp.text import Columns, Sentence
from training.corpora.adjuncts import ruled_adjuncts, with_ruled_adjuncts
from training.corpora.gold import gold
from training.corpora.links import linked, sentences
from training.corpora.meals import meals
from training.corpora.relative_clauses import with_relative_clauses
from training.corpora.variants import variants

# Each corpus, and the step between the sentences taken from it.
TREES = {"english": {"masc": 1, "craft": 4}, "biomedical": {"craft": 2}}
DEPENDENCIES = {"english": ["ewt", "gum"], "biomedical": []}
LEARNER = LearnedMetric(
    k=40, dims=16, temperature=1.3, own_weight=0.15, steps=2500, cell_probes=1, leaf_probes=3
)
_SAYING = {"said", "says", "adds", "added", "notes", "explains", "argues", "asks", "recalls"}
_IN_DEPENDENCIES = ("SBJ", "OBJ", "PRD")


def predict_relations(finder: RelationFinder, columns: Columns) -> list[tuple[int, int, str]]:
    """Return the relations that ``finder`` predicts, without modifying ``columns``."""
    result = replace(columns)
    finder.annotate_batch(result)
    return result.relations


def build(model: str) -> RelationFinder:
    examples = []
    for name, step in TREES[model].items():
        trees = with_existential_subjects(linked(name, model=model))
        examples += sentences(with_ruled_adjuncts(trees), step)
    first = RelationFinder(examples, learner=LearnedMetric(k=40, dims=16))
    for name in DEPENDENCIES[model]:
        examples += sentences(with_ruled_adjuncts(with_adjuncts(linked(name, model=model), first)))
    if model == "english":
        relative = with_relative_clauses([sentence.columns() for sentence in examples])
        examples += variants(examples) + [sentences(one)[0] for one in relative]
        news = sentences(gold("conll2000"))
        examples += speakers_last(news, first) + changes(news, first) + sentences(meals())
    return RelationFinder(examples, learner=LEARNER)


def changes(news: list[Sentence], finder: RelationFinder) -> list[Sentence]:
    """Sentences such as *Sales rose 5% to $30*. Rules give EXT and DIR, and the finder the rest."""
    found = []
    for sentence in news:
        one = replace(sentence.columns(), relations=[], pnps=[])
        if extents := ruled_adjuncts(one):
            amount, verb, _ = extents[0]
            pnps = [(start, stop, verb) for start, stop, _ in find_pnps(one) if start > amount]
            guessed = predict_relations(finder, one)
            one = with_ruled_adjuncts(replace(one, relations=guessed, pnps=pnps[:2]))
            found += sentences(replace(one, pnps=None))
    return found


def speakers_last(news: list[Sentence], finder: RelationFinder) -> list[Sentence]:
    """News sentences that end as in *..., said the mayor*, which the treebanks have few of.

    A rule gives the verb its subject, and the finder labels the rest.
    """
    found = []
    for sentence in news:
        one = sentence.columns()
        for verb in range(1, len(one.words) - 1):
            if (
                one.words[verb] in _SAYING
                and one.chunks[verb + 1] == "B-NP"
                and (one.words[verb - 2 : verb] == [",", "''"] or _ends_a_claim(one, verb))
            ):
                guessed = predict_relations(finder, one)
                # In "Acme 's chairman" the head is in the last chunk.
                speaker = verb + 1
                for i in range(verb + 2, len(one.words)):
                    if one.chunks[i] != "I-NP" and one.tags[i] != "POS":
                        break
                    speaker = i if one.chunks[i] == "B-NP" else speaker
                relations = [r for r in guessed if r[1] != verb] + [(speaker, verb, "SBJ")]
                found += sentences(replace(one, relations=sorted(relations, key=itemgetter(1, 0))))
                break
    return found


def _ends_a_claim(one: Columns, verb: int) -> bool:
    """A comma follows the claim, and only a description of the speaker comes after the verb."""
    return one.words[verb - 1] == "," and "B-VP" not in one.chunks[verb + 1 :]


def with_existential_subjects(columns: Columns) -> Columns:
    """In *there are owls* the subject is *owls*, as in the dependency treebanks."""
    empty = {(a, verb) for a, verb, _ in columns.relations if columns.tags[a] == "EX"}
    verbs = {verb for _, verb in empty}
    relations = [
        (a, verb, "SBJ" if verb in verbs and (role, columns.chunks[a]) == ("PRD", "B-NP") else role)
        for a, verb, role in columns.relations
        if (a, verb) not in empty
    ]
    return replace(columns, relations=relations)


def with_adjuncts(columns: Columns, finder: RelationFinder) -> Columns:
    """Add the finder's adjuncts, but no PNP that the treebank attaches to something else."""
    anchors = {i: anchor for start, stop, anchor in columns.pnps for i in range(start, stop)}
    guessed = predict_relations(finder, columns)
    roles = {
        (verb, a): role
        for a, verb, role in guessed
        if role not in _IN_DEPENDENCIES and anchors.get(a, verb) == verb
    }
    roles |= {(verb, a): role for a, verb, role in columns.relations}
    return replace(columns, relations=[(a, v, role) for (v, a), role in sorted(roles.items())])
