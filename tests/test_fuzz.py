"""Damaged, oversized and untidy input gives a result, or a ValueError that names the place."""

import io
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from nltk_mbsp import MemoryBasedChunker, ShallowParser, Text, parse_files
from nltk_mbsp.cli import main
from nltk_mbsp.cli.corpus_arguments import examples
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.text.formats import FORMATS, READERS
from nltk_mbsp.timbl.experiment import run
from nltk_mbsp.timbl.options import parse_options
from tests.samples import GOLD, PENN, STAGES, TAGGED

MODELS = Path(__file__).parent / "models/1"
ODD = [*"\x01\x1c\x85\xa0\xad\u200b\u200d\u2028\ufeff\u0301İßﬁ²٣“’…😀中\t\r\n /&<>\"'.-_#()*,"]
BITS = [*ODD, "", "0", "2", "-1", "9" * 11, "9" * 5000, "1e999", "null", "[]", "B-", "A1", "&#0;"]
CONLLU = """1 Owls owl NOUN NNS _ 2 nsubj 2:nsubj _
2 hunt hunt VERB VBP _ 0 root 0:root _
3 at at ADP IN _ 4 case 4:case _
4 night night NOUN NN _ 2 obl 2:obl _
""".replace(" ", "\t")
COLUMNS = 'Owls\tNNS\tB-NP\nsaid\tVBD\tB-VP\n"\t``\tO\n1,000\tCD\tB-NP\n\n'


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(text, name="input"):
    Path(name).write_bytes(text.encode())
    return name


def mutated(text, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        parts = re.findall(chance.choice([r"\w+|\W", r"\S+|\s", r".*\n?"]), text) or [""]
        at, other = chance.randrange(len(parts)), chance.choice(parts)
        parts[at] = chance.choice(["", other, other + parts[at], *chance.sample(BITS, 2)])
        text = "".join(parts)
    return text


def fuzz(text, read, rounds=150):
    """Yield what ``read`` gives for the mutations that it takes. It must take and refuse some."""
    refused = 0
    for seed in range(rounds):
        try:
            found = read(write(mutated(text, random.Random(seed))))
        except ValueError as error:
            assert "input" in str(error), seed
            refused += 1
        else:
            yield found
    assert 0 < refused < rounds


def write_every_format(text):
    for name in FORMATS:
        try:
            text.to_string(name)
        except ValueError as error:
            assert "XML cannot hold" in str(error)


@pytest.mark.parametrize("format", READERS)
def test_damaged_parses(format):
    token = GOLD[0].token
    for text in fuzz(GOLD.to_string(format), lambda path: Text.from_file(path, format, token)):
        write_every_format(text)


@pytest.mark.parametrize("corpus", [PENN, CONLLU], ids=["trees", "conllu"])
def test_damaged_treebanks(corpus):
    for sentences in fuzz(corpus, lambda path: examples("relations", path, "train", None)):
        write_every_format(Text(sentences))


def test_damaged_columns():
    for sentences in fuzz(COLUMNS * 3, lambda path: examples("chunker", path, "train", None)):
        assert all(sentences)


@pytest.mark.filterwarnings("ignore:.*not parsed")
def test_damaged_json_lines():
    def parsed(path):
        parse_files([path], output := io.BytesIO(), parser=parser, field="text")
        return output.getvalue().split(b"\n")[:-1]

    parser = ShallowParser(threads=1)
    for lines in fuzz('{"id": [1.5], "text": "Owls \\"hunt\\"."}\n{"text": "Hi"}\n', parsed):
        records = [json.loads(x, strict=False, parse_int=float) or {} for x in lines]
        assert all(("parse" in x) == (x.get("text") is not None) for x in records)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("train", "-f input -mM"),
        ("weights", "-f train -t train -w input"),
        ("base", "-i input -t train"),
    ],
)
def test_damaged_timbl_files(name, options):
    def timbl(options):
        run(parse_options(options.split()), lambda line: None)

    write("a x P\na y Q\nb x P\nb z Q\n", "train")
    timbl("-f train -I base -W weights")
    assert list(fuzz(Path(name).read_text(), lambda _: timbl(options), 100))


@pytest.mark.parametrize("path", sorted(MODELS.glob("*.npz")), ids=lambda path: path.stem)
def test_damaged_bytes_of_a_model(path):
    kind, _, answers, expected = STAGES[path.stem.partition("-")[0]]
    whole, chance = path.read_bytes(), random.Random(0)
    records = [found.start() for found in re.finditer(rb"PK[\1\3\5]", whole)]
    for _ in range(25):
        at = chance.choice(records) + chance.randrange(100)
        new = chance.choice([chance.randbytes(1), b"\xff\xff\xff\x7f"])
        Path("input").write_bytes(whole[:at] + new + whole[at + len(new) :])
        try:
            stage = kind.load("input")
        except ValueError as error:
            assert "input is damaged" in str(error)
        else:
            assert answers(stage) == expected


def test_a_model_header_past_the_limits():
    np.savez("deep", header=np.frombuffer(b"[" * 10**6, np.uint8))
    with pytest.raises(ValueError, match=r"deep\.npz is damaged"):
        MemoryBasedChunker.load("deep.npz")
    header = json.dumps((saved := Saved.read(MODELS / "chunker.npz")).header)
    many = "".join(f'"B-{number}", ' for number in range(60_000))
    Saved(json.loads(header.replace('"labels": [', '"labels": [' + many)), saved.arrays).write("m")
    with pytest.raises(ValueError, match="labels are over the limit"):
        MemoryBasedChunker.load("m")


@pytest.mark.parametrize(
    ("stage", "old", "new"),
    [
        ("attacher", '"anchor"', '"other"'),
        ("chunker", '"options": {}', '"options": {"chunk_types": 5}'),
    ],
)
def test_a_model_that_could_not_run_is_refused_by_name(stage, old, new):
    saved = Saved.read(MODELS / f"{stage}.npz")
    Saved(json.loads(json.dumps(saved.header).replace(old, new)), saved.arrays).write("input")
    with pytest.raises(ValueError, match="input is damaged"):
        STAGES[stage][0].load("input")


def test_xml_that_lists_countless_tags():
    names = ",".join(map(str, range(1000)))
    with pytest.raises(ValueError, match="line 1: token lists 1,001 tags"):
        Text.from_xml(f"<sentence token='word,{names}'><word>a</word></sentence>")


def test_odd_unicode_survives_the_pipeline_and_the_formats():
    parser, chance = ShallowParser(threads=1), random.Random(0)
    pieces = [*ODD, "\0", "\ud800", "\U0010ffff", "owls ", "hunt ", "in ", "n't", "&slash;", "U.S."]
    for _ in range(100):
        text = parser.analyze("".join(chance.choices(pieces, k=20)))
        write_every_format(text)
        for format in ("slash", "conll", "json"):
            assert Text.from_string(text.to_string(format), format).string == text.string


@pytest.mark.parametrize(
    ("command", "make", "message"),
    [
        ("parse -T", lambda: "a\n" + "a " * 20_001, "input: line 2: a sentence of 20,001"),
        ("evaluate tagger", lambda: "a " * 1001, "input, line 1 is over the limit of 1,000 col"),
        ("evaluate tagger", lambda: "\n(S\n" + "(NN a)\n" * 100_000, "input, line 2: the tree is"),
        ("evaluate tagger", lambda: "(S\n(NP (DT a) cat))", "input, line 2: 'cat' has no tag"),
        (
            "evaluate tagger",
            lambda: "".join(f"{n}\ta\ta\tX\tX\t_\t0\troot\t_\t_\n" for n in range(1, 20_002)),
            "input, line 20001: the sentence is over",
        ),
        ("evaluate tagger", lambda: "1 a\n2 b\n3 c\n4 .\n", "numbers the tokens"),
        ("evaluate attacher", lambda: "a b c d V\na b c d X\n", "input, line 2: a quadruple's"),
        ("evaluate tagger", lambda: "word" + " pos tag" * 99 + " x\n" + "a B\n" * 2, "line 1"),
        (
            "evaluate tagger",
            lambda: "(S " + "(NP-SBJ (NN a)) " * 500 + "(VP " + "(VB b) " * 500 + "))",
            "limit of 200,000 relations",
        ),
        ("parse --format xml --field a", lambda: '\n{"a": "\\ud800"}', "input, line 2: XML"),
        ("timbl -f", lambda: "a " * 20_002, "input has 20001 features"),
    ],
)
def test_refusals_name_the_place(command, make, message):
    result = CliRunner().invoke(main, [*command.split(), write(make())])
    assert result.exit_code == 1 and message in result.stderr


@pytest.mark.parametrize(
    ("clean", "untidy"),
    [
        (COLUMNS, "Word\tPOS\tChunk\n" + COLUMNS),
        (COLUMNS, COLUMNS.replace('"', '""""').replace("1,000", '"1,000"')),
        (COLUMNS, re.sub(r"[^\t\n]+", r'"\g<0>"', COLUMNS.replace('"', '""'))),
        (CONLLU, CONLLU.replace("\n", "\t\n")),
        (PENN, re.sub(r"(?m)^.+", r"( \g<0> )", PENN)),
        (PENN, PENN.replace(")", " )")),
    ],
    ids=["header", "spreadsheet", "all quoted", "last tab", "wrapped", "spaced"],
)
def test_untidy_corpora_read_as_clean_ones(clean, untidy):
    expected = examples("tagger", write(clean), "train", None)
    assert examples("tagger", write(untidy), "train", None) == expected


@pytest.mark.parametrize("corpus", [PENN, GOLD.to_string("conllu")], ids=["trees", "conllu"])
def test_a_treebank_from_a_pipe(corpus, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(corpus.encode())))
    assert examples("tagger", "-", "train", None) == TAGGED
