"""Classifying instances, and wording the answers as TiMBL and its server do."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nltk_mbsp._native.core.string_views import hash_strings
from nltk_mbsp.learn.array_types import Keys, Shares
from nltk_mbsp.learn.base import Values
from nltk_mbsp.learn.classic.model import Group, Trace
from nltk_mbsp.learn.classic.settings import VOTING
from nltk_mbsp.timbl.input_formats import Fields, Format, bytes_of, decode_bytes, escaped, spelled
from nltk_mbsp.timbl.instance_base import InstanceBase
from nltk_mbsp.timbl.instance_base_reader import read_base
from nltk_mbsp.timbl.instance_reader import Data, InstanceFile, format_for
from nltk_mbsp.timbl.options import VOTING_FLAGS, Options, parse_options

EPSILON = sys.float_info.epsilon
Verdicts = NDArray[Any]  # records of native/voting.pyx's VERDICT


class Answerer:
    """It never changes, so threads can share it: ``with_options`` gives a new one."""

    def __init__(self, base: InstanceBase, options: Options, format: Format | None = None) -> None:
        """Without a ``format``, each line's is detected."""
        changes = {name: options.settings[name] for name in VOTING if name in options.settings}
        self.model = base.model.voting(listing=options.listing, **changes)
        self.base, self.options, self.format = base, options, format
        self._names = list(map(escaped, base.labels))

    @classmethod
    def open(cls, options: Options) -> "Answerer":
        """Train on the file of ``-f``, or read the base of ``-i``."""
        if bool(options.train) == bool(options.base_in):
            raise ValueError("give either a training file with -f or an instance base with -i")
        if options.base_in:
            return cls(read_base(options.base_in, options), options)
        for flag, kind in ("-b", "IB2"), ("-q", "TRIBL"):
            if kind == options.algorithm.NAME and flag not in options.typed:
                raise ValueError(f"{kind} needs {flag}")
        file = InstanceFile(str(options.train), options)
        return cls(InstanceBase.train(Data.of(file), options), options, file.format)

    def with_options(self, given: str | Sequence[str]) -> "Answerer":
        """The same base under other VOTING_FLAGS."""
        return Answerer(self.base, parse_options(given, self.options, VOTING_FLAGS), self.format)

    def reply(self, line: str) -> str:
        """A server's answer to one instance, from ``CATEGORY`` to the line end."""
        data, shown = bytes_of(line), self.options.verbosity
        format = self.format or format_for(data, self.options)
        fields = format.split(data)
        if len(fields) != self.base.n_features + 1:
            raise ValueError(
                f"mismatch between number of features in testline '{line:.200}' and the "
                f"Instancebase ({max(len(fields) - 1, 0)} vs. {self.base.n_features})"
            )
        keys, values = cases_of([fields])
        verdict, votes, groups = self.model.trace(keys[0], values)
        votes = self._scaled(votes)
        parts = {
            "db": f" DISTRIBUTION {self._distribution(votes, self.options.beam)}",
            "di": f" DISTANCE {{{verdict['distance']:g}}}",
            "md": f" MATCH_DEPTH {{{verdict['depth']}}}",
            "cf": f" CONFIDENCE {{{votes[verdict['label']]:g}}}",
        }
        reply = f"CATEGORY {{{self._names[verdict['label']]}}}"
        reply += "".join(text for level, text in parts.items() if level in shown)
        if "n" in shown:
            reply += f" NEIGHBORS\n{''.join(self._listed(groups, fields, format))}ENDNEIGHBORS"
        return reply + "\n"

    def shown(self, votes: Shares) -> tuple[Shares, str]:
        """One case's votes as ``-G`` scales them, and as ``+vdb`` prints them."""
        votes = self._scaled(votes)
        return votes, self._distribution(votes, self.options.beam)

    def output(self, batch: list[Fields], format: Format) -> tuple[bytes, Verdicts]:
        """The lines of an output file for these instances."""
        keys, values = cases_of(batch)
        memory = self.model.memory_for(values) if self.model.needs_values else self.model.memory
        if self.options.listing:
            traces = [self.model.trace_in(memory, case) for case in keys]
            return self.output_of(batch, traces, format)
        verdicts, votes = memory.predict(keys)
        return self._lines(batch, verdicts, votes, [""] * len(batch), format), verdicts

    def output_of(
        self, batch: list[Fields], traces: list[Trace], format: Format
    ) -> tuple[bytes, Verdicts]:
        verdicts = np.array([trace.verdict for trace in traces])
        votes = np.array([trace.votes for trace in traces])
        listed = ["".join(self._listed(t.groups, case, format)) for t, case in zip(traces, batch)]
        return self._lines(batch, verdicts, votes, listed, format), verdicts

    def _lines(
        self,
        batch: list[Fields],
        verdicts: Verdicts,
        votes: Shares,
        listed: list[str],
        form: Format,
    ) -> bytes:
        shown, best, votes = self.options.verbosity, verdicts["label"], self._scaled(votes)
        columns = [[self._names[label] for label in best.tolist()]]
        if "cf" in shown:
            columns.append([f" [{vote:g}]" for vote in votes[np.arange(len(best)), best].tolist()])
        if "db" in shown:
            columns.append([f" {self._distribution(row, self.options.beam)}" for row in votes])
        if "di" in shown:
            columns.append([f"        {far:#.14g}" for far in verdicts["distance"].tolist()])
        if "md" in shown:
            depths = verdicts[["depth", "leaf"]].tolist()
            columns.append([f" {depth}:{'NL'[leaf]}" for depth, leaf in depths])
        ends = map(bytes_of, map("".join, zip(*columns, "\n" * len(batch), listed)))
        return b"".join(chain.from_iterable(zip(map(form.echo, batch), ends)))

    def _scaled(self, votes: Shares) -> Shares:
        scaling = self.options.scaling
        if scaling is None:
            return votes
        votes = (votes, votes + self.options.addition, np.log1p(votes))[scaling]
        scaled: Shares = votes / votes.cumsum(-1)[..., -1:]  # in class order
        return scaled

    def _distribution(self, votes: Shares, beam: int | None = None) -> str:
        least = max(np.unique(votes)[-beam:][0], EPSILON) if beam else EPSILON
        voted = (votes >= least).nonzero()[0].tolist()
        return f"{{ {', '.join([f'{self._names[i]} {votes.item(i):#.6g}' for i in voted])} }}"

    def _listed(self, groups: list[Group], case: Fields, format: Format) -> Iterator[str]:
        shown = self.options.verbosity
        for k, group in enumerate(groups if self.options.listing else (), 1):
            total = self._summed(group.counts)
            if "n" not in shown:
                distance = f"{group.distance:#.14g}" if "di" in shown else ""
                yield f"# k={k}\t{self._distribution(total)}{distance}\n"
                continue
            yield f"# k={k}, {total.sum():.0f} Neighbor(s) at distance: \t{group.distance:#.14g}"
            most = self.options.most_listed
            yield f" (only {most} shown)\n" if most <= len(group.rows) else "\n"
            for i, values in self._walk(group.rows, case)[:most]:
                counts = (
                    self._distribution(self._summed([group.counts[i]])) if "db" in shown else " -*-"
                )
                yield f"#\t{decode_bytes(format.features(values))}{counts}\n"

    def _summed(self, rows: list[dict[int, int]]) -> Shares:
        total = np.zeros(len(self._names))
        for counts in rows:
            total[list(counts)] += list(counts.values())
        return total

    def _walk(self, rows: list[int], case: Fields) -> list[tuple[int, Fields]]:
        """Each row's place and values, as TiMBL meets them: the matching branch comes first."""
        store, symbols = self.model.store, self.base.symbols()
        assert store.table
        order, found = store.order.tolist(), []
        for place, row in enumerate(store.table.columns[:, rows][store.summing].T.tolist()):
            values, turns = [b"-*-"] * self.base.n_features, []
            for feature, value in zip(order, row):
                string = self.base.strings[value]
                values[feature] = bytes_of(escaped(string))
                turns.append(0 if bytes_of(string) == case[feature] else symbols[string])
            found.append((turns, place, values))
        return [(place, values) for _, place, values in sorted(found)]


def cases_of(batch: list[Fields]) -> tuple[Keys, Values]:
    width = len(batch[0])
    strings = decode_bytes(b"\n".join(chain.from_iterable(batch))).split("\n")
    keys = np.ascontiguousarray(hash_strings(strings).reshape(len(batch), width)[:, :-1])
    return keys, lambda f: spelled(keys[:, f], strings[f::width])
