import atexit
import contextvars
import importlib.util
import math
import os
import shutil
import weakref
from unittest import mock

try:
    import no_such_package.inner
except ModuleNotFoundError as missing:
    assert missing.name == "no_such_package"

with mock.patch.object(math, "pi", 3), mock.patch.dict("os.environ", FLAG="1"):
    assert math.pi == 3 and os.environ["FLAG"] == "1"
assert math.pi > 3.14 and "FLAG" not in os.environ


@mock.patch("math.floor", side_effect=[7, 8])
def floors(stand_in):
    results = math.floor(1.5), math.floor(x=2.5)
    stand_in.assert_called_with(x=2.5)
    return results, stand_in.call_count


assert floors() == ((7, 8), 2) and math.floor(1.5) == 1
assert mock.MagicMock(return_value=4, size=2)(1) == 4

level = contextvars.ContextVar("level", default=0)
token = level.set(2)
assert level.get() == 2
level.reset(token)
assert (level.get(), level.get(5)) == (0, 5)

assert weakref.ref(floors)() is floors and shutil.which("no-such-program") is None

spec = importlib.util.spec_from_file_location("other", os.path.dirname(__file__) + "/project/sizes.py")
other = importlib.util.module_from_spec(spec)
spec.loader.exec_module(other)
assert (other.__name__, other.BLOCK) == ("other", 64)

# The last to be registered runs first.
atexit.register(print, "ok")
atexit.register(print, "first")
