"""The primitives are native, and are in this namespace already. The rest serves Inductor's code."""

from _interpreter import lazy_exports

__getattr__ = lazy_exports(
    globals(), {"torch._inductor.host": "_cuda_getCurrentRawStream _distributed_c10d _dynamo"}
)
