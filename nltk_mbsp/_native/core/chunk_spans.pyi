import numpy as np
from numpy.typing import NDArray

def tabulate_chunks(
    labels: list[str], tags: list[str] | None
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
