from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

CONSUME: int
FORK: int
JUMP: int
CAPTURE: int
AT_START: int
AT_END: int
ACCEPT: int

def test_values(
    column: list[str],
    tokens: NDArray[np.int64],
    cache: dict[str, bool],
    test: Callable[[str], object],
) -> NDArray[np.bool_]: ...

class Automaton:
    def __init__(self, steps: NDArray[np.int32], stops: NDArray[np.int32]) -> None: ...
    def find_matches(
        self, ends: Sequence[int]
    ) -> tuple[list[tuple[int, int, int, int]], list[int]]: ...
