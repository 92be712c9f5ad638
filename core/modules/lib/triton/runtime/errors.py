from triton.errors import TritonError


class OutOfResources(TritonError):
    """A program needs more of something than the GPU gives it."""

    def __init__(self, required: int, limit: int, name: str) -> None:
        super().__init__(
            f"out of resource: one program needs {required} {name}, of {limit} at most"
        )
        self.required = required
        self.limit = limit
        self.name = name


class AutotunerError(TritonError):
    """Autotuning has no config to choose."""
