import os
import pickle
import re
import select
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from nltk.tag.api import TaggerI

from nltk_mbsp.cli import main
from nltk_mbsp.learn import IB1, IGTree, LearnedMetric
from nltk_mbsp.timbl.derived_outputs import RECORD_DIRECTORY
from nltk_mbsp.timbl.mbt.tagger import MBTTagger

CONFIGURATIONS = {
    "defaults": [],
    "words": ["-p", "dwdwfWaw", "-P", "chnppdwFawsss", "-M", "50", "-n", "3", "-%", "10"],
    "mbsp": ["-pddwfWawa", "-PchnppddwFawasss", "-O+vS -mS -dID K: -k7 U: -k9"],
    "every word": ["-padfWa", "-PpdWass", "-M0", "-n0", "-O+vS K: -a4 -w2 U: -a2 -q1 -mM -k3 +D"],
    "spelling": ["-pdfas", "-PdFWa", "-M0", "-n1", "-O+vS K: -a1 +D -w3 U: -mL"],
}
TINY = "de Art\nuil N\njaagt V\n<utt>\nde Art\njagers N\nslapen V\n<utt>\n"


def ours(*arguments, text=None, fails=False):
    result = CliRunner().invoke(main, list(map(str, arguments)), text, catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.stderr
    return result


def sentences_of(path):
    blocks = Path(path).read_text().split("<utt>\n")
    return [[tuple(line.split()) for line in block.splitlines()] for block in blocks if block]


@pytest.fixture(scope="module")
def theirs(program):
    def run(name, *arguments, text=None):
        command = [program(name), *map(str, arguments)]
        # Mbtg uses OpenMP. One thread keeps the oracle repeatable.
        alone = os.environ | {"OMP_NUM_THREADS": "1"}
        return subprocess.run(command, input=text, capture_output=True, check=True, env=alone)

    return run


@pytest.fixture(scope="module")
def eindhoven(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("eindhoven")
    for name, source, size in ("train", "eindh.data", 8000), ("test", "eindh.test", 600):
        lines = shared(f"corpora/timbl/{source}").read_text().splitlines(keepends=True)
        (folder / name).write_text("".join(lines[:size]))
    return folder


@pytest.fixture(scope="module")
def generate(theirs, tmp_path_factory):
    """The settings files that both generators make from the same arguments."""

    def both(*arguments):
        real, mine = (tmp_path_factory.mktemp(name) / "settings" for name in ("real", "mine"))
        theirs("mbtg", *arguments, "-X", "-s", real)
        ours("mbtg", *arguments, "-X", "-s", mine)
        return real, mine

    return both


@pytest.fixture(scope="module")
def default(generate, eindhoven):
    return generate("-T", eindhoven / "train")


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("c").write_text(TINY)
    ours("mbtg", "-T", "c")


@pytest.mark.parametrize("name", CONFIGURATIONS)
def test_same_files_and_tags_as_mbt(name, generate, theirs, eindhoven):
    real, mine = generate("-T", eindhoven / "train", *CONFIGURATIONS[name])
    expected_names = {path.name for path in real.parent.iterdir()} | {RECORD_DIRECTORY}
    assert {path.name for path in mine.parent.iterdir()} == expected_names
    assert mine.read_text().split() == [*real.read_text().split(), "DATA_VERSION", "2"]
    for path in real.parent.iterdir():
        lines = path.read_text().splitlines(), (mine.parent / path.name).read_text().splitlines()
        if ".inst." in path.name:
            assert lines[0] == lines[1]
        elif path.match("*.lex*") or path.match("*.top*") or path.match("*paxes"):
            assert sorted(lines[0]) == sorted(lines[1])
    for beam in 1, 2, 3:
        test = "-T", eindhoven / "test", "-B", beam
        expected = theirs("mbt", "-s", real, *test).stdout
        assert ours("mbt", "-s", mine, *test).stdout_bytes == expected
        assert ours("mbt", "-s", real, *test).stdout_bytes == expected
    assert theirs("mbt", "-s", mine, *test).stdout == expected


@pytest.mark.parametrize(
    "flags", [["-vdb"], ["-v", "di"], ["-vcf+db+di", "-O+vS -G0 K: -a1 +D U: -a0 -k3 -dID"]]
)
def test_same_details_and_report(flags, default, theirs, eindhoven):
    expected = theirs("mbt", "-s", default[0], "-T", eindhoven / "test", *flags)
    result = ours("mbt", "-s", default[1], "-T", eindhoven / "test", *flags)
    assert result.stdout_bytes == expected.stdout
    assert report_of(result.stderr) == report_of(expected.stderr.decode())


def report_of(text):
    """Without the counts of exact matches and ties, which we do not keep."""
    report = text[text.index("Done:") : text.index("  Time used")]
    return re.sub(", of which .*|There w.*\n", "", report)


@pytest.mark.parametrize(
    "flags", [[], ["-eEL"], ["-eNL"], ["-e", "."], ["-vcf", "-O+vS -G0 K: -a1 +D U: -a0"]]
)
def test_same_plain_text(flags, default, theirs):
    text = b"De blorf jaagt . <utt> een b\\c\n\tuil\n\n<utt>\n<utt>\nDe B-52 == a=\n"
    expected = theirs("mbt", "-s", default[0], *flags, text=text)
    result = ours("mbt", "-s", default[1], *flags, text=text)
    assert result.stdout_bytes == expected.stdout
    assert report_of(result.stderr) == report_of(expected.stderr.decode())


def test_same_with_extra_columns(conll, generate, theirs, tmp_path):
    train, test = tmp_path / "train", tmp_path / "test"
    for path, sentences in (train, conll.train[:300]), (test, conll.test[:40]):
        path.write_text("\n".join("".join(" ".join(t) + "\n" for t in s) for s in sentences))
    real, mine = generate("-E", train, "-e", "EL")
    expected = theirs("mbt", "-s", real, "-E", test).stdout
    for settings in real, mine:
        assert ours("mbt", "-s", settings, "-E", test).stdout_bytes == expected
    assert "-E" in ours("mbt", "-s", mine, "-t", test, fails=True).stderr
    tagged = MBTTagger(conll.train[:300]).tag_sents([t[:2] for t in s] for s in conll.test[:40])
    assert [tag for s in tagged for _, tag in s] == expected.decode().split()[4::5]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_real_tagger_reads_bytes(encoding, theirs, eindhoven, tmp_path):
    accents = str.maketrans("aeDE", "àéÐÉ")
    for name in "train", "test":
        pairs = [line.partition("\t") for line in (eindhoven / name).read_text().splitlines(True)]
        text = "".join(word.translate(accents) + tab + tag for word, tab, tag in pairs)
        (tmp_path / name).write_bytes(text.encode(encoding))
    settings = tmp_path / "settings"
    theirs("mbtg", "-T", tmp_path / "train", "-PcdwFapsss", "-s", settings)
    expected = theirs("mbt", "-s", settings, "-T", tmp_path / "test").stdout.decode(encoding)
    arguments = "mbt", "-s", settings, "-T", tmp_path / "test", "--encoding", encoding
    assert ours(*arguments, "--base-encoding", encoding).stdout_bytes == expected.encode()
    if encoding != "utf-8":
        assert "--base-encoding cp1252" in ours(*arguments, fails=True).stderr
    MBTTagger(settings=settings, base_encoding=encoding).save(tmp_path / "saved")
    words = [sentence.split()[::4] for sentence in expected.split("<utt>")]
    tagged = MBTTagger.load(tmp_path / "saved").tag_sents(words)
    tags = [tag for sentence in tagged for _, tag in sentence]
    assert tags == expected.replace("<utt>", "").split()[3::4]


def test_the_tagger_gives_the_commands_tags(default, theirs, eindhoven, tmp_path):
    train, test = sentences_of(eindhoven / "train"), sentences_of(eindhoven / "test")
    output = theirs("mbt", "-s", default[0], "-T", eindhoven / "test", "-B2").stdout.decode()
    expected = [line.split("\t")[3] for line in output.splitlines() if line != "<utt>"]
    trained = MBTTagger(train, beam=2, threads=2)
    trained.save(tmp_path / "saved")
    loaded = MBTTagger(settings=default[0], beam=2)
    copies = MBTTagger.load(tmp_path / "saved"), pickle.loads(pickle.dumps(loaded))
    for tagger in trained, loaded, *copies:
        tagged = tagger.tag_sents([[word for word, _ in s] for s in test] * 5)
        assert [tag for sentence in tagged for _, tag in sentence] == expected * 5
    assert isinstance(trained, TaggerI) and trained.accuracy(test) > 0.75
    assert trained.tag([]) == [] and trained.tag_sents([[], ["de"]]) == [[], [("de", "Art")]]
    assert (trained.ambitag("zijn"), trained.ambitag("blorf")) == ("V;Pron", None)


def test_any_learner(eindhoven):
    train, test = sentences_of(eindhoven / "train"), sentences_of(eindhoven / "test")
    for known, unknown in (IB1(metric="M", k=5), LearnedMetric()), (IGTree(), IGTree()):
        tagger = MBTTagger(train, known_learner=known, unknown_learner=unknown, beam=3)
        assert tagger.accuracy(test) > 0.75


def test_a_beam_over_igtree_needs_no_flag(eindhoven, tmp_path, shared):
    outputs, test = [], shared("corpora/timbl/eindh.test")
    for options, beam in ("-a1", 1), ("-a1", 3), ("-a1 +D", 3):
        ours("mbtg", "-T", eindhoven / "train", "-s", tmp_path / "s", "-O", options)
        outputs += [ours("mbt", "-s", tmp_path / "s", "-T", test, "-B", beam).stdout]
    assert outputs[0] != outputs[1] == outputs[2]


def test_named_files_and_tabs(tiny):
    Path("t").write_text("New York\tN\nslaapt\tV\n")
    names = "-l", "lex", "-k", "known", "-u", "unknown", "-L", "top"
    ours("mbtg", "-T", "t", "--tabbed", "-pfW", *names)
    ours("mbt", "-s", "t.settings", "-T", "t", "--tabbed", "-o", "out")
    assert Path("out").read_text() == "New York\t/\tN\tN\nslaapt\t/\tV\tV\n<utt>\n"
    assert ours("mbt", *names, "-pfW", text="slaapt").stdout == "slaapt/V <utt>\n"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("mbtg -X", "-T"),
        ("mbtg -T c -p dda", "'dda' needs one focus"),
        ("mbtg -T c -p fd", "d after the focus"),
        ("mbtg -T c -P dFx", "'x'"),
        ("mbtg -T c -P F", "no feature"),
        ("mbtg -T c -% 101", "101"),
        ("mbtg -T c -M x", "-M"),
        ("mbtg -T c -O-mE", "N"),
        ("mbtg -T c -O-tx", "-t"),
        ("mbtg -T c -Z", "-Z"),
        ("mbtg -T c -K kept", "add -X"),
        ("mbtg -T c -l c", "c is an input"),
        ("mbtg -T c -k tree -l tree.wgt", "two outputs are named tree.wgt"),
        ("mbt -s c.settings -t c -o c.known.ddfa.wgt", "is an input"),
        ("mbtg -T ragged", "ragged, line 9"),
        ("mbtg -T empty", "empty"),
        ("mbt -B2", "-s"),
        ("mbt -s c", "c, line 1"),
        ("mbt -s c.settings -T ragged", "ragged, line 9"),
        ("mbt -s c.settings -t c -T c", "one of"),
        ("mbt -s c.settings -t c -B0", "beam"),
        ("mbt -s c.settings -t c -v xx", "xx"),
        ("mbt -s c.settings -t c -v db", "-v db needs -T"),
        ("mbt -s c.settings -t c -o c", "c is an input"),
        ("mbt -s c.settings -t c -o c.known.ddfa", "is an input"),
        ("mbt -s c.settings -t latin", "--encoding cp1252"),
        ("mbtg -T latin", "--encoding cp1252"),
        ("mbt -s c.settings -t latin -e cp1252", "give --encoding cp1252"),
        ("mbt -s future", "DATA_VERSION must be 1 or 2"),
        ("mbt -s c.settings -t c -P dF", "'dF'"),
        ("mbt -s c.settings -t c -k c", "c"),
        ("mbt -s c.settings -t c -l c", "c, line 4"),
    ],
)
def test_refusals(arguments, complaint, tiny):
    Path("ragged").write_text(TINY + "een uil N\n")
    Path("empty").touch()
    Path("latin").write_text("café N", "cp1252")
    Path("future").write_text("DATA_VERSION 3\n")
    assert complaint in ours(*arguments.split(), fails=True).stderr


@pytest.mark.parametrize(
    ("train", "options"),
    [
        (None, {}),
        ([], {}),
        ([["de", "uil"]], {}),
        ([[("de", None)]], {}),
        ([[("de", "Art"), ("uil", "x", "N")]], {}),
        ([[("de", "Art")] * 9], {}),
        ([[("de", "Art")]], {"beam": 0}),
        ([[("de", "Art")]], {"rare_count": -1}),
        ([[("de", "Art")]], {"known_learner": "IB1"}),
        (None, {"settings": "s", "known_pattern": "f"}),
    ],
)
def test_bad_arguments(train, options):
    with pytest.raises((ValueError, TypeError)):
        MBTTagger(train, **options)


def test_the_commands_answer_line_by_line_without_nltk(tiny):
    command = [sys.executable, "-X", "importtime", "-m", "nltk_mbsp"]
    environment = {"PYTHONPATH": str(Path(__file__).parents[2])}
    made = subprocess.run([*command, "mbtg", "-Tc"], capture_output=True, env=environment)
    with Path("log").open("wb") as log:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
        with subprocess.Popen([*command, "mbt", "-sc.settings"], **pipes, env=environment) as mbt:
            mbt.stdin.write(b"de uil <utt>\n")
            mbt.stdin.flush()
            assert select.select([mbt.stdout], [], [], 60)[0]
            assert mbt.stdout.readline() == b"de/Art uil/N <utt>\n"
    for imports in made.stderr, Path("log").read_bytes():
        assert b" numpy\n" in imports and not re.search(rb" (nltk|numpy.ma)\n", imports)


def test_a_byte_order_mark_on_standard_input_is_no_part_of_a_word(tiny):
    tagged = ours("mbt", "-sc.settings", text="de uil".encode("utf-8-sig"))
    assert tagged.stdout == "de/Art uil/N <utt>\n"


@pytest.mark.parametrize("learner", [None, IB1(k=3), LearnedMetric()])
def test_explain_shows_the_decision_and_the_training_tokens(learner, eindhoven):
    train, test = sentences_of(eindhoven / "train"), sentences_of(eindhoven / "test")
    tagger = MBTTagger(train, known_learner=learner, beam=2)
    words = [word for sentence in test[:4] for word, _ in sentence]
    assert {tagger.ambitag(word) is None for word in words} == {True, False}
    for index, (word, tag) in enumerate(tagger.tag(words)):
        why = tagger.explain(words, index)
        assert why.label == tag and why.neighbours and sum(why.votes.values()) == pytest.approx(1)
        assert len(why.features) == (4 if tagger.ambitag(word) else 6)
        assert all(train[n.sentence][n.index] == (n.word, n.label) for n in why.neighbours)
    with pytest.raises(IndexError):
        tagger.explain([], 0)


def test_lessons_hold_and_carry_and_are_saved(default, eindhoven, tmp_path):
    tagger, test = MBTTagger(settings=default[0]), sentences_of(eindhoven / "test")
    before = tagger.accuracy(test)
    assert tagger.explain(["de", "blorf"], 1).neighbours[0].sentence is None
    lesson = [("de", "Art"), ("blorf", "Adv"), ("is", "New"), ("hier", "Adv"), (".", "Punc")]
    tagger.learn([lesson, []])
    tagger.save(tmp_path / "saved")
    for copy in tagger, MBTTagger.load(tmp_path / "saved", beam=2):
        assert copy.tag([word for word, _ in lesson]) == lesson and "New" in copy.labels()
        assert copy.tag(["de", "blorf", "is", "hier"]) == lesson[:4]
        assert copy.tag(["dat", "is", "een", "blorf"])[1::2] == [("is", "V"), ("blorf", "Adv")]
    why = tagger.explain(["een", "blorf"], 1)
    assert why.reason == "a taught example" and why.votes["Adv"] > 0.99
    assert tagger.accuracy(test) == pytest.approx(before, abs=0.005)
    with pytest.raises(ValueError, match="2 strings"):
        tagger.learn([[("de", "extra", "Art")]])


def test_a_lesson_outvotes_the_same_tag_in_the_base_for_unknown_words(tiny):
    tagger = MBTTagger(sentences_of("c"), unknown_learner=IB1(k=9))
    for tag in tagger.labels():
        tagger.learn([[("blorf", tag)]])
        assert tagger.explain(["de", "blorf"], 1).votes[tag] > 0.99


def test_empty_lines_without_the_marker_are_an_error(tiny):
    Path("blank").write_text(TINY.replace("<utt>", ""))
    for command in ["mbtg"], ["mbt", "-sc.settings"]:
        assert "give -e EL" in ours(*command, "-Tblank", fails=True).stderr
        assert "Warning" not in ours(*command, "-Tblank", "-eEL").output
    Path("single").write_text("\nde Art\nuil N\n\n")
    assert "single is one sentence" in ours("mbtg", "-Tsingle").output
    assert ours("mbt", "-sc.settings", "-Tsingle").stdout.count("<utt>") == 1


@pytest.mark.parametrize("training_word", ["caf\u00e9", "cafe\u0301"])
@pytest.mark.parametrize("test_word", ["caf\u00e9", "cafe\u0301"])
def test_data_version_2_means_characters_in_nfc(training_word, test_word, tiny):
    Path("c").write_text(f"{TINY}{training_word} N\n", "utf-8")
    ours("mbtg", "-Tc", "-X", "-pf")
    assert "DATA_VERSION 2" in Path("c.settings").read_text().splitlines()
    assert " _a _f _\u00e9 N\n" in Path("c.unknown.inst.dFapsss").read_text("utf-8")
    assert ours("mbt", "-sc.settings", text=test_word).stdout == "caf\u00e9/N <utt>\n"
    trained = MBTTagger([[("de", "Art"), (training_word, "N")]], known_pattern="f")
    for tagger in MBTTagger(settings="c.settings"), pickle.loads(pickle.dumps(trained)):
        assert tagger.ambitag(test_word) == "N"
        assert tagger.tag([test_word]) == [(test_word, "N")]


@pytest.mark.parametrize("line", ["CHARACTERS", "DATA_VERSION 1", ""])
def test_older_settings_do_not_normalize(line, tiny):
    Path("c.settings").write_text(Path("c.settings").read_text().replace("DATA_VERSION 2", line))
    with Path("c.lex.ambi.05").open("a", encoding="utf-8") as lexicon:
        lexicon.write("cafe\u0301 N\n")
    tagger = MBTTagger(settings="c.settings")
    assert (tagger.ambitag("cafe\u0301"), tagger.ambitag("caf\u00e9")) == ("N", None)


def test_input_encodings(tiny):
    Path("latin").write_text("café N\n<utt>\n", "cp1252")
    ours("mbtg", "-Tlatin", "--encoding=cp1252")
    for encoding, options in ("cp1252", ["--encoding", "cp1252"]), ("utf-16", []):
        result = ours("mbt", "-slatin.settings", *options, text="café".encode(encoding))
        assert result.stdout_bytes == "café/N <utt>\n".encode()


@pytest.mark.parametrize("name", ["c.settings", "c.lex.ambi.05", "c.known.ddfa.wgt"])
def test_mbtg_keeps_edited_files(name, tiny):
    ours("mbtg", "-Tc", "-pdfa", "-M5")
    ours("mbtg", "-Tc")
    Path(name).write_text("corrected")
    assert f"{name} has changed" in ours("mbtg", "-Tc", fails=True).stderr
    assert Path(name).read_text() == "corrected"
    ours("mbtg", "-Tc", "--overwrite")
    assert Path(name).read_text() != "corrected"


def test_mbtg_keeps_the_tagger_of_another_corpus(tiny):
    Path("2020").mkdir()
    Path("2020/c").write_text("owl N\n<utt>\n")
    assert "another source" in ours("mbtg", "-T2020/c", fails=True).stderr
    assert ours("mbt", "-sc.settings", text="de uil").stdout == "de/Art uil/N <utt>\n"


@pytest.mark.parametrize(
    "arguments", ["mbt -sc.settings -o c < c", "mbtg -T - -l c < c", "mbt -sc.settings -t c >> c"]
)
def test_redirected_input_is_not_overwritten(arguments, tiny):
    command = f"{shlex.quote(sys.executable)} -m nltk_mbsp {arguments}"
    result = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1 and "input" in result.stderr
    assert Path("c").read_text() == TINY


@pytest.mark.parametrize(
    "arguments",
    ["mbt -sc.settings -Tc", "mbt -sc.settings -tc -o /dev/stdout", "timbl -fi -ti +vcm"],
)
def test_escape_character_is_escaped_on_a_terminal(arguments, tiny):
    Path("c").write_text("de\x1b[31m Art\n<utt>\n")
    Path("i").write_text("a x \x1b[31m\n")
    controller, terminal = os.openpty()
    with os.fdopen(controller, "rb", 0) as screen, os.fdopen(terminal, "wb", 0) as stream:
        command = [sys.executable, "-m", "nltk_mbsp", *arguments.split()]
        subprocess.run(command, stdout=stream, stderr=stream, check=True, timeout=60)
        stream.write(b"END\n")
        output = b"".join(iter(screen.readline, b"END\r\n"))
    assert b"[31m" in output and b"\x1b" not in output
