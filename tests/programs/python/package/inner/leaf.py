# imported by imports.py
from .. import VERSION, shapes

RESULT = shapes.area(VERSION)


def __getattr__(name):
    if name == "computed":
        return RESULT + 1
    raise AttributeError(name)
