"""Packs numbers into bytes. Native sizes are those of a 64-bit, little-endian machine."""

from __future__ import annotations

import math
import operator
from typing import Any

from _float_bits import from_bits, to_bits

_SIZES = dict(zip("xcs?bBhHiIlLqQnNPefd", map(int, "11111122444488888248")))


class error(Exception):
    pass


def _pack_number(code: str, value: Any, size: int, order: str) -> bytes:
    if code in "efd":
        bits = to_bits(value, size)
        if math.isinf(from_bits(bits, size)) and not math.isinf(value):
            raise OverflowError(f"float too large to pack with {code} format")
        return bits.to_bytes(size, order)
    integer = int(bool(value)) if code == "?" else operator.index(value)
    least = -(256**size // 2) if code.islower() else 0
    if not least <= integer < least + 256**size:
        raise error(f"'{code}' format requires {least} <= number <= {least + 256**size - 1}")
    return integer.to_bytes(size, order, signed=code.islower())


def _pack_item(code: str, value: Any, size: int, order: str) -> bytes:
    if code in "cs":
        if not isinstance(value, (bytes, bytearray)) or (code == "c" and len(value) != 1):
            raise error(f"argument for '{code}' must be a bytes object of the right length")
        return value[:size].ljust(size, b"\0")
    try:
        return _pack_number(code, value, size, order)
    except TypeError:
        kind = "a float" if code in "efd" else "an integer"
        raise error(f"required argument is not {kind}") from None


def _unpack_item(code: str, data: bytes, order: str) -> Any:
    if code in "cs":
        return bytes(data)
    if code in "efd":
        return from_bits(int.from_bytes(data, order), len(data))
    return any(data) if code == "?" else int.from_bytes(data, order, signed=code.islower())


class Struct:
    def __init__(self, format: str) -> None:
        self.format = format
        self.size = 0
        self._order = "big" if format.startswith((">", "!")) else "little"
        self._items: list[tuple[str, int, int]] = []
        is_native = not format.startswith(("<", ">", "!", "="))
        digits = ""
        for code in "".join(format.removeprefix("@")[not is_native :].split()):
            if code.isdigit():
                digits += code
            else:
                self._add(code, int(digits or 1), is_native)
                digits = ""
        if digits:
            raise error("repeat count given without format specifier")

    def _add(self, code: str, count: int, is_native: bool) -> None:
        if code not in _SIZES:
            raise error("bad char in struct format")
        size = 8 if is_native and code in "lL" else _SIZES[code]
        self.size += -self.size % size if is_native else 0
        if code == "s":
            self._items.append((code, self.size, count))
        elif code != "x":
            self._items += [(code, self.size + index * size, size) for index in range(count)]
        self.size += size * count

    def pack(self, *values: Any) -> bytes:
        if len(values) != len(self._items):
            raise error(f"pack expected {len(self._items)} items for packing (got {len(values)})")
        data = bytearray(self.size)
        for (code, offset, size), value in zip(self._items, values):
            data[offset : offset + size] = _pack_item(code, value, size, self._order)
        return bytes(data)

    def unpack(self, buffer: bytes) -> tuple:
        if len(buffer) != self.size:
            raise error(f"unpack requires a buffer of {self.size} bytes")
        return tuple(
            _unpack_item(code, buffer[offset : offset + size], self._order)
            for code, offset, size in self._items
        )

    def pack_into(self, buffer: bytearray, offset: int, *values: Any) -> None:
        offset += len(buffer) if offset < 0 else 0
        if not 0 <= offset <= len(buffer) - self.size:
            raise error(f"pack_into requires a buffer of at least {offset + self.size} bytes")
        buffer[offset : offset + self.size] = self.pack(*values)

    def unpack_from(self, buffer: bytes, offset: int = 0) -> tuple:
        return self.unpack(buffer[offset:][: self.size])

    def iter_unpack(self, buffer: bytes) -> Any:
        return (self.unpack(buffer[at : at + self.size]) for at in range(0, len(buffer), self.size))


def _taking_format(method: Any) -> Any:
    return lambda format, *args, **kwargs: method(Struct(format), *args, **kwargs)


pack, unpack, pack_into, unpack_from, iter_unpack = map(
    _taking_format,
    [Struct.pack, Struct.unpack, Struct.pack_into, Struct.unpack_from, Struct.iter_unpack],
)


def calcsize(format: str) -> int:
    return Struct(format).size
