# imported
import pytest


def pytest_addoption(parser):
    parser.addoption("--block-size", type=int, default=64)


@pytest.fixture
def block(request):
    return request.config.getoption("--block-size")
