"""From a parser's arguments to its stages: loading, adapting, and checking what each requires."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nltk_mbsp.core.columns import COLUMN_KINDS, Columns
from nltk_mbsp.core.stage import Stage
from nltk_mbsp.pipeline.registry import STAGES, find_provider, find_stage_model, get_stage_class
from nltk_mbsp.pipeline.tag_compatibility import check_tag_sets
from nltk_mbsp.utils.locks import cached_property
from nltk_mbsp.utils.text_input import StrPath

_INITIAL_COLUMNS = ("words", "ends", "spans")


@dataclass
class LazyStage(Stage):
    """A built-in stage whose model is loaded when it first runs."""

    name: str
    model: StrPath
    tagger: Stage | None

    def __post_init__(self) -> None:
        stage_class = get_stage_class(self.name)
        self.requires, self.assigns = stage_class.requires, stage_class.assigns

    @cached_property
    def _stage(self) -> Stage:
        stage = get_stage_class(self.name).from_model(self.model)
        check_tag_sets(self.tagger, stage)
        return stage

    def annotate_batch(self, columns: Columns) -> None:
        self._stage.annotate_batch(columns)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.name, self.model, self.tagger)


class ValidatedStage(Stage):
    """A user's stage, with a check of the columns that it assigns."""

    def __init__(self, stage: Stage) -> None:
        if not isinstance(stage, Stage):
            raise TypeError(f"extra_stages must be instances of Stage, got {stage!r:.80}")
        self.stage, self.needs_documents = stage, stage.needs_documents
        self.requires, self.assigns = tuple(stage.requires), tuple(stage.assigns)

    def annotate_batch(self, columns: Columns) -> None:
        self.stage.annotate_batch(columns)
        stage_name, token_count = type(self.stage).__name__, len(columns.words)
        for name in self.assigns:
            if not columns.has_column(name):
                raise ValueError(f"{stage_name} lists {name!r} in assigns, but did not set it")
            if name not in COLUMN_KINDS and len(columns.custom[name]) != token_count:
                raise ValueError(
                    f"{stage_name} gave {len(columns.custom[name])} values of {name!r} for "
                    f"{token_count} words"
                )


def build_stages(model: StrPath, arguments: Mapping[str, object]) -> dict[str, Stage]:
    """Return the built-in stages by name, in order.

    ``arguments`` has True (the default) for the model's own stage, None or False to omit it and
    the model's stages that require it, or an object to use in its place.
    """
    stages: dict[str, Stage] = {}
    omitted = {name for name, value in arguments.items() if value is None or value is False}
    for name, entry in STAGES.items():
        argument = arguments.get(name, True)
        if argument is True and not omitted.isdisjoint(
            map(find_provider, entry.stage_class.requires)
        ):
            omitted.add(name)
        source = find_stage_model(model, name) if argument is True else None
        if name in omitted or (argument is True and source is None):
            continue
        if source is None:
            stage = entry.adapt_stage(argument)
        elif entry.is_deferred:
            stage = LazyStage(name, source, stages.get("tagger"))
        else:
            stage = entry.stage_class.from_model(source)
        check_requirements(name, stage, stages.values())
        check_tag_sets(stages.get("tagger"), stage)
        stages[name] = stage
    return stages


def check_requirements(name: str, stage: Stage, earlier_stages: Iterable[Stage]) -> None:
    """Raise ValueError unless the earlier stages assign every column that ``stage`` requires."""
    available = {*_INITIAL_COLUMNS, *(x for earlier in earlier_stages for x in earlier.assigns)}
    for column in reversed(stage.requires):
        if column not in available:
            provider = find_provider(column) or f"stage that assigns {column!r}"
            raise ValueError(f"the {name} stage needs a {provider}; give one, or leave both out")
