"""JSON, CSV and TSV inputs of the parse, search and triples commands."""

import csv
import io
import json
from pathlib import Path
from types import SimpleNamespace

import nltk
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from nltk_mbsp import ParsedCorpusReader, ShallowParser, parse_files
from nltk_mbsp.cli import main
from nltk_mbsp.corpus.records import split_json_values

pytestmark = pytest.mark.filterwarnings("default:.*not parsed")

ROWS = [
    ["id", "body", "price"],
    ["007", 'Ann sold it; "cheap", too.\r\nOwls hunt.', "-1,5"],
    ["8", "", ""],
    ["9", "Cats sleep.", "2"],
]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])


def run_command(arguments, exit_code=0, stdin=None):
    result = CliRunner().invoke(main, arguments.split(), input=stdin)
    assert result.exit_code == exit_code, result.output
    return result


def format_table(rows, separator=","):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue().encode()


def read_table(result, separator=","):
    file = io.StringIO(result.stdout_bytes.decode(), newline="")
    return list(csv.reader(file, delimiter=separator))


def read_json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def parse_text(text, format="slash"):
    return ShallowParser().analyze(text).to_string(format).rstrip("\n")


def test_record_without_text_is_passed_through_and_counted():
    lines = ['{"id": 1}', '{"text": null}', "null", '{"text": "Ann sold it."}']
    Path("a.jsonl").write_text("\n".join(lines))
    result = run_command("parse a.jsonl")
    assert result.stdout.splitlines()[:3] == lines[:3]
    assert read_json_lines(result)[3]["parse"] == parse_text("Ann sold it.")
    assert "3 records not parsed" in result.stderr
    result = run_command("triples a.jsonl")
    assert result.stdout == "a.jsonl:4: Ann | sell | it\n" and "3 records" in result.stderr


@pytest.mark.parametrize(
    "bad_record",
    [
        '{"text": "a"',
        '{"text": "a"b"}',
        "{bad}",
        "7",
        '{"text": 3}',
        '{"text": "' + "a " * 20_001 + '"}',
    ],
    ids=lambda record: record[:16],
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_bad_record_does_not_affect_the_others(name, bad_record):
    records = ['{"text": "One"}', bad_record, '{"text": "Two"}']
    Path(name).write_text("\n".join(records) if name == "a.jsonl" else "[%s]" % ",\n".join(records))  # noqa: UP031
    result = run_command(f"parse -T {name}", 1)
    assert [x["text"] for x in read_json_lines(result) if x != 7 and "parse" in x] == ["One", "Two"]
    assert f"{name}, line 2: " in result.stderr
    for _ in range(2):
        assert f"{name}, line 2: " in run_command(f"parse -T {name} -o out", 1).stderr
    reader = ParsedCorpusReader(Path("out").absolute(), token=["word", "part-of-speech"])
    assert list(reader.words()) == ["One", "Two"]


def test_search_continues_after_a_bad_record():
    result = run_command("search owls --field text", 1, stdin='oops\n{"text": "Owls hunt."}\n')
    assert result.stdout == "-:2: [[Owls]] hunt.\n" and "line 1: " in result.stderr


def test_control_character_in_xml_affects_only_its_record():
    Path("a.jsonl").write_text('{"text": "a\\u001bb"}\n{"text": "Owls hunt."}\n')
    result = run_command("parse a.jsonl --format xml", 1)
    assert read_json_lines(result)[1]["parse"] == parse_text("Owls hunt.", "xml")
    assert "a.jsonl, line 1: " in result.stderr


@pytest.mark.parametrize("indent", [None, 2])
def test_json_array_is_read_like_json_lines(indent):
    records = [{"id": [1, {"a": "]"}], "text": 'Ann sold "it".'}, {"text": "Owls hunt."}]
    Path("a.json").write_text(json.dumps(records, indent=indent))
    expected = [record | {"parse": parse_text(record["text"])} for record in records]
    assert read_json_lines(run_command("parse a.json")) == expected
    result = run_command("parse --field text", stdin=Path("a.json").read_bytes())
    assert read_json_lines(result) == expected
    triple = read_json_lines(run_command("triples a.json --format json"))[0]
    assert triple["record"] == {"id": [1, {"a": "]"}]}


JSON_STRINGS = st.text('a"\\{}[],:\n', max_size=5)
JSON_VALUES = st.recursive(
    JSON_STRINGS | st.none(),
    lambda x: st.lists(x, max_size=3) | st.dictionaries(JSON_STRINGS, x, max_size=3),
    max_leaves=6,
)


@given(
    st.lists(st.dictionaries(JSON_STRINGS, JSON_VALUES, max_size=3), max_size=3),
    st.sampled_from([None, 1]),
    st.integers(1, 9),
)
def test_json_array_splitting_is_independent_of_piece_size(records, indent, size):
    source = json.dumps(records, indent=indent)
    pieces = [source[i : i + size] for i in range(0, len(source), size)]
    assert [json.loads(value) for _, value in split_json_values(pieces, "a")] == records


@pytest.mark.parametrize("separator", ",;\t|")
def test_table_keeps_its_columns_and_gets_a_parse_column(separator):
    Path("a.csv").write_bytes(format_table(ROWS, separator))
    expected = [[*ROWS[0], "parse"], *([*row, parse_text(row[1])] for row in ROWS[1:])]
    assert read_table(run_command("parse a.csv --field body"), separator) == expected
    result = run_command("parse --field body", stdin=Path("a.csv").read_bytes())
    assert read_table(result, separator) == expected


@pytest.mark.parametrize("arguments", ["parse", "triples", "search a", "parse --field nosuch"])
def test_table_without_a_valid_field_lists_its_columns(arguments):
    Path("a.tsv").write_bytes(format_table(ROWS, "\t"))
    result = run_command(f"{arguments} a.tsv", 1)
    assert result.stdout == "" and "'id', 'body', 'price'" in result.stderr


def test_findings_have_the_other_columns():
    Path("a.csv").write_bytes(format_table([["line", "body", "price"], *ROWS[1:]]))
    header, *rows = read_table(run_command("search cats|ann a.csv --field body --format csv"))
    assert header[-3:] == ["sentence", "line_", "price"]
    assert [(row[1], *row[-2:]) for row in rows] == [("2", "007", "-1,5"), ("5", "9", "2")]
    triple = read_json_lines(run_command("triples a.csv --field body --format json"))[0]
    assert triple["record"] == {"line": "007", "price": "-1,5"}


def test_no_output_cell_is_a_formula():
    Path("a.csv").write_bytes(format_table([["=h", "body"], ["@SUM(A1)", "=1+2"], ["a;=1", "b"]]))
    result = run_command("parse a.csv --field body")
    header, row, _ = read_table(result)
    assert [cell[:2] for cell in (header[0], *row)] == ["'=", "'@", "'=", "'="]
    assert '"a;=1"' in result.stdout
    header, row, _ = read_table(run_command("search <.*>+ a.csv --field body --format csv"))
    assert (header[-1], row[-1]) == ("'=h", "'@SUM(A1)")


@pytest.mark.parametrize("bad_row", ['1,"unclosed', '1,"a" b', "1,too,many"])
def test_bad_row_does_not_affect_the_others(bad_row):
    Path("a.csv").write_text(f'id,body\n{bad_row}\n2,Owls\n3,"Cats,\ntoo"\n')
    result = run_command("parse -O a.csv --field body", 1)
    assert [row[2] for row in read_table(result)] == ["parse", "", "Owls", "Cats , too"]
    assert "a.csv, line 2: " in result.stderr


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('id\tbody\n1\t"Hi," I said\n2\t"open\n3\tshut"\n', ['"Hi," I said', '"open', 'shut"']),
        ("Report\n\nsep=;\nid; Body \n1;a, b\n", ["a, b"]),
        ('id, body\n1, "a, b"\n', ["a, b"]),
        ('body\na, b\n"c, d"\n', ["a, b", "c, d"]),
        ("id,body\n1," + "a" * 200_000 + "\n", ["a" * 200_000]),
    ],
    ids=["unquoted TSV", "title rows", "padding", "one column", "long cell"],
)
def test_table_dialects(source, expected):
    Path("a.csv").write_text(source)
    result = run_command("search ^<.*>+ a.csv --field body --format json")
    assert [match["sentence"].replace(" ", "") for match in read_json_lines(result)] == [
        text.replace(" ", "") for text in expected
    ]


def test_tables_share_one_output_only_with_equal_headers():
    for name, rows in ("a.csv", ROWS), ("b.csv", ROWS), ("c.csv", [["body"]]):
        Path(name).write_bytes(format_table(rows))
    assert len(read_table(run_command("parse a.csv b.csv --field body"))) == 7
    assert "different header rows" in run_command("parse a.csv c.csv --field body", 1).stderr
    assert "--into" in run_command("parse a.csv --field body --into id", 1).stderr


@pytest.mark.parametrize("format", ["slash", "conll", "json"])
def test_corpus_reader_reads_parsed_tables(format):
    rows = [*ROWS, ["10", "= is a sign.", ""], ["11"]]
    Path("a.tsv").write_bytes(format_table(rows, "\t"))
    run_command(f"parse a.tsv --field body -o out --format {format}")
    expected = [x.tagged for row in rows[1:-1] for x in ShallowParser().analyze(row[1])]
    assert list(ParsedCorpusReader(Path("out").absolute()).tagged_sents()) == expected


def test_corpus_reader_skips_unparsed_records_without_a_manifest():
    result = run_command("parse --field text --into p", stdin='{"id": 1}\n{"text": "Owls"}\n')
    Path("a.slash.jsonl").write_bytes(result.stdout_bytes)
    assert list(ParsedCorpusReader(Path.cwd(), into="p").words()) == ["Owls"]
    with pytest.raises(ValueError, match="'words'"):
        list(ParsedCorpusReader(Path.cwd()).words())


@pytest.mark.parametrize("format", ["svg", "json"])
def test_large_record_is_written_in_batches(format):
    text, chunks = "Owls hunt mice. " * 15_000, []
    Path("a.jsonl").write_text(json.dumps({"text": text}))
    output = SimpleNamespace(write=chunks.append, flush=lambda: None)
    parse_files(["a.jsonl"], output, format=format, parser=ShallowParser(chunker=False))
    assert max(map(len, chunks)) < sum(map(len, chunks)) / 2
    parse = json.loads(b"".join(chunks))["parse"]
    assert (parse.count(">Owls<") if format == "svg" else len(parse)) == 15_000
