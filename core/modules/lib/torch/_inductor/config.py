"""Inductor's settings. Scripts assign them; nothing is compiled, so none has an effect."""

from types import SimpleNamespace

cpp, triton = SimpleNamespace(), SimpleNamespace()
