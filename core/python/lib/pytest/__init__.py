"""The part of pytest that kernel tests use. `kernelpad test FILE` calls `run_file`."""

import _interpreter

from pytest._marks import fixture, mark, param
from pytest._outcomes import fail, importorskip, skip, xfail

__all__ = ["fail", "fixture", "importorskip", "mark", "param", "skip", "xfail"]
__version__ = "8.0.0"

__getattr__ = _interpreter.lazy_exports(
    globals(),
    {
        "pytest._checks": "approx raises warns",
        "pytest._fixtures": "CaptureFixture FixtureRequest MonkeyPatch",
        "pytest._project": "Config",
        "pytest._runner": "main run_file",
    },
)
