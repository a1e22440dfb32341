"""Scores, error analysis and experiments for any NLTK chunker or tagger."""

from collections.abc import Iterable, Sequence

from nltk.tag.api import TaggerI
from nltk.tree import Tree

from nltk_mbsp import scoring
from nltk_mbsp.scoring import *  # noqa: F403
from nltk_mbsp.scoring.datasets import convert_to_trees
from nltk_mbsp.tag import MemoryBasedTagger
from nltk_mbsp.text.column_files.reader import ColumnFile
from nltk_mbsp.utils.text_input import StrPath

__all__ = ["read_conll"]
__all__ += scoring.__all__


def read_conll(
    path: StrPath,
    encoding: str | None = None,
    *,
    column: int | None = None,
    columns: str | Sequence[str] | None = None,
    chunk_types: Iterable[str] | None = None,
    tagger: TaggerI | None = None,
) -> list[Tree]:
    """Read a column file of words, tags and labels in any scheme as flat trees.

    Parameters
    ----------
    path : str or path-like
        The file, or ``-`` for standard input.
    encoding : str, optional
        The file's encoding, if it is not UTF-8.
    column : int, optional
        The index of the label column, from 0. The default is the first column of labels.
    columns : str or sequence of str, optional
        The name of each column, such as ``"_,word,tag,chunk"``. ``_`` skips a column.
    chunk_types : iterable of str, optional
        The chunk types to keep. The default is all.
    tagger : TaggerI, optional
        Tags the words of a file that has no tag column. The default is the bundled English tagger.

    Returns
    -------
    list of Tree
        A tree with (word, tag) leaves for each sentence.

    Raises
    ------
    ValueError
        If a row is malformed, or if the columns are ambiguous.
    """
    file = ColumnFile.read(path, encoding, columns=columns)
    words, tags, labels = file.get_chunk_columns(
        label_index=column, load_tagger=lambda: tagger or MemoryBasedTagger()
    )
    return convert_to_trees(words, tags, labels, file.table.ends, chunk_types)
