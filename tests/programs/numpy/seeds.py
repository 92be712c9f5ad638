"""A seed gives NumPy's own numbers, and leaves the generator where NumPy's would be."""

from transcript import show

show("""
np.random.seed(0); np.random.rand(3), np.random.rand(), np.random.random((1, 2)), np.random.uniform(-1, 3, 2)
np.random.randn(3), np.random.randn(2), round(np.random.randn(), 9), np.random.normal([0, 10], 2), np.random.exponential(2, 2)
np.random.randint(10), np.random.randint(-5, 5, 6), np.random.randint(0, 2**40, 2), np.random.randint(0, 2**32, 2, "u4"), np.random.randint(3, 4, 2)
np.random.randint(-100, 100, 7, "i1"), np.random.randint(0, 1000, 3, "u2"), np.random.randint(0, 2, 5, bool), np.random.randint(0, 2**64 - 5, 2, "u8")
np.random.permutation(9), np.random.choice(5, 3), np.random.choice([7, 8, 9], 2, False), np.random.choice(3, 4, p=[0.1, 0.2, 0.7])
a = [1, 2, 3, 4]; np.random.shuffle(a); np.random.shuffle(z[0]); a, z[0]
r = np.random.RandomState(7); r.randn(3001).sum().round(6), r.randint(0, 5, 3000).sum(), r.rand()
s = np.random.get_state(); a = np.random.rand(); np.random.set_state(s); a == np.random.rand()
np.random.randint(5, 5)
np.random.randint(0, 300, 2, "u1")
r = np.random.default_rng(0); r.random(3), r.random(3, np.float32), r.random(), r.integers(100), r.uniform(1, 2, 2), r.integers(-5, 5, 5, endpoint=True)
r = np.random.default_rng([1, 2**70, 3, 4]); r.integers(0, 2**50 + 1, 2), r.integers(0, 200, 5, "u1"), r.integers(0, 2, 3, bool), r.permutation(7), r.choice(9, 4, replace=False), r.random()
r = np.random.default_rng(42); r.standard_normal(3), r.normal(1, 2, 2), r.standard_normal(3, np.float32).round(5), r.random()
r = np.random.default_rng(5); r.standard_normal(20000).sum().round(6), r.standard_normal(9000, "f4").sum(dtype=float).round(2), r.random()
np.random.default_rng().random() == np.random.default_rng().random(), np.random.RandomState().rand() == np.random.RandomState().rand()
np.random.seed(1); np.random.exponential([1, 2]).round(6), np.random.randint(0, 2**64, 2, "u8")
np.random.exponential(-1)
np.random.normal(np.zeros((2, 2)), 1, 2)
""")
