"""Intel's GPUs, which scripts probe for."""


def is_available() -> bool:
    return False
