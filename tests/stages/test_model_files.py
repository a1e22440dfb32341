"""Every stage with every learner: training, saving, pickling, and damaged files."""

import json
import pickle
import resource
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nltk_mbsp import MemoryBasedChunker, MemoryBasedTagger
from nltk_mbsp.learn import IB1, IB2, TRIBL, TRIBL2, IGTree, LearnedMetric
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.stages.base import MODELS
from tests.samples import STAGES, TAGGED

SAVED = Path(__file__).parents[1] / "models"
LEARNERS = [LearnedMetric(), IB1(), IB2(), IGTree(), TRIBL(), TRIBL2()]


@pytest.mark.parametrize("learner", LEARNERS, ids=lambda learner: type(learner).__name__)
@pytest.mark.parametrize("name", STAGES)
def test_a_toy_set_is_learned_and_survives_saving_and_pickling(tmp_path, name, learner):
    kind, train, answers, expected = STAGES[name]
    # A tree on three sentences' ambitags, each counted without its sentence, has nothing to go by.
    plain = name == "tagger" and isinstance(learner, IGTree | TRIBL)
    stage = kind(train, learner=learner, features=["word[0]"] if plain else None)
    stage.save(tmp_path / "model")
    copies = stage, kind.load(tmp_path / "model"), pickle.loads(pickle.dumps(stage))
    assert [answers(copy) for copy in copies] == [expected] * 3


@pytest.mark.parametrize("name", STAGES)
def test_lessons_hold_survive_saving_and_spare_the_bundled_model(tmp_path, name):
    kind, train, answers, expected = STAGES[name]
    before, stage = answers(kind()), kind()
    stage.learn(train)
    stage.save(tmp_path / "model")
    copies = stage, kind.load(tmp_path / "model"), pickle.loads(pickle.dumps(stage))
    assert [answers(copy) for copy in copies] == [expected] * 3
    assert answers(kind()) == before
    assert len(pickle.dumps(stage)) < 5000


@pytest.mark.parametrize(
    "path", sorted(SAVED.glob("*/*.npz")), ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def test_models_of_every_format_version_open(path):
    kind, _, answers, expected = STAGES[path.stem.partition("-")[0]]
    assert answers(kind.load(path)) == expected


def test_a_saved_word_list_keeps_a_name_that_a_column_took_later(tmp_path):
    classes = {"kind": {"owl": "1", "bat": "1", "oak": "2", "elm": "2"}}
    train = [[("owl", "BEAST")], [("oak", "TREE")]] * 5
    saved = MemoryBasedTagger(train, features=["kind[0]"], word_classes=classes).saved()
    header = json.loads(json.dumps(saved.header).replace('"kind', '"sentence_case'))
    Saved(header, saved.arrays).write(tmp_path / "model")
    tagger = MemoryBasedTagger.load(tmp_path / "model")
    assert tagger.tag(["bat", "elm"]) == [("bat", "BEAST"), ("elm", "TREE")]


def test_a_new_process_gives_the_same_answers(tmp_path):
    tagger, words = MemoryBasedTagger(TAGGED), ["The", "owl", "liked", "Lima", "."]
    tagger.save(tmp_path / "model")
    code = f"import nltk_mbsp as m, sys; print(m.MemoryBasedTagger.load(sys.argv[1]).tag({words}))"
    output = subprocess.check_output([sys.executable, "-c", code, tmp_path / "model"], text=True)
    assert output.strip() == str(tagger.tag(words))


def test_bundled_models_hold_no_running_text():
    for path in MODELS.glob("*/*.npz"):
        assert not [name for name in zipfile.ZipFile(path).namelist() if "places" in name]


def test_foreign_files_are_refused_by_name(tmp_path):
    path, saved = tmp_path / "model.npz", Saved.read(SAVED / "1/tagger.npz")
    future = json.dumps(saved.header | {"version": 99}).encode()
    for write, message in [
        (lambda: path.write_bytes(pickle.dumps(print)), "not an nltk_mbsp model"),
        (lambda: np.savez(path, header=np.array([print], object)), "wrong type"),
        (lambda: np.savez(path, other=np.zeros(3)), "no 'header'"),
        (lambda: np.savez_compressed(path, header=np.zeros(10**7, np.uint8)), "compressed"),
        (lambda: np.savez(path, header=np.frombuffer(future, np.uint8)), "format 99.*upgrade"),
        (lambda: saved.write(path), "holds a tagger model; give a chunker"),
    ]:
        write()
        with pytest.raises(ValueError, match=f"model.npz.*{message}"):
            MemoryBasedChunker.load(path)


def damage(saved, draw):
    """Change one array or one value of the header, as a checksum would not notice."""
    header, arrays = json.loads(json.dumps(saved.header)), dict(saved.arrays)
    if draw(st.booleans()):
        name = draw(st.sampled_from(sorted(arrays)))
        array = arrays[name].copy()
        if array.size and draw(st.booleans()):
            value = draw(st.sampled_from([0, 1, -1, 2, 127, 600, 2**15, 2**31 - 1, -(2**31)]))
            array.flat[draw(st.integers(0, array.size - 1))] = np.array(value).astype(array.dtype)
        else:
            array = draw(st.sampled_from([array[:0], array[1:], np.concatenate([array, array])]))
        return Saved(header, arrays | {name: array})
    place = header
    while True:
        key = draw(st.sampled_from(sorted(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[key], dict | list) and place[key] and draw(st.integers(0, 5))):
            break
        place = place[key]
    place[key] = draw(
        st.sampled_from([None, -1, 0, 2**31 - 1, 2**70, 1e308, "", "x", [], {}, [[]]])
    )
    return Saved(header, arrays)


@settings(max_examples=60)
@given(data=st.data())
@pytest.mark.parametrize("path", sorted(SAVED.glob("1/*.npz")), ids=lambda path: path.stem)
def test_a_damaged_model_is_refused_or_runs(tmp_path_factory, path, data):
    kind, _, answers, expected = STAGES[path.stem.partition("-")[0]]
    damaged = tmp_path_factory.getbasetemp() / "damaged.npz"
    damage(Saved.read(path), data.draw).write(damaged)
    try:
        stage = kind.load(damaged)
    except ValueError as error:
        assert "damaged.npz" in str(error)
    else:
        assert type(answers(stage)) is type(expected)


def test_a_full_disk_leaves_the_previous_model_whole(tmp_path):
    path = tmp_path / "model.npz"
    MemoryBasedTagger(TAGGED).save(path)
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            MemoryBasedTagger().save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == before


def test_a_kill_during_save_leaves_the_previous_model_whole(tmp_path):
    path = tmp_path / "model.npz"
    path.write_bytes(b"previous")
    code = (
        "import os, sys, nltk_mbsp; os.fsync = lambda _: os.kill(os.getpid(), 9); "
        "nltk_mbsp.MemoryBasedChunker().save(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == -9
    assert path.read_bytes() == b"previous"
