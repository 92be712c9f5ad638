"""Names for annotations."""

from typing import Any

import numpy as np

ArrayLike = DTypeLike = Any
NDArray = np.ndarray
