"""The manual's parser, objects and events."""

import gc
import itertools
import re
import subprocess
import weakref
from pathlib import Path

import pytest

from nltk_mbsp import mbsp as MBSP
from nltk_mbsp.mbsp import ANCHOR, CHUNK, LEMMA, PNP, POS, RELATION, WORD
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.tag import MemoryBasedTagger

SEVEN = [WORD, POS, CHUNK, PNP, RELATION, ANCHOR, LEMMA]
EVENTS = MBSP.events.ParserEvents.__slots__
CHUNK_TYPES_AND_ROLES = [
    *("NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "INTJ"),
    *("SBJ", "OBJ", "PRD", "TMP", "CLR", "LOC", "DIR", "EXT", "PRP"),
]
PIZZA = "I ate pizza with a fork."
MAT = (
    "The/DT/B-NP/O/NP-SBJ-1/O/the cat/NN/I-NP/O/NP-SBJ-1/O/cat sat/VBD/B-VP/O/VP-1/A1/sit "
    "on/IN/B-PP/B-PNP/PP-CLR/P1/on the/DT/B-NP/I-PNP/NP-CLR/P1/the "
    "mat/NN/I-NP/I-PNP/NP-CLR/P1/mat ././O/O/O/O/."
)


@pytest.fixture
def on(monkeypatch):
    monkeypatch.setattr(MBSP.events, "parser", MBSP.events.ParserEvents())
    return MBSP.events.parser


@pytest.fixture(scope="module")
def news(conll):
    return "\n".join(" ".join(word for word, _ in sentence) for sentence in conll.tagged[:500])


def setting(tag, values):
    """A handler that gives these words these values of a tag."""

    def handler(tokenstring):
        tokens = tokenstring.split()
        for token in tokens.filter():
            place = tokens.tags.index(tag)
            token[place] = values.get(token[0], token[place])
        return tokens.join()

    return handler


def test_the_manuals_parse():
    assert MBSP.parse(PIZZA) == (
        "I/PRP/I-NP/O/NP-SBJ-1/O/i ate/VBD/I-VP/O/VP-1/A1/eat pizza/NN/I-NP/O/NP-OBJ-1/O/pizza "
        "with/IN/I-PP/B-PNP/O/P1/with a/DT/I-NP/I-PNP/O/P1/a fork/NN/I-NP/I-PNP/O/P1/fork "
        "././O/O/O/O/."
    )
    assert MBSP.parse("cats with hats") == (
        "cats/NNS/I-NP/O/O/A1/cat with/IN/I-PP/B-PNP/O/P1/with hats/NNS/I-NP/I-PNP/O/P1/hat"
    )
    assert str(MBSP.split(MBSP.parse("I sleep under a bridge"))[0].pnp[0].anchor) == "sleep"


def test_the_parse_is_the_pipelines(news):
    assert MBSP.split(MBSP.parse(news, tokenize=False)).xml == (
        ShallowParser(entities=None).analyze_sents(map(str.split, news.split("\n"))).xml
    )


@pytest.mark.parametrize("handler", [None, str])
def test_each_switch_keeps_or_drops_its_tags(on, handler):
    on.on_tokenize = handler
    text = f"{PIZZA} She gave him a book about owls."
    full = MBSP.parse(text).split()
    for tags, chunks, relations, anchors, lemmata in itertools.product([True, False], repeat=5):
        names = list(
            itertools.compress(SEVEN, [1, tags, chunks, chunks, relations, anchors, lemmata])
        )
        parsed = MBSP.parse(text, True, tags, chunks, relations, anchors, lemmata)
        assert (parsed, parsed.tags) == (full.reduce(names).join(), names)


def test_shortcuts(monkeypatch):
    text = "The old cats were sleeping. Bigger dogs barked."
    assert MBSP.tokenize(text) == "The old cats were sleeping .\nBigger dogs barked ."
    assert MBSP.tag("Cats sleep.") == "Cats/NNS sleep/VBP ./."
    assert (
        MBSP.chunk("the cats", tokenize=False, lemmata=True)
        == "the/DT/I-NP/O/the cats/NNS/I-NP/O/cat"
    )
    assert MBSP.lemmatize("The cats were sleeping.", tokenize=True) == "the cat be sleep ."
    assert [MBSP.lemma(word) for word in ("was", "Cats", "")] == ["be", "cat", ""]
    assert MBSP.nouns(text) == ["cats", "dogs"]
    assert MBSP.verbs(text, lemmatize=True) == ["be", "sleep", "bark"]
    assert MBSP.adjectives(text) == ["old", "Bigger"]
    assert MBSP.nouns("the café".encode("latin-1"), encoding="latin-1") == ["café"]
    monkeypatch.setattr(MBSP.config, "encoding", "utf-16")
    assert MBSP.tokenize("café".encode("utf-16")) == "café"


@pytest.mark.parametrize("tokenize", [True, False])
def test_odd_input(on, tokenize):
    for event in EVENTS:
        assert MBSP.parse(" \n", tokenize) == ""
        words = MBSP.split(MBSP.parse("and/or 1/2 & \x01 ни", tokenize))[0].string.split()
        assert words[:3] == ["and/or", "1/2", "&"] and words[-1] == "ни"
        setattr(on, event, str)
    with pytest.raises(TypeError, match="list"):
        MBSP.parse(["cats"], tokenize)


def test_start_and_stop_load_and_release():
    MBSP.start(timeout=120)
    assert all(map(MBSP.started, [MBSP.ALL, CHUNK, LEMMA, RELATION, MBSP.PREPOSITION]))
    model = weakref.ref(MemoryBasedTagger()._state)
    MBSP.stop()
    assert not MBSP.started() and not MBSP.started(CHUNK)
    assert MBSP.tag("cats") == "cats/NNS" and MBSP.started()
    gc.collect()
    assert MemoryBasedTagger()._state is not model()
    with pytest.raises(ValueError, match="'tagger'"):
        MBSP.started("tagger")


def test_models_from_another_folder(tmp_path):
    bundled = MBSP.config.paths["models"]
    tagger = MemoryBasedTagger([[("cats", "FW"), ("nap", "UH")]] * 3)
    tagger.save(tmp_path / "tagger.npz")
    MBSP.config.paths["models"] = tmp_path
    try:
        assert MBSP.tag("cats nap") == "cats/FW nap/UH"
        with pytest.raises(ValueError, match=r"chunker\.npz"):
            MBSP.parse("cats nap")
    finally:
        MBSP.config.paths["models"] = bundled


def test_handlers_that_change_nothing(on, news):
    plain, seen = MBSP.parse(news), []
    for event in EVENTS:
        setattr(on, event, lambda string: seen.append(string.tags) or string.split().join())
    assert MBSP.parse(news) == plain
    assert seen == [SEVEN[:n] for n in (1, 3, 4, 5, 6, 7)]


def test_without_handlers_only_the_result_is_written(monkeypatch):
    slash, calls = MBSP.event_pipeline.slash, []
    write = slash.write
    monkeypatch.setattr(slash, "write", lambda *a, **k: calls.append(k) or write(*a, **k))
    MBSP.parse(PIZZA)
    assert calls == [{"token": SEVEN}]


def test_later_stages_see_a_handlers_change(on):
    def parsed(text):
        return MBSP.split(MBSP.parse(text))[0]

    on.on_tokenize = lambda string: string.replace("u", "you")
    assert parsed("u saw it").tagged[0] == ("you", "PRP")
    assert parsed("I saw it").lemmata[1] == "see"
    on.on_parse_tags_and_chunks = setting(MBSP.PART_OF_SPEECH, {"saw": "NN"})
    assert parsed("I saw it").lemmata[1] == "saw"
    on.on_parse_tags_and_chunks = setting(CHUNK, {"saw": "I-ADVP"})
    assert parsed("I saw it").subjects == []
    assert parsed(PIZZA).anchors
    on.on_parse_prepositions = setting(PNP, dict.fromkeys(["with", "a", "fork"], "O"))
    assert parsed(PIZZA).pnp == parsed(PIZZA).anchors == []
    on.on_parse_prepositions = None
    on.on_parse_relations = setting(RELATION, {"pizza": "NP-TMP-1"})
    on.on_parse_pp_attachments = setting(ANCHOR, {"ate": "O", "I": "A1"})
    on.on_lemmatize = setting(LEMMA, {"I": "me"})
    sentence = parsed(PIZZA)
    assert (sentence.chunks[2].role, str(sentence.pnp[0].anchor)) == ("TMP", "I")
    assert sentence.lemmata[0] == "me"


def test_a_custom_tag_reaches_words_and_xml(on):
    def handler(string):
        tokens = string.split()
        tokens.tags.append("semantic", values=[["person", "action", "food/drink"]])
        return tokens.join()

    afterwards = handler(MBSP.parse("I eat pizza"))
    on.on_tokenize = handler
    assert MBSP.parse("I eat pizza") == afterwards
    word = MBSP.split(afterwards)[0].words[2]
    assert (word.semantic, word.custom_tags) == ("food/drink", {"semantic": "food/drink"})
    assert 'semantic="food/drink"' in MBSP.xml(afterwards)
    assert afterwards.split().filter(semantic="food*")[0][0] == "pizza"


@pytest.mark.parametrize(
    ("handler", "message"),
    [
        (lambda string: None, "must return a string"),
        (lambda string: string.split(), "join"),
        (lambda string: string.split().reduce([WORD, POS]).join(), "dropped the tag 'chunk'"),
        (lambda string: string + " extra", "line 1"),
        (setting(CHUNK, {"I": "noun"}), "'noun'"),
    ],
)
def test_a_bad_handler_is_named(on, handler, message):
    on.on_parse_tags_and_chunks = handler
    with pytest.raises((TypeError, ValueError), match=f"on_parse_tags_and_chunks.*{message}"):
        MBSP.parse(PIZZA)


def test_the_log_holds_the_stages_decisions(monkeypatch):
    log = MBSP.client.log
    log.clear()
    MBSP.parse(PIZZA)
    assert not log
    monkeypatch.setattr(MBSP.config, "log", True)
    MBSP.parse(PIZZA)
    assert log[RELATION] == {
        "ate VBD I PRP ?": "CATEGORY {NP-SBJ}\n",
        "ate VBD pizza NN ?": "CATEGORY {NP-OBJ}\n",
    }
    assert log[MBSP.PREPOSITION] == {"ate VBD with IN fork NN ?": "CATEGORY {VP}\n"}
    assert log[LEMMA]["ate VBD ?"] == "CATEGORY {eat}\n"
    assert log[CHUNK]["I ate pizza with a fork ."].endswith(" ././O <utt>\n")
    log.clear()


def test_exports(capsys, program):
    parsed = MBSP.parse(PIZZA)
    sentence = MBSP.split(parsed).sentences[0]
    MBSP.pprint(parsed)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["WORD", "TAG", "CHUNK", "ROLE", "ID", "PNP", "ANCHOR", "LEMMA"] in rows
    assert ["I", "PRP", "NP", "SBJ", "1", "-", "-", "i"] in rows
    assert '<chunk type="NP" relation="SBJ" of="1.1">' in MBSP.xml(parsed)
    assert MBSP.xml("cats/NNS", token=[WORD, POS]).count('<word type="NNS">cats</word>') == 1
    assert (
        MBSP.tree.nltk_tree(sentence)
        .pformat(999)
        .startswith(
            "(S (NP (PRP I)) (VP (VBD ate) (PNP (PP (IN with)) (NP (DT a) (NN fork))))"
            " (NP (NN pizza))"
        )
    )
    dot = MBSP.tree.graphviz_dot(sentence)
    assert subprocess.run([program("dot")], input=dot, text=True, stdout=-1, check=True).stdout
    assert "fork" in dot
    with pytest.raises(TypeError, match="Sentence"):
        MBSP.tree.graphviz_dot(parsed)


CAT, SAT, ON_THE_MAT = "Chunk('The cat/NP-SBJ-1')", "Chunk('sat/VP-1')", "Chunk('on the mat/PNP')"
ON, THE_MAT = "Chunk('on/PP-CLR')", "Chunk('the mat/NP-CLR')"
SECTION_7 = {
    "text.string, sentence.string == text.string": "('The cat sat on the mat .', True)",
    "text.sentences == text.copy() == MBSP.Text.from_xml(text.xml) == [sentence]": "True",
    "text.append(sentence) or len(text)": "2",
    "MBSP.Sentence.from_xml(sentence.xml) == sentence.copy() == sentence": "True",
    "sentence.slice(3, 6).parent is sentence, sentence.id == sentence.copy().id": "(True, False)",
    "sentence.start, sentence.stop, sentence.token[4] == MBSP.REL": "(0, 7, True)",
    "sentence.words[0], sentence.tagged[1]": "(Word('The/DT'), ('cat', 'NN'))",
    "sentence.lemmata[2], sentence.parts_of_speech[2]": "('sit', 'VBD')",
    "sentence.chunks": f"[{CAT}, {SAT}, {ON}, {THE_MAT}]",
    "sentence.subjects, sentence.objects, sentence.verbs": f"([{CAT}], [], [{SAT}])",
    "sentence.relations": f"{{'SBJ': {{1: {CAT}}}, 'VP': {{1: {SAT}}}, 'OBJ': {{}}}}",
    "sentence.pnp, sentence.anchors": f"([{ON_THE_MAT}], [{SAT}])",
    "sentence.constituents(pnp=True)": f"[{CAT}, {SAT}, {ON_THE_MAT}, Word('./.')]",
    "sentence.get(2), sentence.get(0, tag=MBSP.ROLE)": "('sit', 'SBJ')",
    "next(sentence.loop(MBSP.WORD, MBSP.POS))": "('The', 'DT')",
    "sentence.indexof('NN*', tag=MBSP.POS)": "[1, 5]",
    "sentence.nltk_tree().label()": "'S'",
    "MBSP.Sentence('cats/NNS', token=[MBSP.WORD, MBSP.POS]).words": "[Word('cats/NNS')]",
    "new.append(word='cats', lemma='cat', type='NNS', chunk='NP') or new.chunks": (
        "[Chunk('cats/NP')]"
    ),
    "new.append(*new.parse_token('cats/NNS/I-NP/O/O/O/cat')) or new.words": "[Word('cats/NNS')]",
    "chunk.sentence is sentence, chunk.start, chunk.stop, chunk.string": "(True, 0, 2, 'The cat')",
    "chunk.words[1], chunk.head": "(Word('cat/NN'), Word('cat/NN'))",
    "chunk.lemmata, chunk.tagged[0]": "(['the', 'cat'], ('The', 'DT'))",
    "chunk.type, chunk.role, chunk.relation, chunk.relations": "('NP', 'SBJ', 1, [(1, 'SBJ')])",
    "chunk.related, chunk.verb": f"([{SAT}], {SAT})",
    "chunk.subject, chunk.object, chunk.verb.subject": f"(None, None, {CAT})",
    "chunk.modifiers, chunk.conjunctions": "([], [])",
    "chunk.pnp, chunk.anchor, chunk.verb.attachments": f"(None, None, [{ON_THE_MAT}])",
    "chunk.previous(), chunk.next(type='NP'), chunk.nearest()": f"(None, {THE_MAT}, {SAT})",
    "(made := MBSP.Chunk(sentence, type='X')).append(sentence[6]) or made": "Chunk('./X')",
    "isinstance(pnp, MBSP.PNPChunk), pnp.string": "(True, 'on the mat')",
    "pnp.chunks, pnp.preposition": f"([{ON}, {THE_MAT}], {ON})",
    "pnp.anchor, pnp.guess_anchor()": f"({SAT}, {SAT})",
    "pnp.chunks[0].prepositional_noun_phrase is pnp[0].prepositional_noun_phrase is pnp": "True",
    "word.sentence is sentence, word.index, word.string, word.lemma": "(True, 2, 'sat', 'sit')",
    "word.type, word.part_of_speech, word.chunk, word.pnp": f"('VBD', 'VBD', {SAT}, None)",
    "word.tags()": "['sat', 'VBD', 'B-VP', 'O', 'VP-1', 'A1', 'sit']",
    "MBSP.Word(sentence, 'owl', type='NN')": "Word('owl/NN')",
    "[MBSP.split(f'up/I-ADVP {x}/O down/I-ADVP', [MBSP.WORD, MBSP.CHUNK])[0].chunks[0]"
    ".conjunctions[0][1] for x in ('and', 'or')] == [MBSP.AND, MBSP.OR]": "True",
}


@pytest.mark.parametrize("expression", SECTION_7)
def test_the_objects(expression):
    text = MBSP.split(MAT)
    names = {"MBSP": MBSP, "text": text, "sentence": text[0], "new": MBSP.Sentence()}
    names |= {"chunk": text[0].chunks[0], "pnp": text[0].pnp[0], "word": text[0].words[2]}
    assert repr(eval(expression, names)) == SECTION_7[expression]


def test_mbsp_1_4_sentence_attributes():
    sentence = MBSP.split(MAT)[0]
    assert sentence.word == sentence.words
    assert sentence.chunk == sentence.phrases == sentence.chunks
    assert sentence.prepositional_phrases == sentence.prepositional_noun_phrases == sentence.pnp
    assert (sentence.pos[:3], sentence.lemma[:3]) == (["DT", "NN", "VBD"], ["the", "cat", "sit"])
    assert sentence.nouns == [sentence[1], sentence[5]]
    assert MBSP.Sentence("cats", token=[WORD]).nouns == []


def test_mbsp_1_4_word_and_chunk_attributes():
    sentence = MBSP.split(MAT)[0]
    word, chunk = sentence[5], sentence.chunks[3]
    assert (word.tag, word.pos, word.phrase) == ("NN", "NN", chunk)
    assert (chunk.tag, chunk.pos, chunk.part_of_speech, chunk.range) == ("NP", "NP", "NP", [4, 5])
    assert word.prepositional_phrase is chunk.prepositional_phrase is sentence.pnp[0]
    word.tag, chunk.pos = "JJ", MBSP.ADJP
    assert (sentence.pos[5], chunk.type) == ("JJ", "ADJP")
    chunk.extend(sentence[6:])
    assert chunk.string == "the mat ."


def test_mbsp_1_4_constants():
    chunk = MBSP.split(MAT)[0].chunks[0]
    assert (chunk.type, chunk.role) == (MBSP.NP, MBSP.SBJ)
    for name in CHUNK_TYPES_AND_ROLES:
        assert getattr(MBSP, name) == name


def test_each_exported_name_is_in_the_docs_table():
    manual = (Path(__file__).parents[2] / "docs/mbsp.md").read_text("utf-8")
    table = manual.partition("## Every name")[2]
    cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    names = {name.split(".")[-1] for cell in cells for name in re.findall(r"`(.*?)`", cell)}
    assert set(MBSP.__all__) - names <= {
        "client",
        "config",
        "events",
        "server",
        "tokenizer",
        "tree",
    }
