# imported
"""Prints what expressions give. The .stdout files of its users hold what CPython printed."""


def show(scope, lines):
    """Evaluates each line. An error shows its message too, unless the line starts with `!`."""
    for line in lines.strip().splitlines():
        try:
            print(repr(eval(line.removeprefix("!"), scope)))
        except Exception as error:
            print(type(error).__name__ + ("" if line.startswith("!") else f": {error}"))
