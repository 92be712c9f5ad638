"""Packing bits, and correlations."""

from transcript import show

show("""
np.packbits(x > 0), np.packbits(i, 0), np.packbits(i, -1, "little")
b = np.array([[5, 200], [1, 7]], np.uint8); np.unpackbits(b), np.unpackbits(b, 0, 3, "little"), np.unpackbits(b, 1, 18), np.unpackbits(b, count=-27)
np.packbits(x)
np.unpackbits(i)
[np.correlate(i[0], i[1, :2], mode) for mode in ("valid", "same", "full")]
[np.correlate(i[1, :size], i[0], mode) for mode in ("valid", "same", "full") for size in (2, 3, 4)]
np.corrcoef(x[0], x[1]).round(6), np.corrcoef(i.T, rowvar=False).round(6)
""")
