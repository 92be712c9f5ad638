"""Element-wise functions, reductions, products and assertions."""

from transcript import show

show("""
i // 2, i % -3, i**2, -i & 6, i << 1, ~(i > 0), abs(i), [1, 2, 3, 4] - i
np.seterr(all="ignore"); i[0] // 0, i[0] % 0, i[0] / 0, np.log([0.0, -1.0])
i ** -1
i + z
x & 1
[f(np.array([0.25, 0.5])).round(6) for f in (np.exp, np.log2, np.tanh, np.arcsin, np.cbrt, np.expm1, np.square, np.reciprocal, np.degrees)]
np.floor(x), np.rint(x), np.sign(x), np.round(x, 1), np.round(i * 15, -1), np.clip(x, 0, 2), i.clip(min=1), np.fmod(i, 2), np.frexp(x[0]), np.ldexp(x[0], 2)
n = np.array([1, np.nan, -np.inf]); np.isnan(n), np.isfinite(n), np.maximum(n, 0), np.fmax(n, 0), np.nan_to_num(n), n.max(), np.nanmax(n), np.nansum(n[:2]), n.argmax()
o = np.zeros(4); np.add(x[0], 1, out=o, where=x[0] > 0); o, np.add(i, 1, dtype="f4").dtype
np.add.reduce(i), np.maximum.accumulate(i, 1), np.bitwise_xor.reduce(i, 1), np.subtract.outer([1, 2], [3, 5])
a = np.zeros(3); np.add.at(a, [0, 0, 2], 1); np.maximum.at(a, [1, 1], [5, 4]); a
x.sum(), i.sum(0), z.sum((0, 2), keepdims=True), (i > 0).sum(), i.astype("u1").sum(), i.prod(1), x.mean(), i.mean(1), z.max((1, 2)), i.min(), np.ptp(i)
i.argmax(), i.argmin(1), (i > 4).argmax(1), i.any(), i.all(1), np.count_nonzero(i), i.cumsum(), x.cumprod(1), np.diff(i), np.trace(i)
i.var(), i.std(1, ddof=1).round(6), np.median(i), np.median(x, 1), np.percentile(i, [25, 90]), np.quantile(i, 0.5, 1), np.average(i, 1, [1, 2, 3, 4])
i.sum(2)
np.zeros(0).max()
np.bincount([0, 2, 2]), np.histogram(i, 4), np.histogram(x, [0, 1, 4])
x @ x.T, np.dot(i[0], i[1]), np.dot(z, z[0].T).shape, np.outer([1, 2], [3, 4]), np.einsum("ij,kj->ik", i, x), np.tensordot(z, z, ([1, 2], [1, 2])), np.convolve([1, 2, 3], [1, -1], "same")
x @ x
m = np.array([[1.0, 2], [4, 3]]); np.linalg.norm([3, 4]), np.linalg.norm(m, 1), np.linalg.norm(m, np.inf, 1), np.linalg.inv(m), np.linalg.solve(m, [1, 2]), np.linalg.det(m).round(9)
np.allclose(x, x + 1e-9), np.isclose([1, np.nan], [1.1, np.nan], atol=0.2), np.array_equal(i, i * 1.0), np.array_equal(i, i[0])
np.testing.assert_allclose(x, x * 1.001, rtol=1e-2), np.testing.assert_array_equal([np.nan], np.nan), np.testing.assert_equal({"a": (1, "b", i)}, {"a": (1, "b", i)})
np.testing.assert_allclose(x, x * 1.001)
np.testing.assert_array_equal(i, i.T)
np.testing.assert_almost_equal(1.0, 1.001, 3), np.testing.assert_array_less(i, 10)
np.testing.assert_almost_equal(1.0, 1.01, 3)
np.testing.assert_equal(3, 4)
np.median([np.inf]), np.median([1, np.inf, np.inf, np.inf]), np.median([1, np.nan, 2]), np.median(i, 0), np.quantile([1, np.inf], 0.5, method="lower")
u = np.array([1, 2, 200], "u1"); np.clip(u, -1, 300), np.average(u, weights=u).round(6), np.isclose(u, 300), np.searchsorted(u, 300), np.isin(u, 300)
np.clip(np.zeros(2, "u1"), 300, None)
np.clip(np.zeros(2, "u1"), None, -1)
u = np.array([2**63 + 1, 2**53 + 1, 0], "u8"); u > -1, u == np.array([2**63 - 1, 2**53, 0]), u > np.array([-1, 2**53, 1]), np.array([2**63 - 1]) < 2**63, np.array_equal(u[1], 2**53)
np.ldexp(1e-300, 1500), np.ldexp(0.0, 2000), np.ldexp(np.uint8(3), 1), np.logical_or.accumulate([2, 0]), np.dot(2.0, x).dtype
np.histogram([1, np.nan])
a = np.zeros(4); a += np.ones((1, 4)); a
a = np.stack([np.eye(2) * 2, np.eye(2) * 4]); np.linalg.solve(a, i[:, :2]), np.linalg.solve(a, i).strides, np.linalg.inv(a).strides
""")
