"""Our own stages behind the two protocols."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from nltk_mbsp import schemes
from nltk_mbsp.classify import MemoryBasedClassifier
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.learn.serialization import Saved
from nltk_mbsp.pipeline.registry import STAGES
from nltk_mbsp.stages.base import bundled_models
from nltk_mbsp.timbl.mbt.corpus import MARKER, Token
from nltk_mbsp.timbl.mbt.tagger import MBTTagger
from nltk_mbsp.timbl.serving.mbt_protocol import LineTagger
from nltk_mbsp.timbl.serving.stage_classifier import StageClassifier
from nltk_mbsp.timbl.serving.timbl_protocol import LineClassifier

_CLASSES: dict[str, Callable[..., Any]] = {
    **{name: entry.stage_class for name, entry in STAGES.items() if name != "relations"},
    "mbt": MBTTagger,
    "classifier": MemoryBasedClassifier,
}
_TAGGERS = ("tagger", "mbt")
_CLASSIFIERS = ("classifier", "attacher")


def open_models(models: Sequence[str]) -> LineTagger | LineClassifier:
    """Each is a saved stage, or the name of a bundled tagger and chunker."""
    stages = []
    for model in models:
        if model in bundled_models("tagger"):
            stages += [_stage("tagger", model), _stage("chunker", model)]
        elif (path := Path(model)).exists():
            stages.append(_stage(str(Saved.read(path).header.get("stage")), path))
        else:
            known = bundled_models("tagger")
            raise FileNotFoundError(f"model {model!r} is neither a file nor one of {known}")
    if not any(stage.STAGE in _CLASSIFIERS for stage in stages):
        return _line_tagger(stages)
    if len(stages) > 1:
        raise ValueError("a classifier or attacher is served alone; give one --model")
    return StageClassifier(stages[0])


def _line_tagger(stages: Sequence[Any]) -> LineTagger:
    """A word, its tag, then a field for each other stage. The bundled tagger is the default."""
    taggers = [stage for stage in stages if stage.STAGE in _TAGGERS] or [_stage("tagger", None)]
    others = [stage for stage in stages if stage.STAGE not in _TAGGERS]
    if len(taggers) > 1:
        raise ValueError("a base has one tagger; serve several as named bases, with --config")

    def tag(sentence: list[Token]) -> str:
        words = [word for (word,) in sentence]
        tags = [tag for _, tag in taggers[0].tag(words)]
        fields = [_field(stage, words, tags) for stage in others]
        return f"{' '.join(map('/'.join, zip(words, tags, *fields)))} {MARKER}\n"

    return LineTagger(tag)


def _field(stage: Stage, words: list[str], tags: list[str]) -> list[str]:
    columns, name = Columns(words, [len(words)], tags=tags), stage.assigns[0]
    stage.annotate_batch(columns)
    values: list[str] = getattr(columns, name)
    return schemes.convert(values, "IOB1") if name == "chunks" else values


def _stage(kind: str, model: str | Path | None) -> Any:
    if kind not in _CLASSES:
        raise ValueError(f"{model} holds a {kind:.40} model; serve one of {', '.join(_CLASSES)}")
    return _CLASSES[kind](model=model, threads=1)
