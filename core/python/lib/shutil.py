"""Questions about the outside, which has no programs and no terminal."""

from collections import namedtuple

_TerminalSize = namedtuple("terminal_size", "columns lines")


def which(cmd: str, mode: int = 1, path: str | None = None) -> None:
    return None


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> tuple[int, int]:
    return _TerminalSize(*fallback)
