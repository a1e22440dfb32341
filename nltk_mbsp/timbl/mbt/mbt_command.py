"""One run of ``nltk-mbsp mbt``: tag a file."""

import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext

from nltk_mbsp.learn.sequence_labeller import BATCH_SENTENCES
from nltk_mbsp.timbl.decoding import DATA_DECODER
from nltk_mbsp.timbl.input_formats import bytes_of
from nltk_mbsp.timbl.mbt.corpus import Corpus, Token, TokenLines, plain_sentences
from nltk_mbsp.timbl.mbt.engine import Tagging
from nltk_mbsp.timbl.mbt.flags import one_of, read_flags, whole_number
from nltk_mbsp.timbl.mbt.output_formatter import TAGGER_FLAGS, TAGGER_LONG_FLAGS, Printer
from nltk_mbsp.timbl.mbt.report import Report
from nltk_mbsp.utils.file_output import check_outputs, writing
from nltk_mbsp.utils.parallel import batches, check_threads, ordered_map


def run(arguments: Sequence[str], say: Callable[[str], None]) -> None:
    flags = read_flags(
        arguments, f"{TAGGER_FLAGS}tTEo", long=[*TAGGER_LONG_FLAGS, "clones=", "encoding="]
    )
    kind = one_of(flags, "tTE") or "t"
    source = flags.get(kind, "-")
    threads = check_threads(whole_number(flags, "clones", 1)) if "clones" in flags else None
    printer = Printer(flags)
    settings, width = printer.settings, printer.engine.features.n_extras + 2
    if settings.enriched != (kind == "E"):
        raise ValueError(
            "this tagger was trained on extra columns; give its input with -E"
            if settings.enriched
            else "this tagger was trained without extra columns; give its input with -t or -T"
        )
    if kind == "t" and (unused := printer.shown - {"cf"}):
        raise ValueError(f"-v {min(unused)} needs -T or -E; plain output shows only cf")
    check_outputs([flags.get("o")], [source, flags.get("s"), *settings.files()])
    # A program that writes a sentence to our input may wait for the answer before it goes on.
    live = source == "-"
    lines = DATA_DECODER.with_encoding(flags.get("encoding")).read_lines(source)
    lines = map(printer.engine.vocabulary.normalize, lines)
    if kind == "t":
        sentences = plain_sentences(lines, settings.marker)
    else:
        sentences = TokenLines(source, settings.marker, width, "tabbed" in flags).sentences(lines)

    def tag(some: list[list[Token]]) -> tuple[str, Tagging, list[str]]:
        batch = Corpus.of_sentences(some)
        if kind == "t":
            return *printer.plain(batch), []
        return *printer.tabular(batch), batch.column(batch.fields[-1])

    report = Report(scored=kind != "t")
    groups = batches(sentences, 1 if live else BATCH_SENTENCES)
    with writing(flags["o"]) if "o" in flags else nullcontext(sys.stdout.buffer) as output:
        for text, tagging, truths in ordered_map(tag, groups, 1 if live else threads):
            output.write(bytes_of(text))
            output.flush()
            report.add(tagging.marks, tagging.tags, truths)
    say(str(report))
