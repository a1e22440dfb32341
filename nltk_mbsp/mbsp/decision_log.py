"""With ``config.log``, the stages' decisions go in the log under the manual's server names."""

from nltk_mbsp.mbsp.client import record
from nltk_mbsp.text import CHUNK, LEMMA, PNP, POS, RELATION, WORD, Chunk, Columns, Text
from nltk_mbsp.text.formats import slash


def _category(name: str, values: list[object], label: object) -> None:
    record(name, " ".join(map(str, values)) + " ?", f"CATEGORY {{{label}}}\n")


def _heads(*chunks: Chunk) -> list[object]:
    return [value for chunk in chunks for value in chunk.tagged[-1]]


def record_decisions(columns: Columns) -> None:
    if columns.tags is None:
        return
    tagged = slash.write(columns, token=[WORD, POS, CHUNK] if columns.chunks else [WORD, POS])
    for sentence, line in zip(Text.from_columns(columns), tagged.split("\n")):
        record(CHUNK, sentence.string, f"{line} <utt>\n")
        for word in sentence.words if columns.lemmas else ():
            _category(LEMMA, [word.string, word.type], word.lemma)
        verbs = sentence.relations["VP"]
        for chunk in sentence.chunks:
            for number, role in chunk.relations:
                if role and number in verbs:
                    _category(RELATION, _heads(verbs[number], chunk), f"{chunk.type}-{role}")
        for pnp in sentence.pnp:
            if pnp.anchor:
                _category(PNP, _heads(pnp.anchor, *pnp.chunks), pnp.anchor.type)
