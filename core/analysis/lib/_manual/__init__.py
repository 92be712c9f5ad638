"""A sentence or two on each name of `triton.language`, and on the everyday ones of the host.

Signatures are not written here: they come from the functions. Tests check that every name below
exists, and that `triton.language` has no other.
"""

from _manual.host import HOST, TORCH
from _manual.language import LANGUAGE, TILE

# The first row whose prefix fits, and whose table has the rest of the path, gives the text.
TABLES = [
    ("triton.language.tensor.", TILE),
    ("triton.language.tensor.", LANGUAGE),
    ("triton.language.math.", LANGUAGE),
    ("triton.language.core.", LANGUAGE),
    ("triton.language.", LANGUAGE),
    ("triton.experimental.gluon.language.", LANGUAGE),
    ("torch.Tensor.", TORCH),
    ("torch.", TORCH),
    ("", HOST),
]


def look_up(path: str) -> str:
    for prefix, table in TABLES:
        if path.startswith(prefix) and (text := table.get(path[len(prefix) :])):
            return text
    return ""
