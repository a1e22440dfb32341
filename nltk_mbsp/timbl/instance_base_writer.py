"""Writing an instance base in TiMBL's format."""

from collections.abc import Iterator

import numpy as np

from nltk_mbsp._native.learn.classic.class_counts import count_classes
from nltk_mbsp._native.learn.classic.trie import Trie
from nltk_mbsp._native.timbl.instance_base_io import format_tree
from nltk_mbsp.learn.classic.instance_store import Store, Table
from nltk_mbsp.learn.classic.instances import owners
from nltk_mbsp.learn.classic.settings import IGNORED, NUMERIC, WEIGHTINGS
from nltk_mbsp.learn.classic.trie_builder import grow_trie
from nltk_mbsp.timbl.input_formats import bytes_of, escaped
from nltk_mbsp.timbl.instance_base import InstanceBase
from nltk_mbsp.timbl.weight_files import weights_beside, weights_section, weights_text, write_text
from nltk_mbsp.utils.file_output import writing
from nltk_mbsp.utils.text_input import StrPath


def write_base(
    path: StrPath, base: InstanceBase, *, distributions: bool = False, hashed: bool = True
) -> None:
    """``distributions`` is TiMBL's +D. An IGTree's weights go to a file beside it."""
    store = base.model.store
    trie = _whole_trie(store, store.table) if store.table else store.trie
    assert trie
    with writing(path) as file:
        file.write(bytes_of(_header(base, hashed)))
        file.writelines(_tree(base, trie, distributions, hashed))
    if not store.table:
        weighting = base.model.learner.weighting
        if base.statistics and weighting in WEIGHTINGS:
            text = weights_text(base.statistics)
        else:
            name = weighting if isinstance(weighting, str) else "gr"
            text = weights_section(name, store.weights.tolist(), store.metrics)
        write_text(weights_beside(path), text)


def permutation(base: InstanceBase) -> str:
    store = base.model.store
    ignored = [feature for feature, metric in enumerate(store.metrics) if metric == IGNORED]
    parts = (", ".join(str(f + 1) for f in features) for features in (store.order, ignored))
    return f"< {'! '.join(filter(None, parts))} >"


def _whole_trie(store: Store, table: Table) -> Trie:
    columns = table.columns[store.summing]
    rows = np.lexsort(columns[::-1])
    starts, labels, counts = table.cells.arrays
    places = rows.argsort().astype(np.int32)[owners(starts)]
    cells = count_classes(places, len(rows), labels, table.cells.n_labels, counts)[0]
    return grow_trie(columns[:, rows], cells, store.label_counts, pruned=False)[0]


def _header(base: InstanceBase, hashed: bool) -> str:
    store = base.model.store
    numeric = [feature for feature, metric in enumerate(store.metrics) if metric in NUMERIC]
    ranges = (f"{f + 1} [{store.ranges[f, 0]:g}-{store.ranges[f, 1]:g}]" for f in numeric)
    lines = [
        f"# Status: {'complete' if store.table else 'pruned'}",
        f"# Permutation: {permutation(base)}",
        f"# Numeric: {', '.join(str(feature + 1) for feature in numeric)}.",
        *([f"# Ranges: {' , '.join(ranges)} ."] if numeric else []),
        f"# Bin_Size: {base.model.learner.bins}",
        f"# Version 4{' (Hashed)' if hashed else ''}",
        "#",
    ]
    if hashed:
        lines += ["Classes", *(f"{i}\t{escaped(name)}" for i, name in enumerate(base.labels, 1))]
        lines += ["Features", *(f"{i}\t{escaped(name)}" for name, i in base.symbols().items()), ""]
    return "\n".join(lines) + "\n"


def _tree(base: InstanceBase, trie: Trie, distributions: bool, hashed: bool) -> Iterator[bytes]:
    symbols, (values, children, _) = base.symbols(), trie.arrays
    numbers = [symbols.get(string, 0) for string in base.strings]
    names = [str(i) if hashed else escaped(name) for i, name in enumerate(base.labels, 1)]
    shown = map(str, numbers) if hashed else map(escaped, base.strings)
    ranks = owners(children) * np.int64(len(symbols) + 1) + np.array(numbers)[values[1:]]
    order = np.pad(ranks.argsort(kind="stable") + 1, (1, 0)).astype(np.int32)
    labels, strings = list(map(bytes_of, names)), list(map(bytes_of, shown))
    complete = base.model.store.table is not None
    return format_tree(trie, order, labels, strings, hashed, complete, distributions)
