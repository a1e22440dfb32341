"""The registry of the built-in stages, by the names that model files and commands use.

A new stage needs its own module and one entry in ``STAGES``.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nltk_mbsp.chunk import MemoryBasedChunker
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.entities import EntityChunker
from nltk_mbsp.lemma import MemoryBasedLemmatizer
from nltk_mbsp.pipeline import nltk_adapters
from nltk_mbsp.pp_attach import PPAttacher
from nltk_mbsp.relations import RelationFinder
from nltk_mbsp.stages.base import DEFAULT_MODEL, MODELS, LearnedStage, bundled_models
from nltk_mbsp.tag import MemoryBasedTagger
from nltk_mbsp.utils.text_input import StrPath


@dataclass(frozen=True)
class StageEntry:
    """One built-in stage.

    Attributes
    ----------
    stage_class : type
        The component. Its ``STAGE`` is the stage's name, and ``NAME.npz`` is its model file.
    adapter_class : callable
        Wraps an object of the same NLTK interface as a ``Stage``.
    is_deferred : bool
        Whether the stage is loaded and run only when its columns are first read.
    """

    stage_class: type[LearnedStage[Any]]
    adapter_class: Callable[[str, object], Stage]
    is_deferred: bool = False

    def adapt_stage(self, component: object) -> Stage:
        """Return ``component`` if it is a ``Stage`` for these columns, or else an adapter."""
        if (
            isinstance(component, Stage)
            and set(self.stage_class.assigns) <= set(component.assigns)
            and not getattr(component, "cutoff_prob", None)  # a backoff is another's object
        ):
            return component
        return self.adapter_class(self.stage_class.STAGE, component)


# In the order in which they run.
STAGES = {
    entry.stage_class.STAGE: entry
    for entry in [
        StageEntry(MemoryBasedTagger, nltk_adapters.TaggerAdapter),
        StageEntry(MemoryBasedChunker, nltk_adapters.ChunkerAdapter),
        StageEntry(MemoryBasedLemmatizer, nltk_adapters.LemmatizerAdapter),
        StageEntry(RelationFinder, nltk_adapters.RelationAdapter),
        StageEntry(PPAttacher, nltk_adapters.AttacherAdapter),
        StageEntry(EntityChunker, nltk_adapters.EntityAdapter, is_deferred=True),
    ]
}


def get_stage_class(name: str) -> type[LearnedStage[Any]]:
    """Return the component class of the stage ``name``."""
    return STAGES[name].stage_class


def find_provider(column: str) -> str | None:
    """Return the name of the first built-in stage that assigns ``column``."""
    return next((name for name in STAGES if column in get_stage_class(name).assigns), None)


def list_model_files(models: Iterable[StrPath], stages: Collection[str] = STAGES) -> list[Path]:
    """Return every path that loading ``stages`` from these models can read."""
    paths = [MODELS / x if x in bundled_models("tagger") else Path(x) for x in models]
    directories = [*paths, MODELS / DEFAULT_MODEL]
    return paths + [directory / f"{name}.npz" for directory in directories for name in stages]


def find_stage_model(model: StrPath, stage: str) -> StrPath | None:
    """Return the bundled name or the file of one stage of ``model``, or None if it has none.

    A bundled model takes the stages that it lacks from the default one. A directory does not.
    """
    names = bundled_models("tagger")
    if model in names:
        return model if model in bundled_models(stage) else DEFAULT_MODEL
    if not any(Path(model, f"{name}.npz").exists() for name in STAGES):
        raise FileNotFoundError(
            f"the model {str(model)!r} is not one of {names}, nor a directory with saved stages "
            "such as tagger.npz"
        )
    path = Path(model, f"{stage}.npz")
    return path if path.exists() else None
