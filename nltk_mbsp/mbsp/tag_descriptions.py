"""What each tag means."""

import re

# A part of speech comes before a role of the same name, so the role of purpose is -PRP.
_TABLE = """
CC    | conjunction that joins equals | and, nor, yet
CD    | number | seven, 1984, 2.5
DT    | determiner | an, this, every
EX    | there, stating that something exists | there is a problem
FW    | word from another language | bonjour
IN    | preposition, or conjunction that opens a clause | from, under, because
JJ    | adjective | green, tall
JJR   | adjective that compares | greener, taller
JJS   | adjective of the highest degree | greenest, tallest
LS    | number or letter of a list item | 1), b.
MD    | modal verb | can, must
NN    | noun, singular or uncountable | river, table, honesty
NNS   | noun in the plural | rivers, tables, mice
NNP   | name | Antwerp, Maria
NNPS  | name in the plural | the Alps
PDT   | word before a determiner | half the loaf
POS   | possessive ending | 's in the dog's bowl
PRP   | personal pronoun | she, them, we
PRP$  | possessive pronoun | her, their, its
RB    | adverb | slowly, often, not
RBR   | adverb that compares | sooner
RBS   | adverb of the highest degree | soonest
RP    | particle of a verb | out in find out
SYM   | symbol | +, =
TO    | the word to | to swim
UH    | interjection | wow, ouch
VB    | verb in its bare form | to write
VBZ   | verb in the present, third person singular | he writes
VBP   | verb in the present, other persons | we write
VBD   | verb in the past | we wrote
VBN   | past participle | it was written
VBG   | verb in -ing | we are writing
WDT   | determiner that asks or relates | which book
WP    | pronoun that asks or relates | who, what
WP$   | possessive that asks or relates | whose
WRB   | adverb that asks or relates | why, how
.     | mark that ends a sentence | . ! ?
,     | comma | ,
:     | mark within a sentence | : ; --
(     | opening bracket | ( [ {
)     | closing bracket | ) ] }
-LRB- | opening bracket, as the treebank spells it | -LRB- -LCB-
-RRB- | closing bracket, as the treebank spells it | -RRB- -RCB-
``    | opening quote | “
''    | closing quote | ”
$     | currency sign | $
#     | number or pound sign | #
NP    | noun chunk | an old bridge
PP    | preposition chunk | because of
VP    | verb chunk | has been waiting
ADVP  | adverb chunk | very soon
ADJP  | adjective chunk | quite tired
SBAR  | opening of a subordinate clause | even though
PRT   | particle chunk | up in give up
INTJ  | interjection chunk | oh dear
CONJP | conjunction of several words | as well as
LST   | list marker chunk | 1)
UCP   | coordination of unlike chunks | federal and state
PNP   | preposition with its noun chunks | across the river
I-    | inside a chunk | the/I-NP dog/I-NP
B-    | first word of a chunk, needed after a chunk of the same type | her/I-NP a/B-NP book/I-NP
O     | outside any chunk, or without this tag | ./O
-SBJ  | subject of a verb | the dog in the dog barks
-OBJ  | object of a verb | a letter in she wrote a letter
-PRD  | what is said of the subject | ready in we are ready
-TMP  | when | on Monday in we leave on Monday
-CLR  | phrase bound closely to its verb | on luck in they rely on luck
-LOC  | where | at home in she works at home
-DIR  | where to or from | to town in he drove to town
-EXT  | by how much | two metres in it rose two metres
-PRP  | why | for fun in they run for fun
A1    | chunk that the PNP with the same number attaches to | cut in cut it with a knife
P1    | PNP that attaches to the chunk with the same number | with a knife in cut it with a knife
"""
_ROWS = [[cell.strip() for cell in line.split("|")] for line in _TABLE.strip().split("\n")]
_MEANINGS = {tag: (description, example) for tag, description, example in _ROWS}


def taginfo(tag: str) -> tuple[str, str]:
    """A description and an example. ``I-NP`` gives its chunk's, and ``NP-SBJ-1`` its role's."""
    bare = re.sub(r"^[BI]-(?=.)|-[0-9]+$", "", tag)
    role = "-" + bare.rpartition("-")[2]
    for key in (tag, re.sub(r"^([AP])[0-9]+$", r"\g<1>1", bare), role, f"{bare}-"):
        if key in _MEANINGS:
            return _MEANINGS[key]
    raise ValueError(f"{tag!r} is no part-of-speech, chunk, role or anchor tag, such as NN or SBJ")
