"""Writing MBT's text files."""

from collections.abc import Iterable

from nltk_mbsp.timbl.input_formats import bytes_of
from nltk_mbsp.utils.file_output import writing
from nltk_mbsp.utils.parallel import batches
from nltk_mbsp.utils.text_input import StrPath

_LINES = 4096


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with writing(path) as file:
        for some in batches(lines, _LINES):
            file.write(bytes_of("\n".join(some) + "\n"))
