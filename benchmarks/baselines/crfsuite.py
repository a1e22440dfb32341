"""The chunker to beat: CRFsuite with the usual window features for CoNLL-2000."""

import pycrfsuite

_PAD = ["<s>"] * 2


def features(tagged):
    w = _PAD + [token[0].lower() for token in tagged] + _PAD
    p = _PAD + [token[1] for token in tagged] + _PAD
    return [
        [f"w{o}={w[i + o]}" for o in (-2, -1, 0, 1, 2)]
        + [f"p{o}={p[i + o]}" for o in (-2, -1, 0, 1, 2)]
        + [f"ww{o}={w[i + o]}|{w[i + o + 1]}" for o in (-1, 0)]
        + [f"pp{o}={p[i + o]}|{p[i + o + 1]}" for o in (-2, -1, 0, 1)]
        + [f"ppp{o}={p[i + o]}|{p[i + o + 1]}|{p[i + o + 2]}" for o in (-2, -1, 0)]
        for i in range(2, len(tagged) + 2)
    ]


def train(iob_sents, path):
    """Gives a function from tagged sentences to lists of labels."""
    trainer = pycrfsuite.Trainer(verbose=False)
    for sentence in iob_sents:
        trainer.append(features(sentence), [token[2] for token in sentence])
    trainer.set_params({"c2": 1.0, "max_iterations": 150})
    trainer.train(path)
    tagger = pycrfsuite.Tagger()
    tagger.open(path)
    return lambda tagged_sents: [tagger.tag(features(sentence)) for sentence in tagged_sents]
