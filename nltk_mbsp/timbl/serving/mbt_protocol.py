"""mbtserver's protocol: a line of words in, a line of tagged words out."""

from collections.abc import Callable, Mapping, Sequence

from nltk_mbsp.timbl.mbt.corpus import MARKER, Corpus, Token, TokenLines, plain_sentences
from nltk_mbsp.timbl.mbt.flags import read_flags
from nltk_mbsp.timbl.mbt.output_formatter import TAGGER_FLAGS, TAGGER_LONG_FLAGS, Printer
from nltk_mbsp.timbl.serving.protocol import DEFAULT_BASE, MAX_LINE_BYTES, Service, Session, listing

_CHOICE = "base="


class LineTagger:
    """``tag`` gives the reply to a sentence. With a ``width``, a token is a line of fields."""

    def __init__(
        self, tag: Callable[[list[Token]], str], marker: str = MARKER, width: int | None = None
    ) -> None:
        self.tag, self.marker, self.width = tag, marker, width

    @classmethod
    def of_mbt(cls, arguments: Sequence[str]) -> "LineTagger":
        printer = Printer(read_flags(arguments, TAGGER_FLAGS, long=TAGGER_LONG_FLAGS))
        enriched = printer.settings.enriched
        worded = printer.tabular if enriched else printer.plain
        return cls(
            lambda sentence: worded(Corpus.of_sentences([sentence]))[0],
            printer.settings.marker,
            printer.engine.features.n_extras + 2 if enriched else None,
        )


class TaggerService(Service):
    """A client picks a base in its first line. One that does not gets the base ``default``."""

    def __init__(self, bases: Mapping[str, LineTagger]) -> None:
        self._bases = dict(bases)

    def greeting(self) -> str:
        return "Welcome to the Mbt server.\n" + listing(self._bases) * (len(self._bases) > 1)

    def session(self) -> Session:
        return _Tagging(self._bases)


class _Tagging(Session):
    """A sentence without words ends the session, unless it is the first line."""

    def __init__(self, bases: Mapping[str, LineTagger]) -> None:
        self._bases = bases
        self._tagger: LineTagger | None = None
        self._tokens: list[Token] = []
        self._size = 0

    def reply(self, line: str) -> str:
        if self._tagger is None:
            chooses = line.startswith(_CHOICE)
            name = line.removeprefix(_CHOICE) if chooses else DEFAULT_BASE
            if name not in self._bases:
                self.finished = True
                return f"invalid basename '{name:.200}'\n"
            self._tagger = self._bases[name]
            if chooses or not line:
                return "" if name == DEFAULT_BASE else f"base set to '{name}'\n"
        tagger = self._tagger
        if tagger.width is None:
            return self._tag_line(tagger, line)
        if (token := TokenLines("", tagger.marker, tagger.width).token(line)) is None:
            sentence, self._tokens, self._size = self._tokens, [], 0
            self.finished = not sentence
            return tagger.tag(sentence) if sentence else ""
        return self._keep(token, len(line))

    def _tag_line(self, tagger: LineTagger, line: str) -> str:
        """Return one reply line, however many sentences ``line`` has."""
        replies = list(map(tagger.tag, plain_sentences([line], tagger.marker)))
        self.finished = not replies
        return "".join(replies).replace("\n", " ", len(replies) - 1)

    def _keep(self, token: Token, size: int) -> str:
        self._size += size
        if self._size > MAX_LINE_BYTES:
            self.finished = True
            raise ValueError(f"the sentence has more than {MAX_LINE_BYTES} characters")
        self._tokens += [token] if token else []
        return ""
