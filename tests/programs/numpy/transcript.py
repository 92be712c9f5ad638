# imported
"""Prints what each line gives. The `.stdout` files hold what real NumPy printed."""

import numpy as np
import torch


def show(lines):
    """Statements may come before a line's expression, separated by "; "."""
    for line in lines.strip().splitlines():
        names = {"np": np, "torch": torch, "i": np.array([[3, -7, 0, 5], [2, 2, -1, 9]])}
        names["x"] = np.array([[0.5, -1.25, 2.0, 3.5], [4.0, -0.75, 1.5, 0.25]], np.float32)
        names["z"] = np.arange(24).reshape(2, 3, 4)
        *statements, expression = line.split("; ")
        try:
            exec("\n".join(statements), names)
            value = eval(expression, names)
            text = value if isinstance(value, str) else repr(value)
        except (AssertionError, IndexError, OverflowError, TypeError, ValueError) as error:
            kinds = AssertionError, ValueError, IndexError, OverflowError, TypeError
            text = next(kind.__name__ for kind in kinds if isinstance(error, kind))
        print(f">>> {line}\n{text}")
    print("ok")
