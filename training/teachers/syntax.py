"""Tags and chunks from the first layers of RoBERTa (MIT licence), tuned on the training corpora."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from nltk_mbsp import schemes
from training.corpora.gold import CACHE, gold, rows
from training.teachers.batches import batches

MODEL = "FacebookAI/roberta-base"

# Each corpus, its trusted columns, and how often it is read. CoNLL-2000's tags are a tagger's.
_LESSONS = [
    ("ewt", ["tags"], 2),
    ("gum", ["tags"], 2),
    ("masc", ["tags", "chunks"], 2),
    ("conll2000", ["chunks"], 1),
]
_LAYERS = 6
_RATE = 1.5e-4


class _Network(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL, add_prefix_space=True)
        self.encoder = AutoModel.from_pretrained(
            MODEL,
            num_hidden_layers=_LAYERS,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,  # on a CPU, dropout costs as much as the layers
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.requires_grad_(False)
        found: dict[str, set[str]] = {"tags": set(), "chunks": set()}
        for corpus, columns, _ in _LESSONS:
            for column in columns:
                found[column].update(getattr(gold(corpus), column))
        self.labels = {column: sorted(some) for column, some in found.items()}
        width = 2 * self.encoder.config.hidden_size
        self.heads = torch.nn.ModuleDict(
            {column: torch.nn.Linear(width, len(some)) for column, some in found.items()}
        )

    def forward(self, sentences: list[list[str]]) -> dict[str, torch.Tensor]:
        """For each column, the scores of every word's labels, from its first and last pieces."""
        pieces = self.tokenizer(
            sentences, is_split_into_words=True, padding=True, return_tensors="pt"
        )
        spans = [
            (row, *pieces.word_to_tokens(row, word))
            for row, sentence in enumerate(sentences)
            for word in range(len(sentence))
        ]
        row, start, stop = torch.tensor(spans).T
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            states = self.encoder(**pieces).last_hidden_state
        words = torch.cat([states[row, start], states[row, stop - 1]], 1)
        return {column: head(words) for column, head in self.heads.items()}


def label(sentences: list[tuple[str, ...]]) -> Iterator[tuple[tuple[str, ...], list]]:
    """Each sentence with a tag and an IOB2 label for each word."""
    network = _tuned()
    for batch in tqdm(list(batches(sentences)), "Labelling"):
        with torch.inference_mode():
            best = {
                column: map(network.labels[column].__getitem__, scores.argmax(1).tolist())
                for column, scores in network(list(map(list, batch))).items()
            }
        for words in batch:
            tags, chunks = (list(islice(best[c], len(words))) for c in ("tags", "chunks"))
            yield words, list(zip(tags, schemes.convert(chunks, "IOB2")))


def word_vectors() -> tuple[list[str], torch.Tensor]:
    """The words come by falling frequency."""
    network = _Network()
    pieces = sorted((i, piece) for piece, i in network.tokenizer.get_vocab().items())
    ids = {piece[1:]: i for i, piece in pieces if re.fullmatch("Ġ[A-Za-z]+", piece)}
    return list(ids), network.encoder.get_input_embeddings().weight[list(ids.values())]


@cache
def _tuned() -> _Network:
    torch.manual_seed(0)
    network, path = _Network(), CACHE / "syntax.pt"
    if not path.exists():
        _tune(network)
        path.parent.mkdir(parents=True, exist_ok=True)
        torch.save(network.state_dict(), path)
    network.load_state_dict(torch.load(path, weights_only=True))
    return network.to(torch.bfloat16).eval()


def _tune(network: _Network) -> None:
    rng, plan = random.Random(0), []
    for corpus, columns, rounds in _LESSONS:
        sentences = rows(gold(corpus), "words", *columns)
        for done in range(rounds):
            rng.shuffle(sentences)
            plan += [((done + rng.random()) / rounds, columns, b) for b in batches(sentences)]
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 100, 1 - step / len(plan))
    )
    network.train()
    for _, columns, batch in tqdm(sorted(plan), "Tuning"):
        scores = network([[token[0] for token in sentence] for sentence in batch])
        loss = 0
        for place, column in enumerate(columns, 1):
            wanted = [network.labels[column].index(t[place]) for s in batch for t in s]
            loss += torch.nn.functional.cross_entropy(scores[column], torch.tensor(wanted))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
