import pickle
import re

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import tgrep

from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.text import Columns, Pattern, PatternError, Text

NEWS = (
    "Acme acquired Globex for $5 million in March. The old mill was acquired by Maria Lopez. "
    "She doesn’t sell cheap toys. The bank wants to sell bonds and shares."
)


@pytest.fixture(scope="module")
def parser():
    return ShallowParser()


@pytest.fixture
def news(parser):
    return parser.analyze(NEWS)


def tagged_text(sentences):
    tags = [tag for sentence in sentences for tag in sentence]
    ends = [sum(map(len, sentences[: i + 1])) for i in range(len(sentences))]
    return Text.from_columns(Columns(tags, ends, tags=tags))


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("<DT><JJ>+<NN.*>", ["The old mill"]),
        ("the (mill|bank|old)", ["The old", "The bank"]),
        ('"old mill" was', ["old mill was"]),
        ("does n't", ["doesn’t"]),
        ("<word=n't>", ["n’t"]),
        ("<$><.*>{2}", ["$5 million"]),
        ("<lemma=acquire tag!=VBN>", ["acquired"]),
        ("<word=(?-i:she)>", []),
        ("^ [NP] [VP lemma=sell]", ["She doesn’t sell", "The bank wants to sell"]),
        ('<NNS> "." $', ["toys.", "shares."]),
        ("[NP role=OBJ word=g.*]", ["Globex"]),
        ("[PNP word=for|by]", ["for $5 million", "by Maria Lopez"]),
        ("<JJ chunk=NP role!=SBJ>", ["cheap"]),
        ("[VP form=passive]", ["was acquired"]),
        ("[VP negated=true]", ["doesn’t sell"]),
        ("by [entity=PERSON]", ["by Maria Lopez"]),
        ("[entity=MONEY]", ["$5 million"]),
        ("[NP entity=MONEY|PERSON] # a comment\n in", ["$5 million in"]),
        ("[VP OBJ!->[NP]]", ["was acquired"]),
        ("[VP SBJ->[NP word=mill]]", ["was acquired"]),
        ('[VP "by"|"with"->[entity=PERSON]]', ["was acquired"]),
        ("<VBN PNP->[PNP word=by]>", ["acquired"]),
        ("acme <.*>*? <IN>", ["Acme acquired Globex for"]),
        ("acme <.*>* <IN>", ["Acme acquired Globex for $5 million in"]),
        ('march "." the', []),
        ('[chunk!=NP] "."', []),
    ],
)
def test_what_a_pattern_finds(news, pattern, found):
    assert [match.text for match in news.search(pattern)] == found
    assert [match.text for sentence in news for match in sentence.search(pattern)] == found


def test_links_see_through_passives_and_coordination(news):
    matches = news.search("[VP subject->who:[NP] object->what:[NP]]")
    assert [(str(match["who"]), str(match["what"])) for match in matches[:3]] == [
        ("Acme", "Globex"),
        ("Maria Lopez", "The old mill"),
        ("She", "cheap toys"),
    ]
    assert [phrase.text for phrase in matches[3].captures["what"]] == ["bonds", "shares"]


def test_a_subject_has_its_possessor(parser):
    text = parser.analyze("Ann's sister sold it.")
    assert text.search("[VP subject->x:[NP]]")[0]["x"].text == "Ann's sister"
    assert text.search("[VP subject->x:<NN>]")[0]["x"].text == "sister"


def test_optional_and_nested_links():
    text = Text(
        "Cooks/NNS/B-NP/O/NP-SBJ-1/O/cook want/VBP/B-VP/O/VP-1/O/want "
        "jars/NNS/B-NP/O/NP-OBJ-1/A1/jar of/IN/B-PP/B-PNP/O/P1/of jam/NN/B-NP/I-PNP/O/P1/jam"
    )
    [match] = text.search('[VP OBJ->[NP "of"->filling:[NP]] "for"?->price:[NP]]')
    assert (match["filling"].string, match["price"]) == ("jam", None)
    assert (match["filling"].start, match["filling"].span) == (4, None)
    assert match["filling"].chunks == [text[0].chunks[-1]]
    with pytest.raises(KeyError, match="filling"):
        match["other"]


def test_spans_slice_the_source(news):
    matches = news.search("first:<.*> rest:[NP]")
    assert len(matches) > 4
    for phrase in [*matches, *(match["rest"] for match in matches)]:
        assert NEWS[slice(*phrase.span)] == phrase.text
        assert [word.string for word in phrase.words] == phrase.string.split()


def test_a_match_can_leave_its_process(news):
    match = pickle.loads(pickle.dumps(news.search("[VP subject->who:[entity=PERSON]]")))[-1]
    assert (match["who"].text, match.sentence) == ("Maria Lopez", news[1])


def test_a_repeated_group_keeps_every_capture():
    [match] = tagged_text(["ababc"]).search("(x:<a> <b>)+ y:<d>? <c>")
    assert {name: [x.start for x in xs] for name, xs in match.captures.items()} == {
        "x": [0, 2],
        "y": [],
    }


def test_changes_and_reordering_show(news):
    news[0].words[0].type = "XX"
    assert [match.text for match in news.search("<XX>")] == ["Acme"]
    matches = Text(reversed(news)).search("^<.*>")
    assert [match.text for match in matches] == ["The", "She", "The", "Acme"]
    assert matches[3].sentence is news[0]


@pytest.mark.parametrize(
    "rule", ["<DT>?<JJ>*<NN.*>+", r"<DT|PRP\$><[CJ].*>{1,2}<NNS?>", "<VB.><TO>"]
)
def test_tag_patterns_agree_with_nltk(conll, rule):
    tagged = conll.tagged[:600]
    chunker = nltk.RegexpParser(f"X: {{{rule}}}")
    theirs = [
        [tag for _, tag in tree.leaves()]
        for sentence in tagged
        for tree in chunker.parse(sentence).subtrees(lambda tree: tree.label() == "X")
    ]
    text = tagged_text([[tag for _, tag in sentence] for sentence in tagged])
    assert [match.string.split() for match in text.search(rule)] == theirs != []


def _grown(smaller):
    # Every repeated body takes a word: engines differ on how to loop over nothing.
    counts = st.sampled_from(["?", "*", "+", "??", "*?", "+?", "{2}", "{1,2}", "{,2}", "{2,}?"])
    return st.one_of(
        st.builds("{}{}".format, smaller, smaller),
        st.builds("({}|{})".format, smaller, smaller),
        st.builds("({}<[ab]>){}".format, smaller, counts),
    )


@given(
    st.recursive(st.sampled_from(["<a>", "<b>", "<.>", "<a>*", "<b>?", "^", "$"]), _grown),
    st.lists(st.text("abc", max_size=8), max_size=4),
)
def test_matches_are_those_of_a_regular_expression(pattern, sentences):
    regex = re.compile(re.sub("[<>]", "", pattern))
    text = tagged_text(sentences)
    numbers = {id(sentence): number for number, sentence in enumerate(text)}
    assert [(numbers[id(x.sentence)], x.start, x.stop) for x in text.search(pattern)] == [
        (number, *match.span())
        for number, sentence in enumerate(sentences)
        for match in regex.finditer(sentence)
        if match[0]
    ]


def test_what_would_take_a_backtracker_for_ever():
    text = tagged_text([["a"] * 100_000])
    assert text.search("((<a>*)*|<a>+)+ <b>") == []
    assert len(text.search("<a>* <b> | <a>")) == 100_000


@pytest.mark.parametrize(
    ("marked", "problem"),
    [
        ("¦", "expected a word"),
        ("<DT> ¦<NN", "never closed by >"),
        ("¦<DT <NN>", "never closed by >"),
        ("¦[NP [VP]", "never closed by ]"),
        ("a ¦(b | c", "never closed"),
        ("a¦)", "closes nothing"),
        ("a | ¦", "expected a word"),
        ("¦* a", "nothing here to repeat"),
        ("¦{<DT><NN>}", "chunk rule"),
        ("<NN>¦{3,1}", "at least 3"),
        ("<NN>¦{x}", "expected a count"),
        ("<NN>¦{99999}", "steps"),
        ("I ¦don't", "do n't"),
        ("<NN¦(>", "regular expression"),
        ("<¦lema=be>", "not a field"),
        ("<lemma=¦>", "expected a value"),
        ("<DT ¦| JJ>", "takes no spaces"),
        ("[VP form=¦pasive]", "passive"),
        ("[¦PERSON]", r"\[entity=PERSON\]"),
        ("[VP ¦for->[NP]]", "in quotes"),
        ("[VP SBJ->¦dog]", "a link leads"),
        ("¦lemma=buy", "in brackets"),
        ('a ¦"b', "never closed"),
        ("(" * 41 + "¦" + "(" * 2000, "nested"),
    ],
)
def test_an_error_points_at_the_place(marked, problem):
    with pytest.raises(PatternError, match=problem) as caught:
        Pattern(marked.replace("¦", ""))
    assert caught.value.position == marked.index("¦")


def test_an_error_shows_its_line():
    with pytest.raises(PatternError) as caught:
        Pattern("[NP]\n\t[VP lema=be]\n[NP]")
    message = str(pickle.loads(pickle.dumps(caught.value))).split("\n")
    assert message[0].startswith("pattern, line 2, column 6: 'lema'")
    assert message[1:] == ["   [VP lema=be]", "       ^"]


PIECES = [*'<>[]()|*+?{}^$"\\:=! ,1a', "NP", "->", "SBJ", "lemma=", "entity=", "x:", "[NP]", "PNP"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=20))
def test_any_string_is_a_pattern_or_a_pattern_error(parser, sources):
    text = parser.analyze("A cook sold a pie in Leeds.")
    for source in sources:
        try:
            assert all(match.to_dict()["text"] for match in text.search(source))
        except PatternError as error:
            assert 0 <= error.position <= len(source)


@pytest.mark.parametrize(
    ("pattern", "stage"),
    [
        ("<lemma=be>", "lemmatizer"),
        ("[VP SBJ->[NP]]", "relations"),
        ('[VP "in"->[NP]]', "attacher"),
    ],
)
def test_a_missing_stage_is_an_error(pattern, stage):
    with pytest.raises(ValueError, match=stage[:8]):
        ShallowParser(**{stage: None}).analyze("It is in here.").search(pattern)


def test_empty_texts(parser):
    pattern = '[VP form=active subject->[entity=PERSON] "in"->[PNP]] <lemma=a role=SBJ>'
    assert Text("").search(pattern) == parser.analyze_sents([[]]).search(pattern) == []
    assert parser.analyze("Hello!").search(pattern) == []


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_tgrep_works_on_the_nested_tree(parser):
    tree = nltk.ParentedTree.convert(parser.analyze("I ate pizza with a fork.")[0].nltk_tree())
    [nodes] = tgrep.tgrep_nodes("NP > (PNP >> VP)", [tree])
    assert [node.leaves() for node in nodes] == [["a", "fork"]]


@pytest.mark.parametrize(
    ("pattern", "value"),
    [("<nn>", "NN"), ("[np]", "NP"), ("[entity=person]", "PERSON"), ("[NP role=sbj]", "SBJ")],
)
def test_a_value_in_the_wrong_case_gives_one_hint(news, pattern, value):
    with pytest.warns(UserWarning, match=f"does not match {value}; write it in capitals") as hints:
        assert news.search(Pattern(pattern)) == []
    assert len(hints) == 1


@pytest.mark.filterwarnings("error")
def test_tags_in_lower_case_are_found_without_a_hint():
    assert len(tagged_text([["nc", "V", "nc"]]).search("<nc>")) == 2


@pytest.mark.parametrize("step", [1, 3, -1])
def test_sentence_by_sentence_finds_what_the_text_does(parser, step):
    text, pattern = parser.analyze(" ".join([NEWS] * 40)), Pattern("[VP SBJ->who:[NP]]")
    for sentence in text[::7]:
        assert sentence.chunks
    singly = [match for sentence in text[::step] for match in sentence.search(pattern)]
    together = Text(text[::step]).search(pattern)
    assert len(singly) > 40
    assert singly == together
    assert [match.to_dict() for match in singly] == [match.to_dict() for match in together]


def test_a_change_shows_in_a_sentence_that_was_searched_ahead(parser):
    text, pattern = parser.analyze(" ".join([NEWS] * 2)), Pattern("mill")
    assert [len(sentence.search(pattern)) for sentence in text[:6]] == [0, 1, 0, 0, 0, 1]
    text[5][2].string, text[6][0].string = "barn", "Mill"
    assert [len(sentence.search(pattern)) for sentence in text[5:7]] == [0, 1]
