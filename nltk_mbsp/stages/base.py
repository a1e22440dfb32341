"""What every learned stage does alike: bundled models, saving, pickling and being taught."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from nltk_mbsp.core.stage import Stage
from nltk_mbsp.learn.provenance import remove_provenance
from nltk_mbsp.learn.serialization import Saved, damaged
from nltk_mbsp.learn.word_classes import WordClasses
from nltk_mbsp.utils.locks import ForkSafeLock
from nltk_mbsp.utils.parallel import check_threads
from nltk_mbsp.utils.text_input import StrPath

MODELS = Path(__file__).parents[1] / "models"
DEFAULT_MODEL = "english"


class Trained(Protocol):
    """A stage's trained state. It never changes, so objects and threads share it freely."""

    def saved(self) -> Saved: ...

    def taught(self, lessons: list[Any]) -> Any:
        """A new state that also knows these lessons, which are plain JSON data."""


State = TypeVar("State", bound=Trained)
Component = TypeVar("Component", bound="TrainableComponent[Any]")

_bundled: dict[tuple[str, str], Any] = {}
_lock = ForkSafeLock()


def bundled_models(stage: str) -> list[str]:
    return sorted(path.parent.name for path in MODELS.glob(f"*/{stage}.npz"))


def bundled_classes(name: str) -> WordClasses:
    """English word lists, for the stages that users train."""
    return WordClasses.restore(Saved.read(MODELS / DEFAULT_MODEL / f"{name}.npz"))


def release_bundled_models() -> None:
    """Let the bundled models go once no object uses them."""
    _bundled.clear()


class TrainableComponent(ABC, Generic[State]):
    """A component with a model. A subclass trains or restores ``self._state``, and reads it."""

    STAGE: ClassVar[str]

    _state: State

    def __init__(
        self, trained: State | None, model: StrPath | None, threads: int | None, **options: Any
    ) -> None:
        """``options`` are JSON data that shape the output. They are saved; None is the default."""
        self.threads = threads
        self.options: dict[str, Any] = {}
        self._lessons: list[Any] = []
        self._bundled_name: str | None = None
        if trained is not None:
            self._trained = self._state = trained
        elif model is None or model in bundled_models(self.STAGE):
            self._bundled_name = str(model or DEFAULT_MODEL)
            self._trained = self._state = self._load_bundled(self._bundled_name)
        else:
            self._open(model)
        self.options |= {name: value for name, value in options.items() if value is not None}

    @classmethod
    @abstractmethod
    def _restore(cls, saved: Saved) -> State:
        """Undo the state's ``saved``."""

    @staticmethod
    def _check_arguments(
        train: object, model: object, threads: int | None, **settings: object
    ) -> None:
        """Refuse, before any training, arguments that are wrong or would be ignored."""
        check_threads(threads)
        if isinstance(train, str | os.PathLike):
            raise TypeError(f"expected training data, got {train!r:.80}; name a model with model=")
        if train is not None and model is not None:
            raise ValueError(f"give training data or model={model!r}, not both")
        for name, value in settings.items():
            if train is None and value is not None:
                raise ValueError(f"{name}={value!r:.80} is a training setting; give training data")

    def saved(self, include_provenance: bool = False) -> Saved:
        header = {"stage": self.STAGE, "options": self.options, "lessons": self._lessons}
        saved = Saved(header).with_parts(trained=self._trained.saved())
        return saved if include_provenance else remove_provenance(saved)

    def save(self, path: StrPath, *, include_provenance: bool = False) -> None:
        """Write the model and its corrections. An older file stays until this one is whole.

        Parameters
        ----------
        path : str or path-like
            The file to write.
        include_provenance : bool, default False
            Keep the sentence and token index of each stored example, for ``explain``. Anyone who
            has the file can then reconstruct the training text.
        """
        self.saved(include_provenance).write(path)

    @classmethod
    def load(cls: type[Component], path: StrPath, **options: Any) -> Component:
        """Open a saved model. ``options`` are the constructor's, such as ``threads``."""
        return cls(model=Path(path), **options)

    def _teach(self, lessons: list[Any]) -> None:
        with _lock.hold():
            self._state = self._state.taught(lessons)
            self._lessons = self._lessons + lessons

    def _open(self, path: StrPath) -> None:
        if isinstance(path, str) and not Path(path).exists():
            raise FileNotFoundError(
                f"model {path!r} is neither a file nor one of {bundled_models(self.STAGE)}"
            )
        saved = Saved.read(path)
        if (stage := saved.header.get("stage")) != self.STAGE:
            raise ValueError(f"{path} holds a {stage!s:.40} model; give a {self.STAGE} model")
        try:
            self._trained = self._state = self._restore(saved.part("trained"))
            self.options = saved.value("options", dict)
            if lessons := saved.value("lessons", list):
                self._teach(lessons)
        except (ValueError, TypeError, LookupError, OverflowError) as error:
            raise damaged(path, error) from None

    @classmethod
    def _load_bundled(cls, name: str) -> State:
        with _lock.hold():
            if (cls.STAGE, name) not in _bundled:
                saved = Saved.read(MODELS / name / f"{cls.STAGE}.npz")
                _bundled[cls.STAGE, name] = cls._restore(saved.part("trained"))
            state: State = _bundled[cls.STAGE, name]
        return state

    def __getstate__(self) -> dict[str, Any]:
        """A bundled model travels as its name."""
        trained = self._bundled_name or remove_provenance(self._trained.saved())
        return {**self.__dict__, "_trained": trained, "_state": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        source = state["_trained"]
        trained = self._load_bundled(source) if isinstance(source, str) else self._restore(source)
        self._trained = trained
        self._state = trained.taught(self._lessons) if self._lessons else trained

    def __repr__(self) -> str:
        origin = f"model={self._bundled_name!r}" if self._bundled_name else "trained"
        return f"<{type(self).__name__}: {origin}>"


class LearnedStage(TrainableComponent[State], Stage):
    """A trainable component that is also a stage of the parsers."""

    @classmethod
    def from_model(cls, model: StrPath) -> "LearnedStage[State]":
        """Open a bundled model by its name, or a saved one by its path."""
        constructor: Callable[..., LearnedStage[State]] = cls
        return constructor(model=model)
