"""Pieces of the scripts that go up to a limit."""

import textwrap
from dataclasses import dataclass

# Ends the line that an error must point at.
HERE = "  # here"


@dataclass
class Limit:
    """`script(n)` works for `n = most`, and is refused for `past`, with `words` in the message."""

    name: str
    script: object
    most: int
    words: str
    past: int | None = None

    def accepted(self):
        return self.script(self.most) + '\nprint("ok")\n'

    def refused(self):
        return self.script(self.past or self.most + 1) + "\n"


def marked_lines(script):
    return [number for number, line in enumerate(script.split("\n"), 1) if line.endswith(HERE)]


def nested_blocks(header, count, innermost):
    lines = [" " * level + header for level in range(count)]
    return "\n".join([*lines, " " * count + innermost])


def kernel(body, helpers="", argument="3", expected=None):
    """A launch of `body`, which has a pointer `p` to 1,024 floats and a run-time `n`."""
    return f"""import torch, triton, triton.language as tl
{helpers}
@triton.jit
def kernel(p, n):
{textwrap.indent(body, "    ")}
out = torch.zeros(1024, device="cuda")
kernel[(1,)](out, {argument})
{"" if expected is None else f"assert out[0] == {expected}, out[0]"}"""
