"""The base of tensor-parallel styles, from which libraries derive as they are imported."""

from torch.distributed import _NeedsProcesses


class ParallelStyle(_NeedsProcesses):
    pass
