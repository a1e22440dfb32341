"""Parsing one stream of batches, so that small files share threads and workers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from nltk_mbsp.corpus.dask_execution import cluster_map
from nltk_mbsp.pipeline.parser import BATCH_TOKENS, ShallowParser, count_tokens
from nltk_mbsp.text import Columns
from nltk_mbsp.utils.parallel import Run, map_among, ordered_map
from nltk_mbsp.utils.progress import counter

_CLUSTER_TOKENS = 50_000

# From a parsed batch and its place to a result. It must be picklable to run on a cluster.
Finish = Callable[[Columns, Any], Any]


class Batch(NamedTuple):
    columns: Columns
    place: Any  # where it is from, or where it goes


def finished(
    stream: Iterable[Any], parser: ShallowParser, finish: Finish, scheduler: Any = None
) -> Iterator[Any]:
    """The stream, with each ``Batch`` parsed and replaced by what ``finish`` makes of it."""
    run: Run = partial(ordered_map, threads=parser.threads)
    enough = BATCH_TOKENS
    if scheduler is not None:
        run, enough = partial(cluster_map, scheduler=scheduler), _CLUSTER_TOKENS
    return map_among(_Work(parser, finish), _counted(stream), Batch, run, _tokens, enough)


@dataclass(frozen=True)
class _Work:
    parser: ShallowParser
    finish: Finish

    def __call__(self, batches: list[Batch]) -> list[Any]:
        parsed = self.parser.parse_together([batch.columns for batch in batches])
        return [self.finish(columns, batch.place) for columns, batch in zip(parsed, batches)]


def _tokens(batch: Batch) -> int:
    return count_tokens(batch.columns)


def _counted(stream: Iterable[Any]) -> Iterator[Any]:
    with counter("Parsing", " tokens") as count:
        for item in stream:
            yield item
            if isinstance(item, Batch):
                count(_tokens(item))
