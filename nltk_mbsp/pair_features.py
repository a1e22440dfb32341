"""The default features of the relation finder and the PP attacher.

The first of each list is the focus: where it alone settles the answer, there is no search.
"""

from itertools import combinations

RELATIONS = (
    # What lies between the two, and around them.
    "side+kind+verb_kind+path",
    "distance+kind",
    "skeleton+side+kind+verb_kind",
    "path_start+side+verb_kind+kind",
    "path_end+side+kind",
    "verbs+finite_verbs+subordinators+side+verb_kind",
    "nouns+commas+conjunctions+side",
    "quotes+side+kind+distance",
    "outside+side+kind",
    "outside+path+side",
    "far_outside+side+skeleton+kind",
    "behind+side+verb_kind",
    "far_behind+side+skeleton+kind",
    # The argument.
    "word.lower[argument]+side",
    "word.lower[argument_start]+kind+side",
    "word.lower[argument_start]+word.shape[argument]+kind",
    "tag[argument]+tag[argument_start]+side",
    "tag[argument]+tag[verb_cue]+side",
    "word.lower[before_argument]+side+kind",
    "word.lower[after_argument]+side+kind",
    "tag[before_argument]+tag[after_argument]+side+kind",
    # The verb. The first and last tags of its chunk show voice and finiteness.
    "word.lower[verb]+kind+side",
    "word.lower[verb]+side+nouns",
    "word.lower[verb]+word.lower[argument_start]",
    "tag[verb_cue]+tag[verb]+side+kind",
    "word.lower[verb_cue]+tag[verb]+side",
    "word.lower[before_verb]+side+verb_kind",
    "word.lower[after_verb]+side",
    "tag[before_verb]+tag[after_verb]+side+verb_kind",
    # The verb before it, which may share its subject.
    "tag[last_verb]+tag[verb]+skeleton+side",
    "word.lower[last_verb]+verb_kind+verbs+nouns+side",
)

_PREP = "word.lower[noun_cue]"

ANCHORS = (
    # Where the anchor lies.
    f"{_PREP}+kind+distance",
    f"{_PREP}+path+kind",
    f"{_PREP}+tag[anchor]+skeleton+commas",
    "path+kind+side",
    "skeleton+kind+side",
    "nouns+pnps+verbs+kind+side",
    "commas+conjunctions+brackets+kind+side",
    "outside+kind+distance",
    "behind+kind+side",
    # The anchor's words. A prefix stands in for a lemma.
    "word.lower[anchor]+is_verb",
    f"{_PREP}+word.lower[anchor]",
    f"{_PREP}+tag[anchor]",
    f"{_PREP}+word.lower.prefix4[anchor]+is_verb",
    f"{_PREP}+word.lower.suffix3[anchor]+is_verb",
    f"{_PREP}+word.lower[anchor_start]+is_verb",
    f"{_PREP}+word.lower[after_anchor]+is_verb",
    "tag[anchor_start]+tag[anchor]+distance",
    "word.lower[before_anchor]+kind+distance",
    # The PNP's noun.
    f"{_PREP}+word.lower[noun]+is_verb",
    f"{_PREP}+tag[noun]+kind",
    f"{_PREP}+word.shape.prefix2[anchor]+word.shape.prefix2[noun]",
    "word.shape[anchor]+word.shape[noun]+is_verb",
    # The rival anchors.
    f"{_PREP}+word.lower.prefix4[last_verb]+is_verb",
    f"{_PREP}+word.lower[last_noun]+is_verb",
    f"{_PREP}+tag[before_noun]+kind+distance",
    "word.lower[before_noun]+kind+distance",
)

_VERB, _NOUN1, _NOUN2 = (f"word.lower[{place}]" for place in ("last_verb", "last_noun", "noun"))
_STEM = "word.lower.prefix4[last_verb]"
_SHAPE1, _SHAPE2 = (f"word.shape.prefix2[{place}]" for place in ("last_noun", "noun"))
# WordNet's broad classes. A name has none, though it may be spelled like a noun.
_DOING = "verb_class.prefix2[last_verb]"
_KIND1, _KIND2 = (f"noun_class.prefix2[{p}]+word.shape.prefix1[{p}]" for p in ("last_noun", "noun"))

# For training on quadruples alone, which have no tags and no context.
QUADRUPLES = tuple(
    "+".join([*parts, "is_verb"])
    for parts in [
        *([word] for word in (_PREP, _VERB, _NOUN1, _NOUN2, _STEM)),
        *([_PREP, word] for word in (_VERB, _NOUN1, _NOUN2, _STEM, _SHAPE1, _SHAPE2)),
        [_PREP, "word.lower.suffix3[last_noun]"],
        [_PREP, "word.lower.prefix5[last_noun]"],
        [_PREP, "word.lower.prefix4[noun]"],
        *([_PREP, *two] for two in [(_VERB, _NOUN1), (_VERB, _NOUN2), (_NOUN1, _NOUN2)]),
        *([_PREP, word, _SHAPE2] for word in (_STEM, _NOUN1, _SHAPE1)),
        [_PREP, _STEM, _SHAPE1],
        *([_PREP, kind] for kind in (_DOING, _KIND1, _KIND2, "verb_class[last_verb]")),
        *([_PREP, f"noun_class[{place}]"] for place in ("last_noun", "noun")),
        *([_PREP, word, _KIND2] for word in (_DOING, _KIND1, _STEM, _NOUN1)),
        [_PREP, _DOING, _KIND1],
    ]
)

# Each letter of a word's ``cluster`` comes from another clustering, and the first is the coarsest.
_THREE = ("last_verb", "last_noun", "noun")
CLUSTERS = (
    *(f"{_PREP}+cluster.char{i}[{place}]+is_verb" for i in range(1, 7) for place in _THREE),
    *(f"cluster.char{i}[{place}]+is_verb" for i in (2, 4) for place in _THREE),
    *(
        f"{_PREP}+cluster.char{i}[{first}]+cluster.char1[{second}]+is_verb"
        for i in (1, 2)
        for first, second in combinations(_THREE, 2)
    ),
)
