from __future__ import annotations

import sys

import package.inner.leaf
import package.inner.leaf as leaf
import package.scale as scale
from _failures import fails
from package.inner.leaf import computed
from package.shapes import *

assert package.inner.leaf is leaf is sys.modules["package.inner.leaf"]
assert (leaf.RESULT, computed, area(3), package.area) == (4, 5, 9, area)
assert scale(4) == 8
assert "hidden" not in globals() and leaf.__package__ == "package.inner" and __name__ == "__main__"
fails(lambda: exec("import package.absent"), ModuleNotFoundError, "No module named 'package.absent'")
fails(lambda: exec("from package import absent"), ImportError, "cannot import name 'absent'")
fails(lambda: package.absent, AttributeError, "module 'package' has no attribute 'absent'")
assert leaf.__file__.startswith(package.__path__[0])
try:
    import absent.module
except ModuleNotFoundError as missing:
    name = missing.name
assert name == "absent"


class Later:
    field: NotDefined[int] = 1

    def method(self, value: Later) -> None: ...


assert Later.__annotations__ == {"field": "NotDefined[int]"}
assert Later.method.__annotations__ == {"value": "Later", "return": "None"}
print("ok")
