from triton.errors import TritonError


class OutOfResources(TritonError):
    """A program needs more of something than the GPU gives it."""

    def __init__(self, required: int, limit: int, name: str) -> None:
        amount = f"{required} bytes of {name}" if "memory" in name else f"{required} {name}"
        super().__init__(f"out of resource: one program needs {amount}, of {limit} at most")
        self.required = required
        self.limit = limit
        self.name = name


class AutotunerError(TritonError):
    """Autotuning has no config to choose."""


class PTXASError(TritonError):
    """Scripts name it in handlers. It is never raised."""


class InterpreterError(TritonError):
    """Scripts name it in handlers. It is never raised: a faulty kernel fails as on a GPU."""
