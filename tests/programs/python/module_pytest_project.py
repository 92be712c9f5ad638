import os
import sys

import pytest

path = os.path.dirname(__file__) + "/project/checks/test_blocks.py"
assert pytest.main([path, "-k", "not (large or HUGE)"]) == 0
assert sys.modules["checks.test_blocks"].ran == ["small", "patched", "marked"]
print("ok")
