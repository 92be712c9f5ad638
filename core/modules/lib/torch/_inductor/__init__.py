"""What the code that `torch.compile` generates imports, so that it can be pasted whole."""

import sys

from torch._inductor import host
from torch._inductor.runtime import hints as ir
from torch._inductor.runtime import triton_helpers, triton_heuristics

__all__ = ["ir", "triton_helpers", "triton_heuristics"]

# Inductor spreads these few names over many modules, which have moved between versions.
for _name in (
    "async_compile codecache codegen codegen.memory_planning hooks select_algorithm utils "
    "wrapper_benchmark"
).split():
    globals()[_name] = sys.modules[f"{__name__}.{_name}"] = host
