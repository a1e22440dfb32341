"""Tagging a batch, and wording it as mbt and mbtserver do."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from nltk_mbsp.learn.feature_batch import Cases
from nltk_mbsp.timbl.mbt.case_bases import KNOWN_KEY, shifted
from nltk_mbsp.timbl.mbt.corpus import Corpus, printed
from nltk_mbsp.timbl.mbt.engine import Tagging
from nltk_mbsp.timbl.mbt.features import SWITCH, WORD
from nltk_mbsp.timbl.mbt.flags import whole_number
from nltk_mbsp.timbl.mbt.loader import engine_of, read_bases
from nltk_mbsp.timbl.mbt.settings import Settings
from nltk_mbsp.timbl.options import parse_verbosity
from nltk_mbsp.timbl.predictor import Answerer
from nltk_mbsp.utils.parallel import spans_of

# The flags that describe a tagger, for mbt and for the server.
TAGGER_FLAGS = "slkuLpPeOBv"
TAGGER_LONG_FLAGS = ("base-encoding=",)

_DETAILS = ("cf", "db", "di")


def read_settings(flags: Mapping[str, str]) -> Settings:
    """Return the settings of ``-s``, with the changes that the other flags make."""
    settings = (Settings.read(flags["s"]) if "s" in flags else Settings()).with_keys(flags)
    beam = whole_number(flags, "B", settings.beam)
    return replace(settings, beam=beam, base_encoding=flags.get("base-encoding"))


class Printer:
    def __init__(self, flags: Mapping[str, str]) -> None:
        self.settings = settings = read_settings(flags)
        self.shown = parse_verbosity(flags.get("v", ""))
        if unknown := self.shown - set(_DETAILS):
            raise ValueError(f"-v takes {', '.join(_DETAILS)}, joined by +; not {min(unknown)!r}")
        options = settings.timbl_options()
        if "cf" in self.shown and any(own.scaling is None for own in options):
            raise ValueError("-v cf needs votes that sum to 1; put -G0 first in -O")
        bases = read_bases(settings)
        self.engine = engine_of(settings, bases)
        self._answerers = list(map(Answerer, bases, options))

    def plain(self, batch: Corpus) -> tuple[str, Tagging]:
        """A line for each sentence."""
        tagging = self.engine.tag(batch)
        pieces = [tagging.table[WORD], tagging.marks, tagging.tags]
        if "cf" in self.shown:
            pieces.append(self._details(batch, tagging, {"cf": "/{:g}"}))
        tokens, ending = list(map("".join, zip(*pieces))), f" {printed(self.settings.marker)}\n"
        return "".join(" ".join(tokens[a:b]) + ending for a, b in spans_of(batch.ends)), tagging

    def tabular(self, batch: Corpus) -> tuple[str, Tagging]:
        """A line for each token, which has its true tag."""
        tagging = self.engine.tag(batch)
        words, (*extras, truths) = tagging.table[WORD], map(batch.column, batch.fields[1:])
        answers = tagging.tags
        if self.shown:
            forms = {"cf": " [{:g}]", "db": " {}", "di": " {:g}"}
            details = self._details(
                batch, tagging, {k: forms[k] for k in _DETAILS if k in self.shown}
            )
            answers = list(map(str.__add__, answers, details))
        middle = [map(" ".join, zip(*extras))] if extras else []
        lines = list(map("\t".join, zip(words, tagging.marks, *middle, truths, answers)))
        ending = f"\n{'' if self.settings.enriched else printed(self.settings.marker)}\n"
        return "".join("\n".join(lines[a:b]) + ending for a, b in spans_of(batch.ends)), tagging

    def _details(self, batch: Corpus, tagging: Tagging, forms: Mapping[str, str]) -> list[str]:
        """The vote on each token, after the tags that were chosen before it."""
        features = self.engine.features
        cases = Cases.of_tokens(features.templates, tagging.table, batch.ends, tagging.tags)
        known, details = cases.keys[:, SWITCH] == KNOWN_KEY, [""] * len(cases)
        for answerer, part, chosen in zip(self._answerers, features.parts, (known, ~known)):
            memory = answerer.model.memory_for(shifted(cases.values, part.start))
            verdicts, votes = memory.predict(np.ascontiguousarray(cases.keys[chosen, part]))
            rows = zip(
                chosen.nonzero()[0].tolist(), verdicts["distance"], map(answerer.shown, votes)
            )
            for token, distance, (row, distribution) in rows:
                found = {
                    "cf": row[answerer.base.labels.index(tagging.tags[token])],
                    "db": distribution,
                    "di": distance,
                }
                details[token] = "".join(form.format(found[name]) for name, form in forms.items())
        return details
