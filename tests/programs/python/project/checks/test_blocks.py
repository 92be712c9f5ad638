# imported
from unittest import mock

import pytest
import sizes

from . import SCALE

ran = []


@pytest.mark.parametrize("kind", ["small", "large", "huge"])
def test_block(block, kind):
    assert (block, SCALE) == (sizes.BLOCK, 2)
    ran.append(kind)


@mock.patch("sizes.BLOCK")
def test_patched(stand_in, block):
    assert sizes.BLOCK is stand_in and block == 64
    ran.append("patched")


def test_marks_itself(request):
    request.node.add_marker(pytest.mark.xfail)
    ran.append("marked")
    assert False
