class TritonError(Exception):
    """The base of Triton's own errors."""
