"""Entity labels from dslim/bert-base-NER (MIT licence)."""

from collections.abc import Iterator
from functools import cache

import torch
from tqdm import tqdm
from transformers import AutoModelForTokenClassification, AutoTokenizer

from nltk_mbsp import schemes
from training.teachers.batches import batches

MODEL = "dslim/bert-base-NER"


@torch.inference_mode()
def label(sentences: list[tuple[str, ...]]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """Each sentence with its IOB2 labels, of the types PER, ORG, LOC and MISC."""
    tokenizer, model = _load()
    names = model.config.id2label
    for batch in tqdm(list(batches(sentences)), "Labelling"):
        pieces = tokenizer(
            list(map(list, batch)),
            is_split_into_words=True,
            padding=True,
            truncation=True,
            return_tensors="pt",
        )
        for row, best in enumerate(model(**pieces).logits.argmax(-1).tolist()):
            # A word has the label of its first piece.
            firsts = dict(reversed(list(zip(pieces.word_ids(row), best))))
            labels = [names[firsts[i]] if i in firsts else "O" for i in range(len(batch[row]))]
            yield batch[row], schemes.convert(labels, "IOB2")


def word_vectors() -> tuple[list[str], torch.Tensor]:
    tokenizer, model = _load()
    ids = {word: i for word, i in sorted(tokenizer.get_vocab().items()) if word.isalpha()}
    return list(ids), model.get_input_embeddings().weight[list(ids.values())]


@cache
def _load():
    model = AutoModelForTokenClassification.from_pretrained(MODEL, dtype=torch.bfloat16)
    return AutoTokenizer.from_pretrained(MODEL), model.eval()
