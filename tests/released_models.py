"""The inputs on which the models in ``models/1/complete`` were run by the release that saved them.

``answers.json`` there has the ``repr`` of each result.
"""

from nltk_mbsp import MBTTagger, MemoryBasedClassifier
from tests.samples import STAGES

TAGGED = [
    [("Moths", "NNS"), ("circled", "VBD"), ("lamps", "NNS"), ("at", "IN"), ("dusk", "NN")],
    [("The", "DT"), ("owl", "NN"), ("ate", "VBD"), ("soup", "NN"), ("in", "IN"), ("Peru", "NNP")],
]
WORDS = [[word for word, _ in sentence] for sentence in TAGGED]
FEATURESETS = [{"size": size, "color": color} for size in (1, 7, 40) for color in ("red", "tan")]

STAGE_CLASSES = {name: row[0] for name, row in STAGES.items()}
STAGE_CLASSES |= {"mbt": MBTTagger, "classifier": MemoryBasedClassifier}


def run_model(name, stage):
    """Return a stage's predictions, and the neighbours behind one of them."""
    if name in ("tagger", "mbt"):
        predictions, explanation = stage.tag_sents(WORDS), stage.explain(WORDS[1], 2)
    elif name in ("chunker", "entities"):
        predictions, explanation = list(stage.parse_sents(TAGGED)), stage.explain(TAGGED[1], 2)
    elif name == "lemmatizer":
        predictions, explanation = stage.lemmatize_sents(TAGGED), stage.explain(TAGGED[0], 2)
    elif name == "classifier":
        predictions, explanation = stage.classify_many(FEATURESETS), stage.explain(FEATURESETS[0])
    elif name == "attacher":
        predictions, explanation = list(map(stage.attach, TAGGED)), stage.explain(TAGGED[1], 4, 2)
    else:
        graphs = [stage.parse_one(sentence) for sentence in TAGGED]
        predictions = [[graph.nodes[i]["rel"] for i in range(1, 6)] for graph in graphs]
        explanation = stage.explain(TAGGED[1], 1, 2)
    neighbours = {(n.word, n.label, n.sentence, n.index) for n in explanation.neighbours}
    return repr([predictions, explanation.label, sorted(neighbours, key=repr)])
