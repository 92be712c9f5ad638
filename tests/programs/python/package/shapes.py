# imported by imports.py
__all__ = ["area"]
hidden = True


def area(side):
    return side * side
