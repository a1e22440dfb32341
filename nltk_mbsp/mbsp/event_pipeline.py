"""The pipeline's stages, with users' handlers between them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from nltk_mbsp.core import token_fields
from nltk_mbsp.core.columns import Columns
from nltk_mbsp.core.token_fields import ALL, ANCHOR, CHUNK, LEMMA, POS, RELATION, WORD
from nltk_mbsp.mbsp import config, events, parser_cache
from nltk_mbsp.mbsp.client import Mbt
from nltk_mbsp.mbsp.server import Server, active_servers
from nltk_mbsp.mbsp.tokens import TokenString
from nltk_mbsp.pipeline.parser import BATCH_TOKENS
from nltk_mbsp.pp_attach import find_pnps
from nltk_mbsp.text.formats import slash
from nltk_mbsp.utils.parallel import ordered_map, weighed_batches

Step = Callable[[Columns], Columns]


def apply(columns: Columns, stages: list[str]) -> Columns:
    parser = parser_cache.loaded()
    if missing := [stage for stage in stages if stage not in parser.stages]:
        raise ValueError(
            f"{config.paths['models']} has no {missing[0]}.npz; save one there, or switch it off"
        )
    parser.parse_columns(columns, stages)
    if "chunker" in stages and "attacher" not in stages:
        columns.pnps = find_pnps(columns)
    return columns


def run(batches: Iterable[Columns], wanted: set[str]) -> Iterator[Columns]:
    """Add the wanted tags and those that they need. Only a handler makes the text wait whole."""
    chunks = bool(wanted & {CHUNK, RELATION, ANCHOR})
    tags = chunks or bool(wanted & {POS, LEMMA})
    stages = {"tagger": tags, "chunker": chunks, "relations": RELATION in wanted}
    stages |= {"attacher": ANCHOR in wanted, "lemmatizer": LEMMA in wanted}
    server = next((server for server in active_servers if server.name == CHUNK), None)
    plan: list[tuple[bool, Step | None, str]] = [
        (True, None, "on_tokenize"),
        (tags, partial(_tag_and_chunk, chunks, server), "on_parse_tags_and_chunks"),
        (chunks, _find_pnps, "on_parse_prepositions"),
        (stages["relations"], partial(apply, stages=["relations"]), "on_parse_relations"),
        (stages["attacher"], _attach, "on_parse_pp_attachments"),
        (stages["lemmatizer"], partial(apply, stages=["lemmatizer"]), "on_lemmatize"),
    ]
    due = [(step, event, getattr(events.parser, event)) for on, step, event in plan if on]
    if tags and not server and not any(handler for _, _, handler in due):
        due = [(partial(apply, stages=[name for name, on in stages.items() if on]), "", None)]
    for step, event, handler in due:
        if step:
            batches = ordered_map(step, batches, parser_cache.loaded().threads)
        if handler:
            batches = _handled(event, handler, list(batches))
    return iter(batches)


def _tag_and_chunk(chunks: bool, server: Server | None, columns: Columns) -> Columns:
    if server is None:
        return replace(apply(columns, ["tagger", "chunker"] if chunks else ["tagger"]), pnps=None)
    with Mbt(server.host, server.port, server.name) as client:
        answer = client.send(slash.write(columns, token=[WORD]))
    try:
        tagged = slash.read(answer, [WORD, POS, CHUNK])
    except ValueError as error:
        raise ValueError(f"the chunk server must give tags such as NN/I-NP: {error}") from None
    return replace(columns, tags=tagged.tags, chunks=tagged.chunks if chunks else None)


def _find_pnps(columns: Columns) -> Columns:
    return replace(columns, pnps=find_pnps(columns))


def _attach(columns: Columns) -> Columns:
    """The attacher finds PNPs anew, but those that a handler left are the ones that count."""
    given = columns.pnps or []
    anchors = {start: anchor for start, _, anchor in apply(columns, ["attacher"]).pnps or ()}
    columns.pnps = [
        (start, stop, -1 if start <= (anchor := anchors.get(start, -1)) < stop else anchor)
        for start, stop, _ in given
    ]
    return columns


def written(batches: Iterable[Columns], wanted: list[str]) -> TokenString:
    names, pieces = wanted, []
    for batch in batches:
        names = wanted + [name for name in token_fields.order_of(batch) if name not in ALL]
        pieces.append(slash.write(batch, token=names))
    return TokenString("".join(pieces).removesuffix("\n"), names)


def _handled(
    event: str, handler: Callable[[TokenString], str], batches: list[Columns]
) -> list[Columns]:
    if not batches:
        return []
    given = written(batches, [name for name in token_fields.order_of(batches[0]) if name in ALL])
    result = handler(given)
    if not isinstance(result, str):
        raise TypeError(
            f"{event} must return a string, such as tokenlist.join(), not {result!r:.60}"
        )
    names = getattr(result, "tags", given.tags)
    if lost := [name for name in given.tags if name in ALL and name not in names]:
        raise ValueError(f"{event} dropped the tag {lost[0]!r}, which the parser still needs")
    try:
        whole = slash.read(result, names)
    except ValueError as error:
        raise ValueError(f"in what {event} returned, {error}") from None
    lengths = [stop - start for start, stop in whole.sentence_bounds()]
    groups = weighed_batches(range(len(lengths)), lengths.__getitem__, BATCH_TOKENS)
    return [whole.slice_sentences(group[0], group[-1] + 1) for group in groups]
