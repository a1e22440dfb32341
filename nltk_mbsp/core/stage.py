"""The interface of a pipeline stage."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nltk_mbsp.core.columns import Columns


class Stage(ABC):
    """One step of a parser: it reads some columns of a batch, and assigns others.

    A column name is an attribute of ``Columns``, such as ``"tags"``, or else a key of
    ``Columns.custom``, whose values become the words' custom tags.

    Attributes
    ----------
    requires : tuple of str
        The columns that earlier stages must assign. Every batch has ``words`` and ``ends``.
    assigns : tuple of str
        The columns that ``annotate_batch`` sets.
    needs_documents : bool
        If true, the parser never splits a document between batches, and
        ``Columns.document_bounds`` gives the documents of a batch.
    """

    requires: tuple[str, ...] = ()
    assigns: tuple[str, ...] = ()
    needs_documents: bool = False

    @abstractmethod
    def annotate_batch(self, columns: "Columns") -> None:
        """Set the columns in ``assigns``. Several threads may call this at once.

        Parameters
        ----------
        columns : Columns
            A batch of sentences that has the columns in ``requires``. It is modified in place.
        """
