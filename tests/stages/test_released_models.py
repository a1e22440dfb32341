"""Models that a release saved open whole: with their corrections and their provenance."""

import json
import pickle
from pathlib import Path

import pytest

from tests.released_models import STAGE_CLASSES, run_model

DIRECTORY = Path(__file__).parents[1] / "models/1/complete"
ANSWERS = json.loads((DIRECTORY / "answers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("model_name", ANSWERS)
def test_format_1_model_gives_the_released_answers(model_name, tmp_path):
    name = model_name.partition("-")[0]
    stage = STAGE_CLASSES[name].load(DIRECTORY / f"{model_name}.npz")
    assert run_model(name, stage) == ANSWERS[model_name]

    stage.save(tmp_path / "model", include_provenance=True)
    assert run_model(name, STAGE_CLASSES[name].load(tmp_path / "model")) == ANSWERS[model_name]

    stage.save(tmp_path / "model")
    copies = STAGE_CLASSES[name].load(tmp_path / "model"), pickle.loads(pickle.dumps(stage))
    assert run_model(name, copies[0]) == run_model(name, copies[1])
