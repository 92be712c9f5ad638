"""Arrays and scalars print as NumPy's do."""

from transcript import show

show("""
str(x), str(z), str(i > 0), str(np.array(2.5)), np.array(True), np.array(3, "i4")
z * 1.5
np.array([0.1, 1 / 3, 100]), np.array([0.1, 1 / 3, 100], "f4"), np.array([0.1, 1 / 3, 100], "f2")
np.array([1e-5, 1]), np.array([1e8]), np.array([1e6], "f4"), np.array([1.5, 2000]), np.array([1e-200, -1 / 3]), np.array([0.0, -0.0]), np.array([1e-5, 1 / 3], "f4")
np.array([np.nan, 1.5, -np.inf]), np.array([np.nan]), np.array([np.inf, 1e-9]), np.array([0.0001], "f4")
[np.float32(v) for v in (1, 1e-4, 1e-5, 123456, 1e6, 1.5e20, 1 / 3, -0.0)], [np.float16(v) for v in (0.1, 999, 65504)], np.float64(1e16)
np.arange(60)
np.arange(40, dtype="f4").reshape(2, 20) / 7
str(np.arange(100).reshape(2, 50))
np.arange(2000)
np.arange(4000, dtype="i2").reshape(2, 40, 50)
str(np.linspace(0, 1, 1600).reshape(40, 40))
np.arange(17, dtype="i4"), np.zeros((0, 2), "f4")
np.array2string(x / 3, precision=2, separator=", ")
np.set_printoptions(precision=3, suppress=True, linewidth=30); np.array([1e-6, 1 / 3, 1234.5, 7, 8])
""")
