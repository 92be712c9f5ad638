"""The private spellings of `torch.compiler`."""

from types import SimpleNamespace

from torch.compiler import allow_in_graph, disable, is_compiling, reset

__all__ = ["allow_in_graph", "config", "disable", "is_compiling", "reset"]

# Its settings are about compiling alone.
config = SimpleNamespace()
