"""Seeded slips in the examples: what a hasty edit, a bad paste or a damaged file would leave."""

import random
import re

from capped_run import ROOT

EXAMPLES = {path.name: path.read_bytes() for path in sorted((ROOT / "examples").glob("*.py"))}

PROSE = rb'"""[\s\S]*?"""|#.*'
NAME = rb"[A-Za-z_]\w*"
NUMBER = rb"\b\d[\d_]*\.?\d*(?:e-?\d+)?"
OPERATOR = rb"\*\*|//|<<|>>|[<>=!]=|[-+*/%&|^@<>~]"
DTYPE = rb"\b(?:b?float\d\w*|u?int\d+|bool)\b"
TOKEN = b"|".join([NAME, NUMBER, OPERATOR, rb'"[^"\n]*"', rb"\S"])

NUMBERS = b"""0 1 2 3 7 16 17 1024 4096 65536 -1 -2 0.0 0.5 1e30 1e-45 1e999 2**20 2**31-1 2**31
-2**31 2**32 2**40 2**63-1 2**63 -2**63 2**64 10**30 float("nan") True None () [] "" 1j""".split()
OPERATORS = b"+ - * / // % ** @ & | ^ << >> < <= > >= == != ~ and or not is in ,".split()
DTYPES = b"""int1 bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 bfloat16 float32
float64 float8e5 float8e4nv float8e4b15 float8_e5m2 float8_e4m3fn complex64 void""".split()


def find(pattern, text):
    """Matches in the code, not in docstrings or comments."""
    return [m for m in re.finditer(b"%s|(%s)" % (PROSE, pattern), text) if m[1] is not None]


def replace_one(pattern, text, rng, replacement):
    """`replacement` is given the match's text, and the texts of all matches."""
    matches = find(pattern, text) or find(TOKEN, text)
    chosen = rng.choice(matches)
    new = replacement(chosen[0], [match[0] for match in matches])
    return text[: chosen.start()] + new + text[chosen.end() :]


def token(text, rng):
    def slip(old, others):
        return rng.choice([b"", old + b" " + old, rng.choice(others), old + rng.choice(others)])

    return replace_one(TOKEN, text, rng, slip)


def name(text, rng):
    """A neighbour is likely to be in scope, so the script gets further than its syntax."""
    matches = find(rng.choice([rb"(?<![.\w])" + NAME, rb"(?<=\.)" + NAME]), text)
    matches = matches or find(TOKEN, text)
    index = rng.randrange(len(matches))
    neighbour = rng.choice(matches[max(0, index - 15) : index + 15])[0]
    return text[: matches[index].start()] + neighbour + text[matches[index].end() :]


def line(text, rng):
    lines = text.split(b"\n")
    first, second = rng.choices([i for i, code in enumerate(lines) if code.strip()], k=2)
    match rng.randrange(6):
        case 0:
            del lines[first]
        case 1:
            lines.insert(first, lines[first])
        case 2:
            lines[first], lines[first - 1] = lines[first - 1], lines[first]
        case 3:
            lines.insert(first, re.match(rb" *", lines[first])[0] + lines[second].lstrip())
        case 4:
            lines[first] = b"    " + lines[first]
        case _:
            lines[first] = lines[first].removeprefix(b"    ")
    return b"\n".join(lines)


def number(text, rng):
    return replace_one(NUMBER, text, rng, lambda *_: rng.choice(NUMBERS))


def operator(text, rng):
    return replace_one(OPERATOR, text, rng, lambda *_: b" %s " % rng.choice(OPERATORS))


def dtype(text, rng):
    if find(DTYPE, text):
        return replace_one(DTYPE, text, rng, lambda *_: rng.choice(DTYPES))
    cast = b", dtype=torch.%s" % rng.choice(DTYPES)
    return replace_one(rb"device=[\w\"]+", text, rng, lambda old, _: old + cast)


def byte(text, rng):
    at = rng.randrange(len(text))
    new = rng.randbytes(1)
    return text[:at] + rng.choice([new + text[at:], new + text[at + 1 :], text[at + 1 :], new])


# Those that keep the syntax reach the most code, so they come more often.
WEIGHTS = {token: 2, name: 3, line: 2, number: 4, operator: 3, dtype: 2, byte: 1}


def mutant(seed):
    """Gives a description and the bytes of the script."""
    rng = random.Random(seed)
    example = rng.choice(list(EXAMPLES))
    steps = rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=rng.choice([1, 1, 1, 2, 3]))
    # A script that has been cut short may have nothing left for the others.
    steps.sort(key=lambda step: step is byte)
    text = EXAMPLES[example]
    for step in steps:
        text = step(text, rng)
    return f"{example} ({', '.join(step.__name__ for step in steps)})", text
