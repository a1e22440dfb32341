"""The names of the files that a run of ``nltk-mbsp timbl`` reads and writes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from nltk_mbsp.learn.classic.learners import TRIBL, IGTree
from nltk_mbsp.timbl.decoding import CONFIG_DECODER
from nltk_mbsp.timbl.derived_outputs import guard_derived_outputs
from nltk_mbsp.timbl.options import Options
from nltk_mbsp.timbl.weight_files import weights_beside
from nltk_mbsp.utils.file_output import check_outputs
from nltk_mbsp.utils.text_input import StrPath

LEAVE_ONE_OUT, CROSS_VALIDATE = OWN_TESTS = "leave_one_out", "cross_validate"


def with_input_folder(options: Options) -> Options:
    """With the folder of ``-P`` before the training and the test file."""
    folder, train, test = options.input_folder, options.train, options.test
    if test and test not in OWN_TESTS:
        test = _within(folder, test)
    return replace(options, train=train and _within(folder, train), test=test)


def fold_names(options: Options) -> list[str]:
    """The files that the training file lists, for cross-validation."""
    names = filter(None, map(str.strip, CONFIG_DECODER.read_lines(str(options.train))))
    paths = [_within(options.input_folder, name) for name in names]
    if len(paths) < 3:
        raise ValueError(f"{options.train} lists {len(paths)} files; cross-validation needs three")
    return paths


def list_inputs(options: Options) -> list[str | None]:
    """Return the files that these options name as inputs, except the folds."""
    inputs = [options.train, options.base_in]
    if options.test not in OWN_TESTS:
        inputs.append(options.test)
    if options.weight_file:
        inputs.append(options.weight_file[0])
    elif options.algorithm.PRUNED and options.base_in:
        inputs.append(weights_beside(options.base_in))
    return inputs


def guard_outputs(options: Options, folds: Sequence[str] = ()) -> AbstractContextManager[None]:
    """Check every output of a run, and return the context in which to write them."""
    named_outputs = [options.weights_out, options.base_out]
    derived_outputs: list[tuple[StrPath, StrPath]] = []  # each with the source of its name
    if options.algorithm.PRUNED and options.base_out:
        derived_outputs.append((weights_beside(options.base_out), options.base_out))
    test_file = options.train if options.test in OWN_TESTS else options.test
    for source in folds or filter(None, [test_file]):
        output = fold_output(source, options) if folds else output_name(options)
        if options.output:
            named_outputs.append(output)
        else:
            derived_outputs.append((output, source))
        if percentages := percentages_name(output, options):
            derived_outputs.append((percentages, output if options.output else source))
    outputs = [*named_outputs, *(path for path, _ in derived_outputs)]
    check_outputs(outputs, [*list_inputs(options), *folds])
    return guard_derived_outputs(dict(derived_outputs), options.overwrite)


def output_name(options: Options) -> str:
    if options.output:
        return _within(options.output_folder, options.output)
    learner, typed = options.learner, options.typed
    weighting = "ud" if options.weight_file else learner.weighting
    if isinstance(learner, IGTree):
        return _placed(f"{options.test}.IGTree.{weighting}.out", options)
    name = f"TRIBL-{learner.depth}" if isinstance(learner, TRIBL) else learner.NAME
    parts: list[object] = (
        [options.train, "LOO"] if options.test == LEAVE_ONE_OUT else [options.test, name]
    )
    parts += [typed.get("-m", "O"), learner.min_frequency > 1 and f"L{learner.min_frequency}"]
    parts += [weighting, f"k{learner.k}", learner.decay != "Z" and typed["-d"]]
    parts += [learner.exact_match and "X", "out"]
    return _placed(".".join(str(part) for part in parts if part), options)


def fold_output(fold: str, options: Options) -> str:
    return _placed(f"{fold}.cv", options)


def percentages_name(output: str, options: Options) -> str | None:
    """The file for the accuracy of the answers in ``output``, if the run writes one."""
    if options.test == CROSS_VALIDATE:
        return f"{output}.%"
    return f"{Path(output).with_suffix('')}.%" if options.percentages else None


def _placed(path: str, options: Options) -> str:
    return str(Path(options.output_folder, Path(path).name)) if options.output_folder else path


def _within(folder: str | None, path: str) -> str:
    """As in TiMBL, a path that has a folder keeps it."""
    return str(Path(folder, path)) if folder and Path(path).name == path else path
