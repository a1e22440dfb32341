import pickle
import re
import textwrap
import tracemalloc
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, repeat

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.corpus import PlaintextCorpusReader, gutenberg

from benchmarks.suites.tokenizer import read_documents, sentence_f1, treebank_f1
from nltk_mbsp import ranges
from nltk_mbsp.tokenize import (
    LONGEST_SENTENCE,
    LONGEST_TOKEN,
    Range,
    SentenceTokenizer,
    Tokenizer,
    sent_tokenize,
    word_tokenize,
)


def sentences(batches):
    return [
        (batch.words[start:stop], batch.spans[start:stop].tolist())
        for batch in batches
        for start, stop in pairwise([0, *batch.ends])
    ]


def shown(text, **options):
    """Tokens between spaces, and sentences between bars."""
    columns = Tokenizer(**options).segment(text)
    return " | ".join(" ".join(words) for words, _ in sentences([columns]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \n\n", ""),
        ("“We won.” They left.", "“ We won . ” | They left ."),
        ('"Why?" she asked. "Go!"', '" Why ? " she asked . | " Go ! "'),
        ('He said "no."They left.', 'He said " no . " | They left .'),
        ("It fell. (Nobody saw.) Odd.", "It fell . | ( Nobody saw . ) | Odd ."),
        ("It fell.[2] It rose.", "It fell . [ 2 ] | It rose ."),
        ("Wait... then go... Now?!", "Wait ... then go ... | Now ?!"),
        (
            'She left.--"Why?--He came!--and went."',
            'She left . -- | " Why ? -- | He came ! -- and went . "',
        ),
        ("A title\n\nthe text\ngoes on", "A title | the text goes on"),
        ("Great :) See you", "Great :) | See you"),
        ("好。好。", "好 。 | 好 。"),
        # Abbreviations
        ("She has a D.D.S.: she is qualified.", "She has a D.D.S. : she is qualified ."),
        ("Dr. T. De Smedt of the U.S. Army", "Dr. T. De Smedt of the U.S. Army"),
        ("We left the U.S. They stayed.", "We left the U.S. | They stayed ."),
        ("We sold Acme Inc. Prices fell.", "We sold Acme Inc . | Prices fell ."),
        ("Acme Corp. Chairman Paul I. Lee", "Acme Corp. Chairman Paul I. Lee"),
        ("So do I. Ann does not.", "So do I . | Ann does not ."),
        ("See Fig. 2 or No. 5. No. Stop.", "See Fig. 2 or No. 5 . | No . | Stop ."),
        ("In St. Paul, on Elm St. It is red.", "In St. Paul , on Elm St. | It is red ."),
        ("At 5p.m. the Bldg. shuts, e.g. Mondays", "At 5p.m. the Bldg. shuts , e.g. Mondays"),
        ("a U.S.-based Ph.D. in AT&T's C++", "a U.S.-based Ph.D. in AT&T 's C++"),
        # Contractions
        ("She doesn’t know.", "She does n’t know ."),
        ("it's\tit's\nIT'S", "it 's it 's IT 'S"),
        ("won't cannot gonna I'd've", "wo n't can not gon na I 'd 've"),
        ("Im sure youre not, I DIDNT IM 'im", "I m sure you re not , I DID NT IM 'im"),
        ("O'Neil's boys' '90s 'toys' 'tis", "O'Neil 's boys ' '90s ' toys ' 't is"),
        # Numbers
        ("US$100, 1.2MB, 31/12/2010, 5%", "US$ 100 , 1.2MB , 31/12/2010 , 5 %"),
        ("€1,000.50 at 9:30, -3 or .5 at 4°C.", "€ 1,000.50 at 9:30 , -3 or .5 at 4 °C ."),
        # Addresses
        (
            "Write to info@example.org or see https://example.org/a?b=1.",
            "Write to info@example.org or see https://example.org/a?b=1 .",
        ),
        ("(www.example.org/a_(b)), <a+b@c.de>", "( www.example.org/a_(b) ) , < a+b@c.de >"),
        ("@ann #news &amp; &#8217;", "@ann #news &amp; &#8217;"),
        # Missing spaces
        ("It rained.We left,sadly(at six).", "It rained . | We left , sadly ( at six ) ."),
        ("Mr.Lee opened notes.txt on Example.Com", "Mr. Lee opened notes.txt on Example.Com"),
        # Lists
        ("Buy\n1. milk\n2. Eggs\n3) tea", "Buy | 1 . milk | 2 . Eggs | 3 ) tea"),
        ("Buy\na) milk\nb) eggs\n* tea\n• jam", "Buy | a ) milk | b ) eggs | * tea | • jam"),
        ("Buy\n- milk\n- eggs", "Buy | - milk | - eggs"),
        ("We scored\n5. Then - so\n- we left", "We scored 5 . | Then - so - we left"),
        ("By:\nJ. Lee,\nK. Ray", "By : J. Lee , K. Ray"),
        # Hyphens
        ("a well-off so--so and/or man", "a well-off so -- so and/or man"),
        ("mar-\nket Great- \r\n Britain", "market Great-Britain"),
        ("well-\nread 12-\nday up-to-\ndate", "well-read 12-day up-to-date"),
        ("pre-\nand post-war pota-\nto soup", "pre- and post-war potato soup"),
        ("mar\xadket mar\xad\nket tobac-\nco. Then", "market market tobacco . | Then"),
        ("dark-\nskinned red-\nhaired", "dark-skinned red-haired"),
        ("mar\u200bket in\u200bfor\u200bmal\u200b. ก\u200bข", "market informal . | ก ข"),
        ("day-\nto-day 19th-\nhole", "day-to-day 19th-hole"),
        ("See http://example.org/a-\nb/c?d=1.", "See http://example.org/a-b/c?d=1 ."),
        ("mar-\n\nket", "mar - | ket"),
        # Nothing is markup unless asked
        ("<b>bold</b>", "< b > bold < / b >"),
        ("👍🏽👩‍🔬🇧🇪🇳🇱", "👍🏽 👩‍🔬 🇧🇪 🇳🇱"),
    ],
)
def test_words_and_sentences(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<h1>News</h1><p class='a>b'><b>Ann</b>'s here</p>", "News | Ann 's here"),
        ("a < b and c > d", "a < b and c > d"),
        ("a<b and c>d, <a@b.org>", "a < b and c > d , < a@b.org >"),
        ("one<br>\ntwo<br/><br/>three&nbsp;four", "one two | three four"),
        ("one\n<i>\ntwo", "one two"),
        ("<!DOCTYPE html>a <!-- <b> c --> d<script>if (x<y) z</script> e", "a d e"),
    ],
)
def test_markup_is_stripped_on_request(text, expected):
    assert shown(text, strip_markup=True) == expected


def test_outside_penn_mode_units_split_and_contractions_are_spelled_out():
    text = "Won't Ann's 1.2MB fit? We’re 3rd."
    assert shown(text, penn=False) == "Will not Ann 's 1.2 MB fit ? | We are 3rd ."
    assert Tokenizer(penn=False).tokenize(text)[:2] == ["Wo", "n't"]


@pytest.mark.parametrize(
    "name",
    ["1',2'-trifenol", "g(R),ga(S),6a(R)-bis-tetrahydrofuranylurethane", "(S)-ketamine", "Ca2+"],
)
def test_biomedical_mode_keeps_names_whole(name):
    text = f"Add {name}, salt,water (or {name})."
    assert shown(text, biomedical=True) == f"Add {name} , salt , water ( or {name} ) ."
    assert name not in Tokenizer().tokenize(text)


def test_a_users_ranges_stay_whole():
    mine = Range(["Yahoo!", "bzw."])
    mine.patterns.append(re.compile(r"^\w+::\w+$"))
    text = "(Yahoo!'s std::map, bzw. Yahoo!) Fine."
    assert shown(text, ranges=[mine]) == "( Yahoo! 's std::map , bzw. Yahoo! ) Fine ."
    assert "std::map" in mine
    assert "std::map," not in mine


@pytest.mark.parametrize(
    ("name", "member"),
    [
        ("abbreviations", "U.K."),
        ("abbreviations", "Dept."),
        ("numeric", "31/12/2010"),
        ("URI", "a@example.org"),
        ("entities", "&amp;"),
        ("biomedical", "1',2'-trifenol"),
    ],
)
def test_predefined_ranges(name, member):
    assert [each.name for each in ranges.PREDEFINED if member in each] == [name]
    assert "cat." not in getattr(ranges, name)


def test_an_extended_predefined_range_reaches_only_later_tokenizers():
    earlier = Tokenizer()
    ranges.abbreviations.append("usw.")
    try:
        assert Tokenizer().tokenize("usw. so") == ["usw.", "so"]
        assert earlier.tokenize("usw. so") == word_tokenize("usw. so") == ["usw", ".", "so"]
    finally:
        ranges.abbreviations.clear()


def test_a_broken_words_span_covers_both_halves():
    columns = Tokenizer().segment("a mar-\nket")
    assert (columns.words, columns.spans.tolist()) == (["a", "market"], [[0, 1], [2, 10]])
    assert Tokenizer().tokenize("a mar-\nket") == ["a", "mar-\nket"]


def test_quotes_are_rewritten_as_nltk_does(nltk_data):
    nltk_data("tokenizers/punkt_tab")
    text = "\"Go,\" he said (\"now\"), ''please'', ``fast'' or “slowly”. \"No.\""
    assert word_tokenize(text) == nltk.word_tokenize(text)
    assert sent_tokenize(text) == nltk.sent_tokenize(text)


FRAGMENTS = [
    *"aA1.,:!?'\"`()[]<>-/@&;*+_ \n\r\0é’…\xad\u0301\u200b\u200d\ud800😀",
    *["n't", "'s", "etc.", "U.S.", "The", "Dr.", "can", "not", "http://", "&amp;", "kg", "and "],
    *["<b>", "<p>", "<!--", "-->", "<script>", "</script>", "\n1. ", "\n2. ", "-\n", "\r\n", ". "],
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=200).map("".join) | st.text()
MODES = {"penn": st.booleans(), "biomedical": st.booleans()}


@given(TEXTS, st.fixed_dictionaries(MODES))
def test_spans_are_in_order_and_leave_out_only_spaces(text, options):
    tokenizer = Tokenizer(**options)
    spans = list(tokenizer.span_tokenize(text))
    assert all(start < stop for start, stop in spans)
    assert tokenizer.tokenize(text) == [text[start:stop] for start, stop in spans]
    for (_, stop), (start, _) in pairwise([(0, 0), *spans, (len(text), 0)]):
        assert stop <= start
        assert re.fullmatch(r"[\s\u200b\u200e\u200f\ufeff]*", text[stop:start])
    whole = [(each[0][0], each[-1][1]) for _, each in sentences([tokenizer.segment(text)])]
    assert list(SentenceTokenizer(**options).span_tokenize(text)) == whole


@given(TEXTS, st.integers(1, 9000), st.fixed_dictionaries({**MODES, "strip_markup": st.booleans()}))
def test_a_stream_does_not_depend_on_its_cuts(text, size, options):
    text *= 20_000 // (len(text) + 1)  # far longer than the scanner looks ahead
    tokenizer = Tokenizer(**options)
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    assert sentences(tokenizer.segment_stream(pieces)) == sentences([tokenizer.segment(text)])


def test_a_novel_streams_letter_by_letter_in_small_batches(nltk_data):
    nltk_data("corpora/gutenberg")
    text = gutenberg.raw("carroll-alice.txt")
    batches = list(Tokenizer().segment_stream(iter(text)))
    assert sentences(batches) == sentences([Tokenizer().segment(text)])
    assert max(len(batch.words) for batch in batches) < 5000


@pytest.mark.parametrize("unit", ["a", "a ", '"', "'", ".", ". ", "<", "(", "a+", "a-\n", "1. \n"])
def test_endless_input_is_split_at_the_limits_in_bounded_memory(unit):
    tokenizer = Tokenizer(strip_markup=True, biomedical=True)
    piece, covered = unit * (10_000 // len(unit)), 0
    for batch in tokenizer.segment_stream(repeat(piece, 30)):
        lengths = batch.spans[:, 1] - batch.spans[:, 0]
        assert lengths.max() <= LONGEST_TOKEN
        assert max(stop - start for start, stop in pairwise([0, *batch.ends])) <= LONGEST_SENTENCE
        covered += lengths.sum()
    assert covered >= 30 * len("".join(piece.split()))


def test_a_stream_keeps_nothing_of_earlier_batches():
    tracemalloc.start()
    for _ in Tokenizer().segment_stream(repeat("A long text goes on. " * 100, 1000)):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


PROSE = (
    "Dr. É. Müller didn't find the office at 5 p.m. \"It's on floor 2. Ask for Zoé,\" we said. "
    "See fig. 3 - the first map - or (a) the staff's file, p. 4. The café's René Inc. "
    "We took offer 1. It is well-known. \"Why?\" she asked. 'Fine.' They left the U.S. It was late."
)


def curled(text):
    text = re.sub(r"(?<!\S)'", "‘", re.sub(r'(?<!\S)"', "“", text))
    return text.replace("'", "’").replace('"', "”")


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace(" ", "\u200b"),
        lambda text: "\ufeff" + text.replace(" ", " \u200b"),
        lambda text: text.replace("ffi", "ﬃ").replace("ff", "ﬀ").replace("fi", "ﬁ"),
        lambda text: unicodedata.normalize("NFD", text),
        curled,
    ],
)
def test_typography_changes_nothing(vary):
    plain = unicodedata.normalize("NFKC", shown(vary(PROSE)))
    assert plain.translate(str.maketrans("‘’“”", "''\"\"")) == shown(PROSE)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_wrapping_changes_nothing(newline):
    for width in range(25, 100):
        assert shown(newline.join(textwrap.wrap(PROSE, width))) == shown(PROSE)


def test_pickles_and_threads_give_the_same_answers():
    tokenizer = Tokenizer(ranges=[Range(["Zoé,"], [r"\d\."])], penn=False)
    copy = pickle.loads(pickle.dumps(tokenizer))
    texts = [PROSE[start:] * 50 for start in range(32)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(copy.tokenize, texts)) == tokenizer.tokenize_sents(texts)
    assert "Zoé," in copy.tokenize(PROSE)
    assert "a1" in pickle.loads(pickle.dumps(Range([], [r"a\d"])))


def test_a_corpus_reader_takes_both_tokenizers(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(tmp_path)])
    (tmp_path / "a.txt").write_text("It's here. Go.\n\nNow\n")
    reader = PlaintextCorpusReader(str(tmp_path), "a.txt", Tokenizer(), SentenceTokenizer())
    assert list(reader.sents()) == [["It", "'s", "here", "."], ["Go", "."], ["Now"]]
    assert list(reader.words()) == ["It", "'s", "here", ".", "Go", ".", "Now"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: word_tokenize(b"abc"), TypeError, "bytes b'abc'"),
        (lambda: sent_tokenize(["a"]), TypeError, r"list \['a'\]"),
        (lambda: Tokenizer().segment(None), TypeError, "None"),
        (lambda: word_tokenize("a", "dutch"), ValueError, "'dutch'"),
        (lambda: Range("Yahoo!"), TypeError, r"write \['Yahoo!'\]"),
        (lambda: Tokenizer(ranges=Range(["a."])), TypeError, "list of ranges, found 'a.'"),
        (lambda: Tokenizer(ranges=[Range(["New York"])]), ValueError, "'New York'"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_sentence_ends_are_no_worse_than_punkts(shared, nltk_data):
    nltk_data("tokenizers/punkt_tab")
    documents = read_documents(shared("corpora/ewt/test.conllu.gz"))
    punkt = nltk.tokenize.PunktTokenizer()
    assert sentence_f1(SentenceTokenizer(), documents) >= sentence_f1(punkt, documents)


def test_tokens_are_no_worse_than_nltks(nltk_data):
    nltk_data("tokenizers/punkt_tab")
    nltk_data("corpora/treebank")
    assert treebank_f1(word_tokenize) >= treebank_f1(nltk.word_tokenize)


@pytest.mark.parametrize("opener", ["<script>", "<style>", "<!--"])
@pytest.mark.parametrize("piece_length", [7, 1000, 10**6])
def test_unclosed_markup_is_text(opener, piece_length):
    filler = "More text follows. " * 1000
    hidden = f"<script>{filler}</script><!--{filler}-->"
    text = f"{hidden}Use the {opener} tag. {filler}"
    pieces = (text[i : i + piece_length] for i in range(0, len(text), piece_length))
    batches = Tokenizer(strip_markup=True).segment_stream(pieces)
    expected = Tokenizer().tokenize(text.removeprefix(hidden))
    assert [word for batch in batches for word in batch.words] == expected


def test_known_hyphenated_words_keep_a_hyphen_at_a_line_end():
    text = "She will re-\nsign with the Co-\r\nops web-\nsite, re-\nmember."
    expected = "She will re-sign with the Co-ops website , remember ."
    assert word_tokenize(text) == expected.split()
