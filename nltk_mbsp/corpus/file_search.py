"""From sources to what a search finds in them, each with its file and line."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from nltk_mbsp.corpus.batch_execution import Batch, finished
from nltk_mbsp.corpus.documents import DocumentReader
from nltk_mbsp.corpus.failures import FilesFailed, RecordErrors
from nltk_mbsp.corpus.locations import LineError, Origin, segment_source
from nltk_mbsp.corpus.records import Record
from nltk_mbsp.pipeline.parser import ShallowParser
from nltk_mbsp.text import Text

Found = TypeVar("Found")


def scan(
    readers: Iterable[DocumentReader],
    parser: ShallowParser,
    report: Callable[[Text, Origin], Found],
) -> Iterator[Found]:
    """``report`` on each parsed batch, in order. Raises ``FilesFailed`` at the end if any did."""
    errors: dict[str, str] = {}

    def generate_batches() -> Iterator[Batch]:
        for reader in readers:
            record_errors, input_error = RecordErrors(reader.source.path), None
            try:
                for item in segment_source(reader, parser):
                    if isinstance(item, Record):
                        record_errors.missing_text_count += item.text is None and not item.error
                    elif isinstance(item, LineError):
                        record_errors.add_error(*item)
                    else:
                        yield Batch(*item)
            except (ValueError, OSError) as error:
                input_error = str(error)
            else:
                record_errors.warn_about_missing_text(reader.field)
            if message := record_errors.format_errors(input_error):
                errors[reader.source.path] = message

    batches = generate_batches()
    yield from finished(batches, parser, lambda x, origin: report(Text.from_columns(x), origin))
    if errors:
        raise FilesFailed(errors)
