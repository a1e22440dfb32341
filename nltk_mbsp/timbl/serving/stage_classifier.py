"""A saved classifier or PP attacher behind timblserver's protocol."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from nltk_mbsp.core.quadruples import FIELDS
from nltk_mbsp.timbl.mbt.corpus import fields_of
from nltk_mbsp.timbl.options import Options, parse_options
from nltk_mbsp.timbl.serving.timbl_protocol import LineClassifier


@dataclass(frozen=True)
class StageClassifier(LineClassifier):
    stage: Any
    options: Options = field(default_factory=Options)

    def answer(self, instance: str) -> str:
        read = _quadruple if self.stage.STAGE == "attacher" else _featureset
        featureset = read(instance)
        reply = f"CATEGORY {{{_one_line(self.stage.classify(featureset))}}}"
        if "db" in self.options.verbosity:
            votes = self.stage.prob_classify(featureset)
            shares = ((label, votes.prob(label)) for label in self.stage.labels())
            shown = (f"{_one_line(label)} {share:#.6g}" for label, share in shares if share)
            reply += f" DISTRIBUTION {{ {', '.join(shown)} }}"
        return reply + "\n"

    def with_options(self, options: list[str]) -> "StageClassifier":
        changed = parse_options(options, self.options, ("+v", "-v"))
        if unknown := changed.verbosity - {"db"}:
            raise ValueError(f"a saved stage shows only +vdb, not +v{min(unknown)}")
        return replace(self, options=changed)

    def status(self) -> Mapping[str, object]:
        return {"STAGE": self.stage.STAGE, "VERBOSITY": "+".join(self.options.verbosity).upper()}


def _quadruple(instance: str) -> dict[str, str]:
    fields = fields_of(instance)
    if len(fields) != len(FIELDS) + 1:
        raise ValueError(f"expected '{' '.join(FIELDS)} ?', got {instance!r:.200}")
    return dict(zip(FIELDS, fields))


def _featureset(instance: str) -> dict[str, Any]:
    """A feature dict has names, numbers and gaps, which columns cannot express."""
    try:
        featureset = json.loads(instance.removesuffix("?"))
    except (ValueError, RecursionError):
        featureset = None
    if not isinstance(featureset, dict) or {list, dict} & set(map(type, featureset.values())):
        raise ValueError(f'expected features such as {{"last": "a"}}, got {instance!r:.200}')
    return featureset


def _one_line(label: object) -> str:
    return " ".join(str(label).splitlines())
