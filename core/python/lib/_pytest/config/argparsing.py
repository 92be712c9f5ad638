"""Where conftest.py files find the class of their parser, for annotations."""

from pytest import Config as Parser  # noqa: F401
