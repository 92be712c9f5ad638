"""The switches of cuDNN."""

enabled = True
allow_tf32 = True
benchmark = False
deterministic = False


def is_available() -> bool:
    return True
