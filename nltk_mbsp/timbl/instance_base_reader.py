"""Reading an instance base in TiMBL's format."""

import re
from collections import defaultdict
from dataclasses import fields, replace
from itertools import count, pairwise

import numpy as np

from nltk_mbsp._native.learn.classic.class_counts import count_classes
from nltk_mbsp._native.learn.classic.trie import Trie
from nltk_mbsp._native.timbl.instance_base_io import read_tree
from nltk_mbsp.learn.classic.feature_statistics import Statistics
from nltk_mbsp.learn.classic.instance_store import Store
from nltk_mbsp.learn.classic.learners import IB1, IB2, Classic
from nltk_mbsp.learn.classic.model import ClassicModel
from nltk_mbsp.learn.classic.settings import IGNORED, NUMERIC
from nltk_mbsp.timbl.decoding import BASE_DECODER, Decoder
from nltk_mbsp.timbl.input_formats import bytes_of, decode_bytes, unescaped
from nltk_mbsp.timbl.instance_base import InstanceBase, learner_for
from nltk_mbsp.timbl.instance_reader import Data
from nltk_mbsp.timbl.options import Options
from nltk_mbsp.timbl.weight_files import weighted, weights_beside
from nltk_mbsp.utils.text_input import StrPath


def read_base(path: StrPath, options: Options, decoder: Decoder | None = None) -> InstanceBase:
    """The file gives the order of the features, and which are ignored or numeric."""
    decoder = decoder or BASE_DECODER.with_encoding(options.base_encoding)
    content = b"".join(map(bytes_of, decoder.read_blocks(path)))
    try:
        file = _File(content)
    except (ValueError, LookupError, OverflowError) as error:
        cause = f"it lacks {error}" if isinstance(error, LookupError) else error
        raise ValueError(
            f"{path} is damaged or is not an instance base ({cause!s:.100}); give one that -I wrote"
        ) from None
    del content
    options.check_width(path, file.n_features)
    learner = learner_for(options, file.n_features)
    if file.pruned != learner.PRUNED:
        fix = "is an IGTree; add -a1" if file.pruned else "is not an IGTree; drop -a1"
        raise ValueError(f"{path} {fix}")
    if isinstance(learner, IB2):  # the file holds what it chose to store
        learner = IB1(**{field.name: getattr(learner, field.name) for field in fields(IB1)})
    if file.pruned and not options.weight_file:
        learner = weighted(learner, weights_beside(path), str(learner.weighting), file.n_features)
    asked = learner.metrics_of(file.n_features)
    if unused := [feature for feature in file.order if asked[feature] == IGNORED]:
        raise ValueError(f"{path} is built on feature {unused[0] + 1}; train again to ignore it")
    metrics = {f: "N" for f in file.numeric if asked[f] not in NUMERIC}
    metrics |= dict.fromkeys(set(range(file.n_features)) - set(file.order.tolist()), IGNORED)
    learner = replace(learner, metrics={**learner.metrics, **metrics})
    try:
        if "-B" not in options.typed:
            learner = replace(learner, bins=file.bins)
        return file.tree(learner) if file.pruned else file.table(learner)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


class _File:
    def __init__(self, data: bytes) -> None:
        head, found, body = data.partition(b"\n#\n")
        header = dict(re.findall(r"(?m)^# (\w+):? *(.*)", decode_bytes(head)))
        if not found or header["Version"][:1] != "4":
            raise ValueError("it has no header of version 4")
        self.pruned, self.bins = header["Status"] == "pruned", int(header.get("Bin_Size", 20))
        features = _features(header["Permutation"])
        self.n_features, self.numeric = len(features), _features(header.get("Numeric", ""))
        self.order = np.array(_features(header["Permutation"].partition("!")[0]), np.int32)
        if sorted(features) != list(range(len(features))) or not {*self.numeric} <= {*features}:
            raise ValueError("its features are misnumbered")
        classes = values = None
        if "Hashed" in header["Version"]:
            tables, _, body = body.partition(b"\n\n")
            classes, values = map(_table, (tables + b"\n").split(b"\nFeatures\n", 1))
        self._labels = defaultdict[bytes, int](count().__next__)
        self._values = [defaultdict[bytes, int](count().__next__) for _ in self.order]
        nodes, cells = read_tree(body, bool(classes), self._labels, [*self._values])
        self._nodes, self._cells = nodes.T, cells.T
        if not len(self.order):
            raise ValueError("it ignores every feature")
        if not len(cells) or self._cells[2].min() < 1:
            raise ValueError("its class counts are missing")

        def strings(ids: dict[bytes, int], table: dict[bytes, bytes] | None) -> list[str]:
            return [unescaped(decode_bytes(table[name] if table else name)) for name in ids]

        self.labels = strings(self._labels, classes)
        self.strings = [["-*-"] for _ in features]
        for feature, ids in zip(self.order, self._values):
            self.strings[feature] = strings(ids, values)
        listed = [unescaped(decode_bytes(name)) for name in (values or {}).values()]
        listed += [string for feature in self.order for string in self.strings[feature]]
        self.symbols = dict(zip(dict.fromkeys(listed), count(1)))

    def table(self, learner: Classic) -> InstanceBase:
        parents, depths, values, _ = self._nodes
        nodes, labels, counts = self._cells.compress(depths[self._cells[0]] == len(self.order), 1)
        if counts.sum(dtype=np.int64) >= 1 << 30:
            raise ValueError("its class counts are too large")
        columns = np.zeros((self.n_features, len(nodes)), np.int32)
        for feature in self.order[::-1]:
            columns[feature], nodes = values[nodes], parents[nodes]
        data = Data.numbered(columns, self.strings, labels, self.labels)
        statistics = Statistics(replace(data.instances, counts=counts), learner)
        model = learner.train(statistics, self.order)[0]
        return InstanceBase(model, self.labels, data.strings, lambda: self.symbols, statistics)

    def tree(self, learner: Classic) -> InstanceBase:
        parents, depths, values, defaults = self._nodes
        blank = np.zeros((self.n_features, 1), np.int32)
        data = Data.numbered(blank, self.strings, blank[0], self.labels)
        offsets, n_nodes = data.instances.offsets, len(parents)
        values = values + np.pad(offsets[self.order], (1, 0))[depths]
        places = np.zeros(n_nodes, np.int32)  # in breadth-first order
        by_depth, stops = depths.argsort(kind="stable"), np.bincount(depths).cumsum()
        for start, stop in pairwise(stops):
            level = by_depth[start:stop]
            places[level[np.lexsort((values[level], places[parents[level]]))]] = range(start, stop)
        # Without +D a node has no counts, so its default gets one vote.
        bare = np.flatnonzero(np.bincount(self._cells[0], minlength=n_nodes) == 0).astype(np.int32)
        nodes, labels, counts = np.hstack([self._cells, [bare, defaults[bare], np.ones_like(bare)]])
        labels, counts = labels.copy(), counts.copy()
        cells = count_classes(places[nodes], n_nodes, labels, len(self.labels), counts)[0]
        children = np.bincount(places[parents[1:]] + 1, minlength=n_nodes + 1).cumsum(
            dtype=np.int32
        )
        trie = Trie(values[places.argsort()], children, defaults[places.argsort()], cells)
        at_root = np.bincount(labels[nodes == 0], counts[nodes == 0], len(self.labels))
        metrics = learner.metrics_of(self.n_features)
        weights = np.array(learner.weighting, float) * (np.array(metrics) != IGNORED)
        features = metrics, self.order, self.order, weights, np.zeros((self.n_features, 2))
        store = Store(*features, offsets, data.instances.keys, at_root.astype(np.int64), None, trie)
        model = ClassicModel(learner, store)
        return InstanceBase(model, self.labels, data.strings, lambda: self.symbols)


def _features(text: str) -> list[int]:
    return [int(number) - 1 for number in re.findall("[0-9]+", text)]


def _table(text: bytes) -> dict[bytes, bytes]:
    return dict(re.findall(rb"(?m)^(\d+)\t(.*)$", text))
