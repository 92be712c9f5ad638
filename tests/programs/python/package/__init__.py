# imported by imports.py
from .scale import scale as scale
from .shapes import area as area

VERSION = 2
