"""Names for the array types that cross into native code."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Ids = NDArray[np.int32]
Floats = NDArray[np.float32]
Shares = NDArray[np.float64]
Vectors = NDArray[np.int8]
NamedArrays = dict[str, NDArray[Any]]
