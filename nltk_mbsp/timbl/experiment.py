"""One run of ``nltk-mbsp timbl``: train or load, save, and test."""

import time
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, islice

from nltk_mbsp.learn.classic.feature_statistics import Statistics
from nltk_mbsp.learn.classic.learners import IB1
from nltk_mbsp.timbl import file_paths
from nltk_mbsp.timbl.file_paths import CROSS_VALIDATE, LEAVE_ONE_OUT
from nltk_mbsp.timbl.format_checks import check_quotes
from nltk_mbsp.timbl.input_formats import Fields, decode_bytes
from nltk_mbsp.timbl.instance_base import InstanceBase, learner_for
from nltk_mbsp.timbl.instance_base_writer import write_base
from nltk_mbsp.timbl.instance_reader import Data, InstanceFile
from nltk_mbsp.timbl.options import Options
from nltk_mbsp.timbl.predictor import Answerer, Verdicts
from nltk_mbsp.timbl.report import Report, description, format_settings, list_settings
from nltk_mbsp.timbl.weight_files import weights_text, write_text
from nltk_mbsp.utils.file_output import writing
from nltk_mbsp.utils.parallel import ordered_map

Say = Callable[[str], None]
Tested = Iterable[tuple[list[Fields], bytes, Verdicts]]

_FOR_TESTS = ("-o", "-%", "+%")


def _check_flags(options: Options) -> None:
    own_test = options.test in file_paths.OWN_TESTS
    if (options.test or "").startswith("@"):
        raise ValueError("the option -t @file is not supported; run each test on its own")
    if own_test and (options.algorithm is not IB1 or options.base_in or not options.train):
        raise ValueError(f"-t {options.test} needs -f, and works only with IB1 and without -i")
    if options.sloppy and options.test != LEAVE_ONE_OUT:
        raise ValueError(f"--sloppy is for -t {LEAVE_ONE_OUT} only")
    if not options.test and (unused := [flag for flag in _FOR_TESTS if flag in options.typed]):
        raise ValueError(f"{unused[0]} writes the results of a test; give -t, or -I to save a base")
    for flag in "-o", "-I", "-W":
        if flag in options.typed and options.test == CROSS_VALIDATE:
            raise ValueError(
                f"{flag} names one file, but -t {CROSS_VALIDATE} has a result for each"
            )


def run(options: Options, say: Say) -> None:
    """``say`` takes the report, a line at a time."""
    _check_flags(options)
    options = file_paths.with_input_folder(options)
    folds = file_paths.fold_names(options) if options.test == CROSS_VALIDATE else []
    with file_paths.guard_outputs(options, folds):
        if "o" in options.verbosity:
            say(format_settings(list_settings(options.learner, options)))
        if folds:
            _cross_validate(folds, options, say)
        elif options.test == LEAVE_ONE_OUT:
            _leave_one_out(options, say)
        else:
            _train_and_test(options, say)


def _train_and_test(options: Options, say: Say) -> None:
    # A missing test file should not cost the time of training.
    file = InstanceFile(options.test, options) if options.test else None
    answerer = Answerer.open(options)
    _keep(answerer.base, options, say)
    if file:
        file.n_features, file.format = answerer.base.n_features, answerer.format or file.format
        _test(answerer, _answered(answerer, file), file_paths.output_name(options), say)


def _leave_one_out(options: Options, say: Say) -> None:
    file = InstanceFile(str(options.train), options)
    data = Data.of(file)
    learner = learner_for(options, len(data.instances.columns))
    assert isinstance(learner, IB1)
    statistics = Statistics(data.instances, learner)
    model, traces = learner.leave_one_out(
        statistics, sloppy=options.sloppy, listing=options.listing
    )
    base = InstanceBase(model, data.labels, data.strings, cache(data.symbols), statistics)
    _keep(base, options, say)
    answerer = Answerer(base, options)
    tested = (
        (batch, *answerer.output_of(batch, list(islice(traces, len(batch))), file.format))
        for batch in data.batches()
    )
    _test(answerer, tested, file_paths.output_name(options), say)


def _cross_validate(paths: list[str], options: Options, say: Say) -> None:
    files, parts, sizes = list[InstanceFile](), [], list[int]()
    for path in paths:
        files.append(InstanceFile(path, options, files[0].n_features if files else None))
        files[-1].check_room(sum(sizes))
        parts.append(list(files[-1]))
        sizes.append(sum(map(len, parts[-1])))
    # As in TiMBL, the second file orders the features, and the first is read last.
    order = InstanceBase.train(Data.of(parts[1]), options).model.store.order
    data = Data.of(chain(*parts[1:], parts[0]))
    for fold, (file, part) in enumerate(zip(files, parts)):
        start = sum(sizes[1 : fold or None])
        base = InstanceBase.train(data.without(start, start + sizes[fold]), options, order)
        answerer = Answerer(base, options)
        tested = ((batch, *answerer.output(batch, file.format)) for batch in part)
        _test(answerer, tested, file_paths.fold_output(paths[fold], options), say)


def _answered(answerer: Answerer, file: InstanceFile) -> Tested:
    batches = iter(file)
    first_batch = next(batches)
    check_quotes(decode_bytes(first_batch[0][-1]), answerer.base.labels)
    return ordered_map(
        lambda batch: (batch, *answerer.output(batch, file.format)),
        chain([first_batch], batches),
        answerer.options.threads,
    )


def _keep(base: InstanceBase, options: Options, say: Say) -> None:
    if "s" not in options.verbosity:
        for line in description(base):
            say(line)
    if options.weights_out:
        if base.statistics is None:
            raise ValueError("-W needs the training data; an IGTree's weights are in its .wgt file")
        write_text(options.weights_out, weights_text(base.statistics))
    if options.base_out:
        write_base(
            options.base_out, base, distributions=options.distributions, hashed=options.hashed
        )


def _test(answerer: Answerer, tested: Tested, path: str, say: Say) -> None:
    options = answerer.options
    report = Report(answerer.base.labels, searched=not answerer.model.learner.PRUNED)
    note = say if "s" not in options.verbosity else lambda line: None
    note(f"\nWriting output in:          {path}")
    start = time.perf_counter()
    with writing(path) as file:
        for batch, lines, verdicts in tested:
            file.write(lines)
            report.add(batch, verdicts)
            if options.progress and report.tested % options.progress < len(batch):
                note(f"Tested: {report.tested:6}")
    seconds = time.perf_counter() - start
    note(f"Seconds taken: {seconds:.4f} ({report.tested / seconds:.2f} p/s)\n")
    for line in report.lines(options.verbosity):
        say(line)
    if percentages := file_paths.percentages_name(path, options):
        write_text(percentages, report.percentages())
