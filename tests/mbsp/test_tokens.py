"""TokenString, TokenList, taginfo, the tokenizer and the settings."""

import copy
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nltk_mbsp import MemoryBasedTagger, mbsp
from nltk_mbsp.mbsp import ANCHOR, CHUNK, LEMMA, PNP, POS, RELATION, WORD
from nltk_mbsp.text.formats.escaping import unescape

SEVEN = [WORD, POS, CHUNK, PNP, RELATION, ANCHOR, LEMMA]
PIECES = [
    *"/&<>\"'\\ \t\n\r;#aé\x7f\x85\xa0\u2028🐈",
    "&slash;",
    "&amp;",
    "&#32;",
    "&empty;",
    "]]>",
]
FOR_XML = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)
AWKWARD = st.lists(st.sampled_from([*PIECES, *"\0\x01\x0b\x1b\x1c"]), max_size=5).map("".join)


def sentences_of(values):
    token = st.lists(values, min_size=3, max_size=3)
    return st.lists(st.lists(token, min_size=1, max_size=4), max_size=3)


@pytest.fixture
def tokens():
    return mbsp.TokenString("Owls/NNS hunt/VBP\nMice/NNS run/VBP ./.", tags=[WORD, POS]).split()


@given(sentences_of(AWKWARD))
def test_list_to_string_to_list_to_string(sentences):
    string = mbsp.TokenList(sentences, [WORD, POS, "mood"]).join()
    assert string.split() == sentences
    assert string.split().join() == string
    assert [[w.string for w in s] for s in mbsp.split(string)] == [
        [token[0] for token in sentence] for sentence in sentences
    ]


@given(st.lists(st.sampled_from([*PIECES, "a/b", "é/"]), max_size=12).map("".join))
def test_a_string_is_cut_as_str_split_would_cut_it(string):
    lines = [[token.split("/") for token in line.split()] for line in string.split("\n")]
    if bad := [n for n, line in enumerate(lines, 1) if any(len(token) != 2 for token in line)]:
        with pytest.raises(ValueError, match=f"^line {bad[0]}:"):
            mbsp.split(string, [WORD, POS])
    else:
        words = [[unescape(word) for word, _ in line] for line in lines if line]
        assert [[word.string for word in s] for s in mbsp.split(string, [WORD, POS])] == words


def test_split_names_the_line_of_a_bad_tag():
    with pytest.raises(ValueError, match=r"line 3.*'noun'"):
        mbsp.split("a/O\n\nb/noun", [WORD, CHUNK])


@given(sentences_of(FOR_XML))
def test_text_to_xml_to_text(sentences):
    text = mbsp.split(mbsp.TokenList(sentences, [WORD, LEMMA, "mood"]).join())
    again = mbsp.Text.from_xml(text.xml)
    assert again == text
    assert [[[w.string, w.lemma, w.mood] for w in s] for s in again] == sentences


@pytest.mark.parametrize("character", "\0\x01\x0b\x1b\ufffe")
def test_xml_says_what_it_cannot_hold(character):
    with pytest.raises(ValueError, match="XML"):
        mbsp.xml(mbsp.TokenList([[[f"a{character}b"]]], [WORD]).join())


def test_xml_with_entity_definitions_is_refused():
    xml = '<!DOCTYPE text [<!ENTITY e "x">]><text><sentence token="word"/></text>'
    for kind in (mbsp.Text, mbsp.Sentence):
        with pytest.raises(ValueError, match=r"(?i)entit"):
            kind.from_xml(xml)


def test_a_token_string_is_a_string(tokens):
    string = tokens.join()
    assert string.tags == [WORD, POS]
    assert mbsp.TokenString("cat").tags == [WORD]
    assert string.split(mbsp.TOKENS) == tokens
    assert string.split("\n") == string.splitlines()
    assert string.split(None, 1)[0] == "Owls/NNS"
    for twin in (string.copy(), copy.deepcopy(string), pickle.loads(pickle.dumps(string))):
        assert (twin, twin.tags) == (string, string.tags)
    with pytest.raises(ValueError, match="split"):
        string.tags.pop()


def test_tokens_follow_their_tags(tokens):
    tokens.tags.append("mood")
    tokens.tags.insert(1, "n", values=[["1", "2"], ["3", "4", "5"]])
    assert tokens[1][0] == ["Mice", "3", "NNS", "O"]
    tokens.tags.swap(WORD, "mood")
    assert (tokens.tags, tokens[0][1]) == (["mood", "n", POS, WORD], ["O", "2", "VBP", "hunt"])
    assert tokens.tags.pop(1) == [["1", "2"], ["3", "4", "5"]]
    tokens.tags.remove("mood")
    del tokens.tags[0]
    assert tokens.join() == "Owls hunt\nMice run ."


def test_copies_are_independent(tokens):
    before = tokens.join()
    for twin in (tokens.copy(), copy.deepcopy(tokens), pickle.loads(pickle.dumps(tokens))):
        twin.tags.remove(POS)
        assert twin[0] == [["Owls"], ["hunt"]]
    assert tokens.reduce([POS, WORD]).join().startswith("NNS/Owls VBP/hunt\n")
    assert tokens.join() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.tags.append("x", [["a", "b"], ["c"]]), "sentence 2 has 3 tokens but 1"),
        (lambda t: t.tags.append("x", ["ab", "cde"]), "a list for each"),
        (lambda t: t.tags.append(POS), "each tag once"),
        (lambda t: t.tags.remove(LEMMA), "no tag 'lemma'"),
        (lambda t: t.tags.reverse(), "would not follow"),
        (lambda t: t.reduce(WORD), "must be a list"),
        (lambda t: t.filter(lemma="x"), "no tag 'lemma'"),
        (lambda t: mbsp.TokenString("a/b/c", [WORD, POS]).split(), "line 1.*&slash;"),
        (lambda t: mbsp.TokenList([["cat"]], [WORD]), r"write \['cat'\]"),
        (lambda t: mbsp.TokenList([[[1]]], [WORD]).join(), "must be a string"),
    ],
)
def test_a_refused_change_changes_nothing(tokens, change, message):
    before = tokens.join()
    with pytest.raises((TypeError, ValueError), match=message):
        change(tokens)
    assert (tokens.join(), tokens.tags) == (before, before.tags)


@pytest.mark.parametrize(
    ("criteria", "words"),
    [
        ({"tag": "NN*"}, "Owls mice"),
        ({"word": "*s"}, "Owls"),
        ({"word": "m*e", "chunk": "NP"}, "mice"),
        ({"word": "?"}, "?"),
        ({"chunk": "I-*", "relation": "*-OBJ-*"}, "mice"),
        ({"anchor": "O", "lemma": "eat"}, "ate"),
        ({}, "Owls ate mice ?"),
    ],
)
def test_filter(criteria, words):
    string = mbsp.TokenString(
        "Owls/NNS/I-NP/O/NP-SBJ-1/O/owl ate/VBD/I-VP/O/VP-1/O/eat "
        "mice/NNS/I-NP/O/NP-OBJ-1/O/mouse ?/./O/O/O/O/?",
        SEVEN,
    )
    assert [token[0] for token in string.split().filter(**criteria)] == words.split()


def test_taginfo_knows_the_appendix():
    tags = """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT PRP PRP$ RB RBR RBS RP SYM TO
        UH VB VBZ VBP VBD VBN VBG WDT WP WP$ WRB . , : ( ) NP PP VP ADVP ADJP SBAR PRT INTJ I- B- O
        PNP -SBJ -OBJ -PRD -TMP -CLR -LOC -DIR -EXT -PRP A1 P1"""
    assert len(set(map(mbsp.taginfo, tags.split()))) == len(tags.split())
    same = {"SBJ": "-SBJ", "NP-OBJ-2": "-OBJ", "PP-PRP": "-PRP", "B-NP": "NP", "VP-1": "VP"}
    for tag, plain in (same | {"A12": "A1", "I": "I-", "I-PNP": "PNP"}).items():
        assert mbsp.taginfo(tag) == mbsp.taginfo(plain)
    with pytest.raises(ValueError, match="'XYZ'"):
        mbsp.taginfo("XYZ")


def test_tokenizer_split():
    split = mbsp.tokenizer.split
    assert split('The U.N. may ban "defamation." The U.N. president said no.') == [
        'The U.N. may ban " defamation . "',
        "The U.N. president said no .",
    ]
    assert split("A <b>big</b> cat") == ["A big cat"]
    assert "b" in split("A <b>big</b> cat", tags=True)[0].replace("big", "")
    assert split("“It’s”") == ['" It \'s "']
    assert split("“cat”", replace={}) == ["“ cat ”"]
    assert split(b"a cat", replace={"cat": "dog", "dog": "rat"}) == ["a dog"]


def test_tokenizer_ranges(monkeypatch):
    tokenizer = mbsp.tokenizer
    names = tokenizer.Range(["Yahoo!"])
    names.patterns.append(re.compile(r"^[A-Z]\?$"))
    assert "Yahoo!" in names and "X?" in names and "x?" not in names
    assert tokenizer.split("at Yahoo!") == ["at Yahoo !"]
    assert tokenizer.split("at Yahoo! now", ignore=[names]) == ["at Yahoo! now"]
    members = {"abbreviations": "Dept.", "numeric": "31/12/2010", "URI": "me@example.org"}
    members |= {"entities": "&amp;", "biomedical": "1',2'-trifenol"}
    assert tokenizer.ignore == [getattr(tokenizer, name) for name in members]
    for name, word in members.items():
        assert word in getattr(tokenizer, name) and "cat" not in getattr(tokenizer, name)
    monkeypatch.setattr(tokenizer, "ignore", [*tokenizer.ignore, names])
    assert mbsp.tokenize("at Yahoo! now") == "at Yahoo! now"


def test_tokenizer_modes(monkeypatch):
    name = "g(R),ga(S),6a(R)-bis-tetrahydrofuranylurethane"
    assert mbsp.tokenizer.split(f"It won't be {name}") == [f"It wo n't be {name}"]
    monkeypatch.setattr(mbsp.tokenizer, "PENN_TREEBANK", False)
    monkeypatch.setattr(mbsp.tokenizer, "BIOMEDICAL", False)
    assert mbsp.tokenize("It won't") == "It will not"
    assert mbsp.tokenize(name) != name


def test_the_settings_have_the_manuals_defaults():
    config = mbsp.config
    assert (config.hosts, config.ports) == ([config.LOCALHOST] * 4, [6061, 6062, 6063, 6064])
    assert (config.autostart, config.autostop, config.log, config.verbose) == (1, 0, 0, 1)
    assert (config.encoding, mbsp.LOCALHOST) == ("utf-8", "localhost")
    assert Path(config.paths["models"]).is_relative_to(config.MODULE)


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("config.hosts = ['elsewhere'] * 4", "host="),
        ("config.hosts[0] = 'elsewhere'", "host="),
        ("config.ports.append(1)", "port="),
        ("config.LOCALHOST = 'elsewhere'", "host="),
        ("config.MODULE = '.'", "paths"),
        ("config.paths['timbl'] = 'Timbl'", "Server"),
        ("config.paths = {'mblem': 'mblem'}", "Server"),
        ("config.autostrat = False", "autostart"),
        ("config.log = 'no'", "True or False"),
        ("config.encoding = 'utf-9'", "utf-9"),
        ("events.parser.on_tokenise = print", "on_tokenise"),
    ],
)
def test_a_setting_without_effect_says_what_to_use(statement, advice):
    with pytest.raises((ValueError, AttributeError, LookupError), match=advice):
        exec(statement, {"config": mbsp.config, "events": mbsp.events})


@pytest.mark.parametrize("tokenize", [True, False])
def test_parsing_what_tokenize_gave_is_parsing_the_text(tokenize):
    text = "Add 1/2 cup to a/b."
    assert mbsp.parse(mbsp.tokenize(text), tokenize=tokenize) == mbsp.parse(text)


def test_taginfo_knows_every_tag_that_the_tagger_gives():
    brackets = [token[1] for token in mbsp.tag("-LRB- a -RRB-", tokenize=False).split()[0]]
    assert all(mbsp.taginfo(tag) for tag in [*MemoryBasedTagger().labels(), *brackets])


@pytest.mark.parametrize("token", ["cats/NNS/I-NP/0/O/O/cat", "cats/NNS/I-NP/O/O/0/cat"])
def test_parse_token_refuses_a_zero_for_an_o(token):
    with pytest.raises(ValueError, match="'0' is not"):
        mbsp.Sentence().parse_token(token)
