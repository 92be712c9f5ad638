# imported by imports.py
from .shapes import area as area

VERSION = 2
