"""Facts about the interpreter. They are the same on every machine, so runs can be repeated."""

from __future__ import annotations

import _interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

byteorder = "little"
executable = "kernelpad"
hexversion = 0x030D00F0
maxsize = 2**63 - 1
maxunicode = 0x10FFFF
path: list[str] = [argv[0].rpartition("/")[0] if argv else ""]  # noqa: F821
platform = "linux"
version = "3.13.0 (Kernelpad)"


class _Stream:
    encoding = "utf-8"

    def __init__(self, is_error: bool) -> None:
        self._is_error = is_error

    def write(self, text: str) -> int:
        _interpreter.write(text, self._is_error)
        return len(text)

    def writelines(self, lines: Any) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        """Nothing is buffered."""

    def reconfigure(self, **options: Any) -> None:
        """Output is always UTF-8, and unbuffered."""

    def isatty(self) -> bool:
        return False


stdout = __stdout__ = _Stream(is_error=False)
stderr = __stderr__ = _Stream(is_error=True)


def exit(status: Any = None, /) -> None:
    raise SystemExit() if status is None else SystemExit(status)


def exc_info() -> tuple:
    error = exception()  # noqa: F821
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


__getattr__ = _interpreter.lazy_exports(
    globals(), {"_sys_records": "float_info implementation version_info"}
)
