"""One run of ``nltk-mbsp mbtg``: from a corpus to a tagger's files."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from nltk_mbsp.learn.base import Examples
from nltk_mbsp.learn.classic.instances import Instances
from nltk_mbsp.timbl.decoding import DATA_DECODER
from nltk_mbsp.timbl.derived_outputs import guard_derived_outputs
from nltk_mbsp.timbl.instance_base import InstanceBase
from nltk_mbsp.timbl.instance_base_writer import write_base
from nltk_mbsp.timbl.instance_reader import Data
from nltk_mbsp.timbl.mbt.corpus import TokenLines
from nltk_mbsp.timbl.mbt.flags import one_of, read_flags, whole_number
from nltk_mbsp.timbl.mbt.report import timing
from nltk_mbsp.timbl.mbt.settings import Settings
from nltk_mbsp.timbl.mbt.text_files import write_lines
from nltk_mbsp.timbl.mbt.trainer import Recipe, Training
from nltk_mbsp.timbl.mbt.vocabulary import normalize_text
from nltk_mbsp.timbl.options import Options
from nltk_mbsp.timbl.weight_files import weights_beside
from nltk_mbsp.utils.file_output import check_outputs
from nltk_mbsp.utils.text_input import StrPath


def generate(arguments: Sequence[str], say: Callable[[str], None]) -> None:
    start = time.perf_counter()
    flags = read_flags(arguments, "TEs%OpPeLMnlkuKU", "X", ["encoding=", "overwrite"])
    if (kind := one_of(flags, "TE")) is None:
        raise ValueError("name the training corpus with -T, or with -E if it has extra columns")
    if "X" not in flags and {"K", "U"} & flags.keys():
        raise ValueError("-K and -U name the instance files, which only -X keeps; add -X")
    source = flags[kind]
    recipe = Recipe(
        flags.get("p", Recipe.known_pattern),
        flags.get("P", Recipe.unknown_pattern),
        whole_number(flags, "%", int(Recipe.threshold)),
        whole_number(flags, "M", Recipe.frequent_words),
        whole_number(flags, "n", Recipe.rare_count),
    )
    names = _file_names(Path(source).name, recipe) | flags
    settings = Settings(
        Path(names["s"]).parent, enriched=kind == "E", bytewise=False, normalized=True
    )
    settings = settings.with_keys(names)
    keys = ["lex", *["rare"] * bool(recipe.rare_count), *"lLku", *"KU" * ("X" in flags)]
    paths = {key: settings.place(names[key]) for key in keys} | {"s": Path(names["s"])}

    with _guard_outputs(paths, source, flags, settings):
        say(f"Constructing a tagger from: {source}")
        reader = TokenLines(source, settings.marker, 2 if kind == "T" else None, "tabbed" in flags)
        lines = DATA_DECODER.with_encoding(flags.get("encoding")).read_lines(source)
        corpus = reader.corpus(lines)
        if len(corpus.ends) == 1:
            say(f"Warning: {source} is one sentence; the sentence marker is {settings.marker}")
        corpus = corpus.map_fields(normalize_text, len(corpus.fields))
        _write_tagger(Training(recipe, corpus), settings, paths, say)
    say(f"      ready: {len(corpus.ids)} words processed.\n")
    say(f"  Created settings file '{paths['s']}'\n\nReady:\n{timing(len(corpus.ids), start)}")


def _guard_outputs(
    paths: Mapping[str, Path], source: str, flags: Mapping[str, str], settings: Settings
) -> AbstractContextManager[None]:
    """Check every output, and return the context in which to write them."""
    trees = [paths[k] for k, own in zip("ku", settings.timbl_options()) if own.algorithm.PRUNED]
    check_outputs(
        [*paths.values(), *map(weights_beside, trees)], [source, *settings.weight_files()]
    )
    sources: dict[StrPath, StrPath] = {weights_beside(tree): tree for tree in trees}
    sources.update((path, source) for key, path in paths.items() if key not in flags)
    return guard_derived_outputs(sources, "overwrite" in flags)


def _write_tagger(
    training: Training, settings: Settings, paths: Mapping[str, Path], say: Callable[[str], None]
) -> None:
    options = settings.timbl_options()
    # Both bases are trained before any file changes, so a mistake leaves an older tagger whole.
    bases = [_trained(training.examples(base), options[base]) for base in (0, 1)]
    say(f"  Creating lexicon: {paths['lex']} of {len(training.counts.totals)} entries.")
    write_lines(paths["lex"], training.counts.lines())
    say(f"  Creating ambitag lexicon: {paths['l']}")
    write_lines(paths["l"], map(" ".join, training.vocabulary.ambitags.items()))
    say(f"  Creating list of most frequent words: {paths['L']}")
    write_lines(paths["L"], training.frequent)
    if "rare" in paths:
        write_lines(paths["rare"], training.rare)
    for number, (key, base, own) in enumerate(zip("ku", bases, options)):
        if key.upper() in paths:
            write_lines(paths[key.upper()], _instances(training.examples(number)))
        say(f"    Creating case base: {paths[key]}")
        # A beam needs the class counts, and only a pruned tree loses them.
        counted = own.distributions or own.algorithm.PRUNED
        write_base(paths[key], base, distributions=counted, hashed=own.hashed)
    write_lines(paths["s"], settings.lines())


def _file_names(corpus: str, recipe: Recipe) -> dict[str, str]:
    """By the flags that rename them."""
    endings = {
        "s": "settings",
        "lex": "lex",
        "rare": f"{recipe.rare_count}paxes",
        "l": f"lex.ambi.{recipe.threshold:02}",
        "L": f"top{recipe.frequent_words}",
        "k": f"known.{recipe.known_pattern}",
        "u": f"unknown.{recipe.unknown_pattern}",
        "K": f"known.inst.{recipe.known_pattern}",
        "U": f"unknown.inst.{recipe.unknown_pattern}",
    }
    return {key: f"{corpus}.{ending}" for key, ending in endings.items()}


def _trained(examples: Examples, options: Options) -> InstanceBase:
    instances = Instances.of(examples)
    strings = [s for feature in range(len(instances.columns)) for s in instances.strings(feature)]
    return InstanceBase.train(Data(instances, list(examples.label_names), strings), options)


def _instances(examples: Examples) -> Iterator[str]:
    columns = [
        map(examples.values(feature).__getitem__, keys.tolist())
        for feature, keys in enumerate(examples.keys.T)
    ]
    return map(" ".join, zip(*columns, map(examples.label_names.__getitem__, examples.labels)))
