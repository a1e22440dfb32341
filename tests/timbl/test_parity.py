"""``nltk-mbsp timbl`` against the real program: the same output files and the same scores."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from nltk.corpus import conll2000, ppattach

from nltk_mbsp.cli import main
from nltk_mbsp.timbl.derived_outputs import RECORD_DIRECTORY


def write(name, rows):
    Path(name).write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))


def tied(rng, n, unseen):
    for _ in range(n):
        yield *(rng.choice("abcde"[: 2 + i % 3 + unseen]) for i in range(6)), rng.choice("PQRS")


def numeric(rng, n):
    for _ in range(n):
        a, b = rng.randint(0, 9), rng.randint(-60, 60) / 10
        label = "PQR"[(a > 4) + (b + rng.gauss(0, 2) > 0)]
        yield a, b, rng.randint(1, 5000) / 100, rng.randint(1, 3), label


def windows(sentences):
    for sentence in sentences:
        padded = [("_", "_")] * 2 + sentence + [("_", "_")] * 2
        for i, (_, _, label) in enumerate(sentence):
            yield *(token[column] for column in (0, 1) for token in padded[i : i + 5]), label


@pytest.fixture(scope="module")
def folder(tmp_path_factory, shared, nltk_data):
    nltk_data("corpora/conll2000")
    nltk_data("corpora/ppattach")
    path, rng = tmp_path_factory.mktemp("timbl"), random.Random(1)
    for part, n, quadruples in ("train", 600, "training"), ("test", 300, "devset"):
        shutil.copy(shared(f"corpora/timbl/dimin.{part}"), path)
        write(path / f"ties.{part}", tied(rng, n, part == "test"))
        write(path / f"numbers.{part}", numeric(rng, n))
        items = ppattach.attachments(quadruples)[: 5000 if part == "train" else 300]
        write(
            path / f"pp.{part}", [(a.verb, a.noun1, a.prep, a.noun2, a.attachment) for a in items]
        )
        sentences = conll2000.iob_sents(f"{part}.txt")[: 400 if part == "train" else 12]
        write(path / f"conll.{part}", windows(sentences))
    lines = (path / "dimin.train").read_text().splitlines(keepends=True)
    for i in range(3):
        (path / f"part{i}").write_text("".join(lines[400 * i : 400 * i + 400]))
    (path / "parts").write_text("part0\npart1\npart2\n")
    return path


@pytest.fixture
def both(folder, program, monkeypatch):
    """Runs each program, and gives its scores and the lines of the files that it wrote."""
    monkeypatch.chdir(folder)

    def theirs(arguments):
        # Its exit code is 1 whenever there is nothing to test.
        return subprocess.run([program("timbl"), *arguments], capture_output=True, text=True).stdout

    def ours(arguments):
        result = CliRunner().invoke(main, ["timbl", *arguments])
        assert result.exit_code == 0, result.output or result.exception
        return result.output

    def results(run, options):
        before = set(Path().iterdir())
        report = run(options.split())
        written = {}
        for path in set(Path().iterdir()) - before - {Path(RECORD_DIRECTORY)}:
            written[path.name] = path.read_bytes().split(b"\n")
            path.unlink()
        assert written
        scores = re.split(r"p/s\)\n", report)[-1].strip() if "p/s)" in report else None
        return written, scores

    return lambda options: (results(ours, options), results(theirs, options))


def same(pair):
    (our_files, our_scores), (their_files, their_scores) = pair
    assert sorted(our_files) == sorted(their_files)
    for name, lines in their_files.items():
        assert [two for two in zip(our_files[name], lines, strict=True) if len({*two}) > 1][
            :3
        ] == []
    assert our_scores == their_scores


OPTION_SETS = {
    "dimin": """-a0; -w0; -w2 -k3; -w3 -k3 -dID; -w4 -k5 -dED:2; -k7 -dED:1.5:2; +x -k3;
        -w0 -k3 -dID;
        -mM; -mM -k3 +vcs+cm; -mM -k5 -dID -w2; -mM -L3 -k3; -mM -w0 +x; -mJ; -mJ -k3 -L2;
        -mJ -w3 -k7 -dED:1; -mS; -mS -k5 -dID; -mS -L5 -w4; -mL; -mL -k3 -w0; -mDC; -mDC -k2 -w2;
        -mM:O1-4:I6; -mO:I1-8; -mO:M9-12:J1,3 -k3; -a1 +D +vmd; -a1 +D -w0; -a1 +D -w3 +vas;
        -a1 +D -mO:I12; -a2 -q2 +D; -a2 -q5 +D -mM -k3; -a2 -q1 +D +x -k3 -dID; -a4; -a4 -k3 -mM;
        -a4 -w2 -k2 -dID; -a3 -b100; -a3 -b500 -mM -k3 -L2; -k2 +vn; -k2 +vk; -w0 -k3 +vn -M 10;
        -k3 -G0; -k3 -G1:0.5; -k3 -G2; -k5 --Beam=2; -T3 -mO:I5; +vmd -%""",
    "ties": """-a0 +vcs; -w0; -w0 -k2 -dID; -dID; -dED:1; -mM; -mM -dID; -mJ -k2; +x -k2; +vn;
        -w0 +vk; -a1 +D +vmd; -a1 +D -w0; -a2 -q2 +D; -a2 -q4 +D -w0; -a4; -a4 -w0 -k2 -dID;
        -a3 -b20""",
    "numbers": """-mN; -mN -k3 -w2 -B5; -mN -w3; -mC; -mC:I4 -k3; -mD -k3; -mM:N1-3 -k5 -dID;
        -mN -w4 -a4; -mO:N2,3 -a1 +D; -mN -a3 -b30; -mN -a2 -q1 +D""",
    "pp": "-a0; -mM -k11 -dID; -mS -L2 -k5; -a1 +D; -a4; -mDC -k3",
    "conll": "-a0; -mM -k5; -mJ -k3 -dID; -a1 +D; -a2 -q2 +D; -a4",
}


@pytest.mark.parametrize(
    ("corpus", "options"),
    [(name, options.strip()) for name, sets in OPTION_SETS.items() for options in sets.split(";")],
)
def test_classes_distributions_and_distances(both, corpus, options):
    same(both(f"-f {corpus}.train -t {corpus}.test +vdb+di {options}"))


@pytest.mark.parametrize(
    "options",
    [
        "-f part0 -t leave_one_out",
        "-f part0 -t leave_one_out -mM -k3 -L2",
        "-f part0 -t leave_one_out -w4 -mS",
        "-f part0 -t leave_one_out --sloppy -mM",
        "-f ties.train -t leave_one_out",
        "-f ties.train -t leave_one_out --sloppy",
        "-f numbers.test -t leave_one_out -mN",
        "-f parts -t cross_validate",
        "-f parts -t cross_validate -mM -k3",
    ],
)
def test_leave_one_out_and_cross_validation(both, options):
    same(both(f"{options} +vdb+di"))


@pytest.mark.parametrize("flags", ["+v+db +v+di", "+v+f+di+O", "+v db+", "+vdb++di -v+db"])
def test_verbosity_spellings(both, flags):
    same(both(f"-f ties.train -t ties.test {flags}"))


def test_inverse_linear_decay_until_timbl_drops_it(both):
    """After its first tie TiMBL votes as with -dZ, so it is compared on a run without ties."""
    options = "-f dimin.train -t dimin.test -mM -k7 -dIL +vdb+di"
    ours, theirs = both(options)
    assert " tie" not in theirs[1]
    same((ours, theirs))
    ours, theirs = both("-f dimin.train -t dimin.test -w0 -k3 -dIL -o out")
    assert sum(a != b for a, b in zip(ours[0]["out"], theirs[0]["out"])) == 146


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("-F Sparse -N3", "(1,0.5)(3,2)A\n(2,1) B\n(1,0.5)B\n"),
        ("-F Sparse -N3 -mN", "(1,0.5)(3,2)A\n(2,1) B\n(1,0.75)B\n"),
        ("-F Binary -N3", "1,3,A\n2,B.\n1,2,B\n"),
        ("-F Tabbed", "a b\tx\\y\tP\nc\tz\tQ\n"),
        ("-F C4.5", "a b, x\\y ,P.\n\nc,d,Q\r\nc,,x,Q\n"),
        ("-F ARFF", "% note\n@relation r\n@attribute a {a,c}\n@DATA\na,x,P\n% note\nc,d,Q\n"),
        ("-l2", "aabbPP\nccddQQ\naaddQQ\n"),
        ("-mL", "a\\b  café P\nc\tcafe\xa0s Q\nc thé Q\n"),
    ],
)
def test_formats(both, folder, options, text):
    (folder / "small").write_bytes(text.encode())
    same(both(f"-f small -t small {options} -k2 +vn+db"))


@pytest.mark.parametrize(
    "options",
    [
        *(f"-f dimin.train {more}" for more in ("", "-a1", "-a1 +D", "-H", "-a1 -H", "+D -a2 -q2")),
        "-f numbers.train -mN",
        "-f conll.test -a1 -w2",
    ],
)
def test_written_bases_and_weights_are_identical(both, options):
    same(both(f"{options} -I base -W weights"))


@pytest.mark.parametrize(
    ("made", "used"),
    [
        ("", "+vdb"),
        ("-H", "-mM -k3 +vdb"),
        ("-mO:I2,5", "-k2 -w2 +vdb"),
        ("-a1", "-a1 +vmd"),
        ("-a1 +D -H -w2", "-a1 +D -w2 +vdb"),
        ("-a2 -q2 +D", "-a2 -q2 +D +vdb"),
        ("-a4", "-a4 +vdb"),
        ("-W made.w", "-w made.w:ig +vdb"),
    ],
)
@pytest.mark.parametrize("corpus", ["dimin", "conll"])
def test_bases_of_the_real_program_load(both, program, corpus, made, used):
    subprocess.run([program("timbl"), "-f", f"{corpus}.train", "-I", "made", *made.split()])
    same(both(f"-i made -t {corpus}.test +vdi -o out {used}"))
