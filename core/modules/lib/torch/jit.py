"""TorchScript's decorators. Code runs eagerly, as it does under `torch.compile`."""

from torch.compiler import compile, is_compiling

script = ignore = unused = export = compile
is_scripting = is_tracing = is_compiling
