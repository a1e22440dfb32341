"""timblserver's protocol: ``classify``, ``set``, ``query``, ``base`` and ``exit``."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from nltk_mbsp.timbl.input_formats import bytes_of, escaped
from nltk_mbsp.timbl.instance_reader import format_for
from nltk_mbsp.timbl.options import parse_options
from nltk_mbsp.timbl.predictor import Answerer, cases_of
from nltk_mbsp.timbl.report import format_settings, list_settings
from nltk_mbsp.timbl.serving.protocol import (
    DEFAULT_BASE,
    Service,
    Session,
    error_line,
    listing,
    or_error,
)

_COMMANDS = ("classify", "set", "query", "base", "exit")
_BY_PREFIX = {name[: i + 1]: name for name in _COMMANDS for i in range(len(name))}
_GAP = re.compile("[ \t]+")
_DETAILS = {"db", "di", "md", "cf", "n"}
_FOR_TESTS = ("-t", "-o", "-O", "-P", "-I", "-W", "-p", "+%", "-%", "--sloppy", "--clones")


class LineClassifier(ABC):
    """It never changes, so one connection's ``set`` cannot reach another."""

    @abstractmethod
    def answer(self, instance: str) -> str:
        """The reply from ``CATEGORY`` on, with its line end."""

    def answers(self, instances: list[str]) -> Iterator[str]:
        """The replies to several, with an error line for each that is malformed."""
        return (or_error(self.answer, instance) for instance in instances)

    @abstractmethod
    def with_options(self, options: list[str]) -> "LineClassifier": ...

    @abstractmethod
    def status(self) -> Mapping[str, object]: ...


class TimblClassifier(LineClassifier):
    def __init__(self, answerer: Answerer) -> None:
        self._answerer = answerer
        self._replies = [f"CATEGORY {{{escaped(label)}}}\n" for label in answerer.base.labels]

    @classmethod
    def open(cls, arguments: Sequence[str]) -> "TimblClassifier":
        options = parse_options(arguments)
        if unused := [flag for flag in _FOR_TESTS if flag in options.typed]:
            raise ValueError(f"{unused[0]} has no use in a server; it is for 'nltk-mbsp timbl'")
        return cls(Answerer.open(options))

    def answer(self, instance: str) -> str:
        return self._answerer.reply(instance)

    def answers(self, instances: list[str]) -> Iterator[str]:
        """Where only the class is wanted, they are classified in one call."""
        answerer, model = self._answerer, self._answerer.model
        if not answerer.options.verbosity & _DETAILS:
            with suppress(ValueError):  # one by one, each malformed instance gets its message
                form, lines = answerer.format, map(bytes_of, instances)
                batch = [(form or format_for(x, answerer.options)).split(x) for x in lines]
                if set(map(len, batch)) == {answerer.base.n_features + 1}:
                    keys, values = cases_of(batch)
                    memory = model.memory_for(values) if model.needs_values else model.memory
                    labels = memory.predict(keys)[0]["label"].tolist()
                    return iter(["".join([self._replies[label] for label in labels])])
        return super().answers(instances)

    def with_options(self, options: list[str]) -> "TimblClassifier":
        return TimblClassifier(self._answerer.with_options(options))

    def status(self) -> Mapping[str, object]:
        learner, options = self._answerer.model.learner, self._answerer.options
        return list_settings(learner, options)


class ClassifierService(Service):
    """A client starts on the base ``default``, if there is one."""

    def __init__(self, bases: Mapping[str, LineClassifier]) -> None:
        self._bases = dict(bases)

    def greeting(self) -> str:
        listed = "" if set(self._bases) == {DEFAULT_BASE} else listing(self._bases)
        return f"Welcome to the Timbl server.\n{listed}"

    def session(self) -> Session:
        return _Classifying(self._bases)


def _request(line: str) -> tuple[str | None, str, str]:
    """The command, how it was written, and the rest of the line."""
    word, *rest = _GAP.split(line, 1)
    return _BY_PREFIX.get(word.lower()), word, "".join(rest)


class _Classifying(Session):
    def __init__(self, bases: Mapping[str, LineClassifier]) -> None:
        self._bases, self._base = bases, bases.get(DEFAULT_BASE)

    def replies(self, lines: list[str]) -> Iterator[str]:
        requests = [_request(line) for line in lines]
        if self._base is not None and all(command == "classify" for command, _, _ in requests):
            return self._base.answers([instance for _, _, instance in requests])
        return super().replies(lines)

    def reply(self, line: str) -> str:
        if not line or line[0] == "#":
            return f"SKIP '{line}'\n"
        command, word, rest = _request(line)
        if command is None:
            return f"ERROR {{ Illegal instruction:'{word:.200}' in line:{line:.200}}}\n"
        if command == "exit":
            self.finished = True
            return "OK Closing\n"
        if command == "base":
            if rest not in self._bases:
                return f"ERROR {{ Unknown basename: {rest:.200}}}\n"
            self._base = self._bases[rest]
            return f"selected base: '{rest}'\n"
        if self._base is None:
            return "you haven't selected a base yet!\n"
        if command == "classify":
            return self._base.answer(rest)
        if command == "query":
            return f"STATUS\n{format_settings(self._base.status())}\nENDSTATUS\n"
        try:
            self._base = self._base.with_options(rest.split())
        except ValueError as error:
            return f"{error_line(error)}ERROR {{ set options failed: {rest:.200}}}\n"
        return "OK\n"
