"""Streams in memory."""

from __future__ import annotations

from typing import Any

SEEK_SET, SEEK_CUR, SEEK_END = range(3)


class _MemoryStream:
    _empty: Any
    _newline: Any
    _filler: Any

    def __init__(self, initial_value: Any = None) -> None:
        self._pieces = [self._empty + (initial_value or self._empty)]
        self._size = len(self._pieces[0])
        self._position = 0
        self.closed = False

    def getvalue(self) -> Any:
        self._pieces = [self._empty.join(self._pieces)]
        return self._pieces[0]

    def write(self, data: Any) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file")
        start, end = self._position, self._position + len(data)
        if start == self._size:
            self._pieces.append(self._empty + data)
        else:
            old = self.getvalue()
            self._pieces = [old[:start].ljust(start, self._filler), self._empty + data, old[end:]]
        self._position, self._size = end, max(self._size, end)
        return len(data)

    def writelines(self, lines: Any) -> None:
        self.write(self._empty.join(lines))

    def read(self, size: int | None = -1) -> Any:
        end = None if size is None or size < 0 else self._position + size
        data = self.getvalue()[self._position : end]
        self._position += len(data)
        return data

    def readline(self) -> Any:
        end = self.getvalue().find(self._newline, self._position)
        return self.read(None if end < 0 else end + 1 - self._position)

    def readlines(self) -> list:
        return list(self)

    def __iter__(self) -> Any:
        return iter(self.readline, self._empty)

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        self._position = max(offset + (0, self._position, self._size)[whence], 0)
        return self._position

    def truncate(self, size: int | None = None) -> int:
        self._pieces = [self.getvalue()[: self._position if size is None else size]]
        self._size = len(self._pieces[0])
        return self._size

    def flush(self) -> None:
        """Nothing is buffered."""

    def isatty(self) -> bool:
        return False

    def close(self) -> None:
        self.closed = True

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *failure: Any) -> None:
        self.close()


class StringIO(_MemoryStream):
    _empty, _newline, _filler = "", "\n", "\0"


class BytesIO(_MemoryStream):
    _empty, _newline, _filler = b"", b"\n", b"\0"
