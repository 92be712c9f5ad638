# imported by imports.py
def scale(x):
    return 2 * x
