"""What Inductor tells its autotuner about a kernel. Blocks are chosen without it here."""

from enum import Enum
from types import SimpleNamespace

AutotuneHint = Enum("AutotuneHint", "ONE_ELEMENT_PER_THREAD ELEMENTS_PER_WARP_32")
ReductionHint = Enum("ReductionHint", "INNER OUTER OUTER_TINY DEFAULT")
TileHint = Enum("TileHint", "SQUARE DEFAULT")
DeviceProperties = instance_descriptor = SimpleNamespace
