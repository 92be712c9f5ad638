"""Random numbers: for a given seed, NumPy's own. Unseeded ones repeat in every run."""

from _interpreter import lazy_exports

__getattr__ = lazy_exports(
    globals(),
    {
        "numpy.random._legacy": "RandomState choice exponential get_state lognormal normal "
        "permutation rand randint randn random random_sample seed set_state shuffle "
        "standard_normal uniform",
        "numpy.random._generator": "Generator default_rng",
        "numpy.random._pcg": "PCG64",
    },
)
