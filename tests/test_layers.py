"""Imports point one way."""

import ast
from pathlib import Path

import nltk_mbsp

PACKAGE = Path(nltk_mbsp.__file__).parent

# A module may import from its own layer and from those below.
LAYERS = [
    "__main__ cli",
    "mbsp timbl",
    "corpus pipeline eval",
    "tokenize tag chunk lemma relations pp_attach entities classify default_annotation",
    "stages scoring ranges pair_features",
    "text",
    "lang learn",
    "_native core utils schemes",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_imports_from_a_layer_above():
    upward = []
    for path in sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        names = [name.split(".")[1] for name in imported(path) if name.startswith("nltk_mbsp.")]
        for name in set(names) - {"__version__"}:
            module = nltk_mbsp._MODULE_OF.get(name, name).partition(".")[0]
            if DEPTH[module] < DEPTH[own]:
                upward.append(f"{path.relative_to(PACKAGE)} imports {module}")
    assert upward == []


def test_every_public_name_exists():
    assert all(getattr(nltk_mbsp, name).__name__ == name for name in nltk_mbsp.__all__)
