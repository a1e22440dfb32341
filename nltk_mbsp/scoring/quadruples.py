"""The score of a classifier of PP quadruples."""

from collections.abc import Iterable
from typing import Any

from nltk_mbsp.core.quadruples import FIELDS
from nltk_mbsp.scoring.tokens import Answer, TokenReport


def score_quadruples(classifier: Any, gold: Iterable[Any]) -> TokenReport:
    """Accuracy on ``ppattach`` items, or on (dict, "V" or "N") pairs."""
    pairs = [x if isinstance(x, tuple) else (vars(x), x.attachment) for x in gold]
    quadruples = [{k: item[k] for k in FIELDS} for item, _ in pairs]
    guesses = classifier.classify_many(quadruples)
    answers = [
        Answer(number, 0, " ".join(four.values()), label, guess, None, label == guess)
        for number, (four, (_, label), guess) in enumerate(zip(quadruples, pairs, guesses))
    ]
    return TokenReport("Attachments", answers, len(answers))
