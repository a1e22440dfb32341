"""``nltk-mbsp timbl`` on bad input, and what the servers and MBT use of it."""

import gzip
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from nltk_mbsp import __version__
from nltk_mbsp.cli import main
from nltk_mbsp.learn import IB1, TRIBL
from nltk_mbsp.timbl.options import parse_options
from nltk_mbsp.timbl.predictor import Answerer


@pytest.fixture(autouse=True)
def train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train").write_text("a x P\na x P\na y Q\nb x P\nb z Q\n")


def timbl(options):
    return CliRunner().invoke(main, ["timbl", *options.split()])


def refusal(options):
    result = timbl(options)
    assert isinstance(result.exception, SystemExit)
    assert result.exit_code == 1
    return result.output


def test_options_become_a_learner():
    assert parse_options("-mM:N2-3:I5 -k 3 -w2 -dED:2:0.5 -L2 +x").learner == IB1(
        metric="M",
        metrics={1: "N", 2: "N", 4: "I"},
        k=3,
        weighting="ig",
        decay="ED",
        alpha=2,
        beta=0.5,
        min_frequency=2,
        exact_match=True,
    )
    assert parse_options("-q 2 -a tribl").learner == TRIBL(depth=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *((flag, f"{flag.split()[0]} is not supported") for flag in ("-R 1", "-s", "+vp")),
        ("--Treeorder=GRO", "--Treeorder is not supported"),
        ("-w sd", "sd is not supported"),
        ("-mE", "use N"),
        ("-mO:N9", "only 2 features"),
        ("-mO:I1-2", "every feature is ignored"),
        ("-mC", "has the value 'a'"),
        ("-k0", "-k takes a whole number"),
        ("-k", "-k needs a value"),
        ("-a1 -k3", "no k=3"),
        ("-a2", "TRIBL needs -q"),
        ("-a2 -q3", "depth 3"),
        ("-b3", "-b is for IB2 only"),
        ("-T4", "line 1: -T 4 is beyond"),
        ("-w train", "train, line 1"),
        ("-o train", "train is an input"),
        ("-I ./train", "train is an input"),
        ("-t leave_one_out -W train", "train is an input"),
        ("-I same -o same", "two outputs are named same"),
        ("-N1", "train has 2 features, more than -N 1"),
        ("-a1 -I tree -o tree.wgt", "two outputs are named tree.wgt"),
        ("-o out.% -%", "two outputs are named out.%"),
        ("-FColumns -l2", "-l is for -F Compact"),
        ("-t absent", "absent"),
        ("-t leave_one_out -a1", "only with IB1"),
    ],
)
def test_refusals_name_the_fault(options, message):
    assert message in refusal(f"-f train -t train {options}")


@pytest.mark.parametrize("gap", [" ", ","])
@pytest.mark.parametrize("ragged", ["a P", "a b c P"])
@pytest.mark.parametrize("options", ["-f long", "-f long.good -t long"])
def test_a_ragged_line_is_an_error_with_its_number(gap, ragged, options):
    good = ("\n" + "a x P\n" * 9000).replace(" ", gap)
    Path("long.good").write_text(good)
    Path("long").write_text(good + ragged.replace(" ", gap) + good)
    assert "long, line 9002: it has" in refusal(options)
    assert not list(Path().glob("*.out"))


@pytest.mark.parametrize("text", ["", "\n \n"])
def test_an_empty_file(text):
    Path("empty").write_text(text)
    assert "empty has no instances" in refusal("-f empty")


def test_folders():
    Path("in").mkdir()
    Path("out").mkdir()
    Path("train").rename("in/train")
    assert timbl("-P in -O out -f train -t train").exit_code == 0
    assert Path("out/train.IB1.O.gr.k1.out").read_text().startswith("a x P P\n")


@pytest.mark.parametrize("options", ["", "-a1", "-H", "-a1 +D -H"])
def test_a_damaged_base_never_crashes(options):
    assert timbl(f"-f train -I base {options}").exit_code == 0
    whole, rng, codes = Path("base").read_bytes(), random.Random(0), set()
    for _ in range(150):
        at = rng.randrange(len(whole))
        patch = rng.choice([b"", b"0", b"7", b"9" * 12, b")", b"[", b",", b"-", b"\n"])
        Path("base").write_bytes(whole[:at] + patch + whole[at + rng.choice([0, 1, 5, 999]) :])
        result = timbl(f"-i base -t train -o out {options}")
        assert result.exception is None or isinstance(result.exception, SystemExit)
        codes.add(result.exit_code)
    assert codes == {0, 1}


def test_threads_do_not_change_the_output(shared):
    corpus = shared("corpora/timbl/dimin.train")
    for threads in 1, 3:
        assert not timbl(
            f"-f {corpus} -t {corpus} -mM -k3 +vdb --clones={threads} -o {threads}"
        ).exit_code
    assert Path("1").read_bytes() == Path("3").read_bytes()


def test_one_connection_changes_only_its_own_settings():
    first = Answerer.open(parse_options("-f train"))
    second = first.with_options("+vdb+di -k2")
    assert second.reply("c y ?") == (
        "CATEGORY {P} DISTRIBUTION { P 3.00000, Q 2.00000 } DISTANCE {0.0205707}\n"
    )
    assert first.reply("c y ?") == "CATEGORY {Q}\n"
    with pytest.raises(ValueError, match="-m cannot be set"):
        first.with_options("-mM")
    with pytest.raises(ValueError, match=r"\(1 vs\. 2\)"):
        first.reply("a ?")


def test_the_command_does_not_load_nltk():
    code = "import sys, nltk_mbsp.cli.commands.timbl; sys.exit('nltk' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
    )


def test_an_output_file_needs_a_test():
    assert "give -t" in refusal("-f train -o out")


def test_n_is_only_a_limit_for_a_dense_file():
    assert timbl("-f train -t train -N5 -I base +vs").output.count("(5/5)") == 1
    assert "base has 2 features" in refusal("-i base -t train -N1")


def test_every_output_named_gz_is_compressed():
    for ending in "", ".gz":
        assert not timbl(f"-f train -t train -o o{ending} -I i{ending} -W w{ending}").exit_code
    for name in "oiw":
        assert gzip.decompress(Path(f"{name}.gz").read_bytes()) == Path(name).read_bytes()
    assert "(5/5)" in timbl("-i i.gz -w w.gz -t train").output


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("data.wgt", "-f data.wgt -a1 -I data"),
        ("data.%", "-f train -t data.% -o data.out -%"),
        ("tree.wgt", "-i tree -a1 -t train -o tree.wgt"),
        ("train.cv", "-f folds -t cross_validate"),
        ("train.cv.%", "-f folds -t cross_validate"),
    ],
)
def test_no_derived_name_overwrites_an_input(name, options):
    for copy in name, "more":
        Path(copy).write_bytes(Path("train").read_bytes())
    Path("folds").write_text(f"train\nmore\n{name}\n")
    assert not timbl("-f train -a1 -I tree --overwrite").exit_code
    before = {path: path.read_bytes() for path in Path().glob("[!.]*")}
    assert f"{name} is an input" in refusal(options)
    assert {path: path.read_bytes() for path in Path().glob("[!.]*")} == before


@pytest.mark.parametrize(("format", "line"), [("Sparse", "(7,1)P\n"), ("Binary", "7,P\n")])
@pytest.mark.parametrize(
    "options", ["-f wide", "-f wide -t leave_one_out", "-f folds -t cross_validate"]
)
def test_a_sparse_file_too_large_to_store_is_refused(format, line, options):
    for name, lines in ("one", 1), ("two", 1), ("wide", 20_001):
        Path(name).write_text(line * lines)
    Path("folds").write_text("one\ntwo\nwide\n")
    assert "at most 20,000 lines" in refusal(f"{options} -F{format} -N20000")


def test_a_fault_in_a_wide_sparse_file_has_its_line():
    Path("wide").write_text("(7,1)P\n" * 60 + "\n(7,1)\n")
    assert "wide, line 62" in refusal("-f wide -FSparse -N20000")


def test_a_bad_weight_is_quoted_as_it_was_typed():
    Path("weights").write_text("1 ½\n2 1\n", "utf-8")
    assert "line 1: '½' is not a weight" in refusal("-f train -w weights")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_mark_selects_the_encoding(encoding):
    Path("marked").write_text("café x P\r\nthé y Q\r\n", encoding)
    Path("weights").write_text("1 0.25\n2 1\n", encoding)
    assert "Feature 1\t : 0.25" in timbl("-f marked -t marked -w weights -o out").output
    assert Path("out").read_bytes() == "café x P P\nthé y Q Q\n".encode()


def test_encoding_option_decodes_data_and_output_is_utf8():
    Path("latin").write_text("café x €\nthé y Q", "cp1252")
    message = refusal("-f latin")
    assert "latin, line 1" in message and "--encoding cp1252" in message and " -e " not in message
    assert "--encoding" in refusal("-f latin -e cp1252")
    assert not timbl("-f latin -I base --encoding cp1252").exit_code
    assert not timbl("-i base -t latin -o out --encoding=cp1252").exit_code
    assert Path("out").read_text("utf-8") == "café x € €\nthé y Q Q\n"

    Path("old").write_text(Path("base").read_text("utf-8"), "cp1252")
    assert "--base-encoding cp1252" in refusal("-i old")
    assert "(2/2)" in timbl("-i old -t latin --encoding cp1252 --base-encoding cp1252").output


def test_compact_width_counts_characters_of_a_named_encoding():
    Path("compact").write_text("ééxxPP\naayyQQ\n", "cp1252")
    assert not timbl("-f compact -t compact -l2 --encoding cp1252 -o out").exit_code
    assert Path("out").read_text("utf-8") == "ééxxPPPP\naayyQQQQ\n"


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("red;round;1,5;apple\n", "semicolons"),
        ("red;round;1,5;apple\nyellow;long;2;banana\n", "semicolons"),
        ("1,5;2,5;apple\n", "semicolons"),
        ("red;round;apple\n", "semicolons"),
        ("dark red;round;apple\n", "semicolons"),
        ("red|round|1,5|apple\n", "vertical bars"),
        ("1,5\t2,5\tapple\n", "tabs"),
        ("1,5 2,5 apple\n", "spaces"),
    ],
)
@pytest.mark.parametrize("options", ["-f sheet", "-f train -t sheet"])
def test_undetected_separator_is_named(text, separator, options):
    Path("sheet").write_text(text)
    assert f"separated by {separator}" in refusal(options)


@pytest.mark.parametrize(
    ("text", "options", "feature_count"),
    [
        ("red;round;1,5;apple\n", "-F C4.5", 1),
        ("1,5\t2,5\tapple\n", "-F Columns", 2),
        ("N;V Art N\n", "", 2),
        ("=,a,b,N-S|V-e\n", "", 3),
        ("1, 5, apple\n", "", 2),
        ("1,5,big apple\n", "", 2),
    ],
)
def test_separator_inside_a_value_is_accepted(text, options, feature_count):
    Path("data").write_text(text)
    assert f"Number of Features: {feature_count}\n" in timbl(f"-f data {options}").output


@pytest.mark.parametrize("options", ["-f sheet", "-f train -t sheet"])
def test_header_line_is_refused(options):
    Path("sheet").write_text("colour shape class\n" + Path("train").read_text() * 5)
    assert "seems to be a header" in refusal(options)
    assert not timbl(f"{options} -F Columns").exit_code


def test_quoting_must_match_between_files():
    Path("quoted").write_text('"a" "x" "P"\n')
    assert "same quoting" in refusal("-f train -t quoted")
    assert "same quoting" in refusal("-f quoted -t train")
    assert "(1/1)" in timbl("-f quoted -t quoted").output


@pytest.mark.parametrize("values", [("1", "?", "9"), ("1,5", "2,5", "9,5")])
def test_non_number_in_a_numeric_feature_is_an_error(values):
    Path("sizes").write_text("".join(f"{value} a P\n" for value in values))
    assert "feature number 1 has the value" in refusal("-f sizes -mN -F Columns")
    assert not timbl("-f sizes -mN:O1 -F Columns").exit_code


@pytest.mark.parametrize("command", ["timbl", "mbt", "mbtg", "serve"])
@pytest.mark.parametrize("flag", ["-V", "--version"])
def test_version_flags(command, flag):
    result = CliRunner().invoke(main, [command, flag])
    assert (result.exit_code, result.stdout) == (0, f"nltk-mbsp, version {__version__}\n")


def test_verbosity_o_prints_the_settings():
    assert "NEIGHBORS            : 3\n" in timbl("-f train -k3 +v+f+di+O").output


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("-f train -t train", "train.IB1.O.gr.k1.out"),
        ("-f train -t leave_one_out -%", "train.LOO.O.gr.k1.%"),
        ("-f train -t train -o answers.txt -%", "answers.%"),
        ("-f train -a1 -I tree", "tree.wgt"),
        ("-f folds -t cross_validate", "train.cv"),
    ],
)
def test_derived_output_is_replaced_only_if_unedited(options, name):
    Path("folds").write_text("train\ntrain2\ntrain3\n")
    for fold in "train2", "train3":
        Path(fold).write_bytes(Path("train").read_bytes())
    Path(name).write_text("notes")
    assert f"{name} exists, and there is no record" in refusal(options)
    assert not timbl(f"{options} --overwrite").exit_code
    Path("train").write_text("a x Q\nb y P\n")
    assert not timbl(options).exit_code
    assert not timbl(options).exit_code
    Path(name).write_text("corrected")
    assert f"{name} has changed" in refusal(options)
    assert Path(name).read_text() == "corrected"


def test_derived_output_of_another_test_file_is_kept():
    for directory in "2019", "2020", "out":
        Path(directory).mkdir()
        Path(directory, "test").write_text("a x P\n")
    assert not timbl("-f train -t 2019/test -O out").exit_code
    assert not timbl("-f out/test -t ./2019/test -O out").exit_code
    assert "from another source, '../2019/test'" in refusal("-f train -t 2020/test -O out")


def test_named_output_is_replaced():
    Path("out").write_text("notes")
    assert not timbl("-f train -t train -o out").exit_code
    assert Path("out").read_text().startswith("a x P P\n")


def test_output_is_not_standard_input():
    command = [sys.executable, "-m", "nltk_mbsp", "timbl", "-f", "-", "-I", "train"]
    with Path("train").open() as stdin:
        result = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
    assert result.returncode == 1 and "input" in result.stderr
    assert Path("train").read_text().startswith("a x P\n")
