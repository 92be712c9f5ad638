"""The other names of the scalar types."""

from numpy import _array

bool = _array.bool_
byte, short, intc = _array.int8, _array.int16, _array.int32
int_ = intp = long = longlong = _array.int64
ubyte, ushort, uintc = _array.uint8, _array.uint16, _array.uint32
uint = uintp = ulong = ulonglong = _array.uint64
half, single, double = _array.float16, _array.float32, _array.float64
True_, False_ = bool(True), bool(False)
