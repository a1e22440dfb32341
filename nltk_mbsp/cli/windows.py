"""Argument expansion on Windows, whose shells leave it to the program."""

import glob
import os
from collections.abc import Iterable

IS_WINDOWS = os.name == "nt"


def expand_home_directories(arguments: Iterable[str]) -> list[str]:
    """Expand ``~`` in the arguments that start with it and a path separator."""
    return [
        os.path.expanduser(argument)  # noqa: PTH111
        if IS_WINDOWS and argument.startswith(("~/", "~\\"))
        else argument
        for argument in arguments
    ]


def expand_wildcards(paths: Iterable[str]) -> list[str]:
    """Replace each pattern in ``paths`` with its matches. An existing path is not a pattern."""
    expanded_paths = []
    for path in paths:
        is_pattern = IS_WINDOWS and not os.path.lexists(path)
        matches = sorted(glob.glob(path, recursive=True)) if is_pattern else []  # noqa: PTH207
        expanded_paths += matches or [path]
    return expanded_paths
