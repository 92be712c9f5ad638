"""A script that calls what the libraries call, with arguments that they would never pass."""

import itertools
import random
import sys

import _interpreter
import torch

MODULES = "torch._C triton._native _audience _checks _device _float_bits _random _regex".split()
# They change how the rest of this script would run.
SWITCHES = {"intercept_operations", "register_error"}
CALLS = int(sys.argv[1]) if len(sys.argv) > 1 else 150


def odd_values():
    x = torch.arange(6.0).view(2, 3)
    tensors = [x, x.T, x.long(), x > 2, x[0, 0], x[:0], x[:1].expand(4, 3), x.long()[0] - 1]
    numbers = [0, 1, -1, 2, 3, 2**40, 2**62, -(2**63), 0.5, float("nan"), True, None]
    sequences = [(), (0,), (0, 0), (1, 0), (-1, 2**40), (3, 1, 1), [x, x[0]], {}]
    return [*tensors, *numbers, *sequences, "sum", "amax", "", torch.float32, torch.int8, len]


def call_oddly(function):
    """Changes one argument at a time, and mostly keeps a change that got past the types."""
    arguments = [random.choice(odd_values()) for _ in _interpreter.parameters_of(function) or ()]
    for _ in range(CALLS if arguments else 1):
        tried = arguments.copy()
        if tried:
            tried[random.randrange(len(tried))] = random.choice(odd_values())
        try:
            function(*tried)
        except TypeError:
            if random.random() < 0.8:
                continue
        except Exception:
            pass
        arguments = tried


def match_with_odd_programs():
    from _regex import Program

    steps = [-1, 0, 1, 2, 2**31 - 1]
    for opcode, a, b, slot_count in itertools.product(range(12), steps, steps, [-1, 0, 2]):
        # These are loops without an end, which Stop ends.
        if (opcode, a) in [(1, 0), (2, 0), (7, 0), (8, 0), (9, 0)]:
            continue
        try:
            program = Program([(opcode, a, b, "az", ""), (10, 0, 0, "", "")], slot_count)
        except ValueError:
            continue
        program.search("abc", -5, 9, 0, b)


random.seed(0)
match_with_odd_programs()
for name in MODULES:
    __import__(name)
    for key, member in list(vars(sys.modules[name]).items()):
        if callable(member) and key not in SWITCHES:
            call_oddly(member)
print("ok")
