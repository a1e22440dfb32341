"""Text input for TiMBL and MBT, whose ``-e`` is not an encoding."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from nltk_mbsp.utils.text_input import StrPath, read_pieces, translate_line_ends, whole_lines


@dataclass(frozen=True)
class Decoder:
    """The arguments of ``files.read_pieces``. Its errors tell the user to give ``option``."""

    option: str
    encoding: str | None = None
    errors: str = "strict"

    def with_encoding(self, encoding: str | None) -> "Decoder":
        return replace(self, encoding=encoding)

    def read_blocks(self, path: StrPath) -> Iterator[str]:
        """Yield the text in blocks of whole lines, with every line end as ``\\n``."""
        pieces = read_pieces(path, self.encoding, option=self.option, errors=self.errors)
        return map(translate_line_ends, whole_lines(pieces, path))

    def read_lines(self, path: StrPath) -> Iterator[str]:
        """Yield the lines without their line ends."""
        blocks = self.read_blocks(path)
        return chain.from_iterable(block.removesuffix("\n").split("\n") for block in blocks)


# Training and test data.
DATA_DECODER = Decoder("--encoding")
# Instance bases and lexicons. This package writes them in UTF-8, whatever the data's encoding.
BASE_DECODER = Decoder("--base-encoding")
# Settings, weights and lists of files: ASCII, except for file names, which may be any bytes.
CONFIG_DECODER = Decoder("--encoding", "utf-8", errors="surrogateescape")
