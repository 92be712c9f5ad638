"""Dtypes, scalars and promotion."""

from transcript import show

show("""
np.dtype("f4"), np.dtype(int), np.dtype(np.uint8), np.dtype("<i2"), np.dtype(bool), np.dtype("half")
x.dtype == np.float32, x.dtype == "float32", i.dtype == float, x.dtype.kind, x.dtype.itemsize, str(x.dtype), x.dtype.type
ts = "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split(); "|".join(" ".join(np.promote_types(a, b).str[1:] for a in ts) for b in ts)
[(v * 2).dtype.name + (v * 2.0).dtype.name + (v / v).dtype.name for v in (np.ones(1, t) for t in "?bHef")]
(x * np.float64(2)).dtype, (x + i).dtype, np.sqrt(np.int8(4)), np.sqrt(4), np.result_type(np.int8, 1), np.result_type(x, 1.0)
np.array([1], np.uint8) + 300
np.array([200], np.uint8) + 100, np.array([200], np.uint8) < 300, np.array([200], np.uint8) > -1
np.can_cast(np.int32, np.float64), np.can_cast("f8", "f4"), np.can_cast("f8", "f4", "same_kind"), np.can_cast("i1", "u1", "same_kind")
np.issubdtype(x.dtype, np.floating), np.issubdtype(np.uint8, np.signedinteger), np.issubdtype(bool, np.number)
f = np.finfo(np.float16); f.eps, f.max, f.tiny, f.bits, f.nmant, np.finfo(np.float32).min, np.iinfo(np.int16).min, np.iinfo("u8").max
np.float32(0.1), np.float64(0.1), np.int8(-3), np.uint64(2**64 - 1), np.bool_(2), np.float16(1e5), np.float32("inf"), np.int32(3.7)
isinstance(np.float64(1), float), isinstance(np.float32(1), float), isinstance(np.int64(1), np.integer), np.isscalar(x[0, 0])
np.float32(3) * 2, 2 / np.float32(4), np.int32(7) // 2, -np.int8(5), np.float64(2) ** 3, 1.5 + np.float64(1), divmod(np.int64(7), 2)
[10, 20, 30][np.int32(1)], {np.int64(3): 1}[3], float(np.float32(0.1)), int(np.float32(2.5)), round(np.float32(2.5)), round(np.float64(1.256), 2)
f"{np.float32(0.1)} {np.float32(0.1):.3f} {np.int64(5):03d} {np.float32(0.1)!s}"
np.float32(1).view(np.uint32), np.array([1.0, -2.0], np.float16).view(np.int16), np.array([1, 2], "u2").tobytes()
x.astype(np.int32), i.astype(np.uint8), i.astype(bool), np.array([1, 2.5]), np.array([True, 2]), np.array([np.float32(1), np.float32(2)])
np.array([2**63]), np.array([]), np.array([[1, 2], (3, 4)], "f2"), np.array(range(3)), np.array([x[0], x[1]]).dtype
np.array([[1, 2], [3]])
bool(x)
a = i.copy(); a += 1.5; a
a = x.copy(); a += i; a *= 2; a
np.int64("123456789012345678"), np.uint64("18446744073709551615"), np.float32("1.5"), np.bool_("0")
np.int32("1.5")
np.array([[1, -1]], "u1")
np.full(2, 300, "u1")
v = 1 + 2**-11 + 2**-30; np.float16(v), np.array([v, -v, 1 + 2**-11, np.nan, np.inf, 65519.999, 2**-25 + 2**-70]).astype("f2").tolist()
import numbers; np.int64(2) * [1, 2], isinstance(np.int8(1), numbers.Integral), isinstance(np.float32(1), numbers.Real), isinstance(np.True_, numbers.Number)
""")
