"""Random nests of branches, loops and returns, compiled and also run as plain Python."""
# Triton's interpreter cannot check this: Triton cannot read the source of a function made by exec.
import random

import torch
import triton
import triton.language as tl

FUNCTIONS = 12
NAMES = ["a", "b", "c"]
rng = random.Random(0)


def expression(names):
    return f"({rng.choice(names)} {rng.choice('+*^')} {rng.choice(names)} + {rng.randrange(9)}) % 97"


def block(depth, names, in_loop):
    return [line for _ in range(rng.randint(1, 3)) for line in statement(depth, names, in_loop)]


def suite(header, depth, names, in_loop):
    return [header, *("    " + line for line in block(depth + 1, names, in_loop))]


def statement(depth, names, in_loop):
    kind = rng.random() if depth < 3 else rng.random() / 2
    counter = f"i{depth}"
    if kind < 0.12 and depth > 0 and not in_loop:
        return [f"return {expression(names)}"]
    if kind < 0.5:
        first, second = rng.sample(NAMES, 2)
        return [f"{first}, {second} = {expression(names)}, {rng.choice(NAMES)}"]
    if kind < 0.8:
        headers = [f"{word} {expression(names)} < 48:" for word in ("if", "elif")] + ["else:"]
        chosen = [headers[0]] + [header for header in headers[1:] if rng.random() < 0.5]
        return [line for header in chosen for line in suite(header, depth, names, in_loop)]
    if kind < 0.87:
        return suite(f"for k{depth} in unrolled({rng.randint(1, 3)}):", depth, names, in_loop)
    if kind < 0.95:
        bounds = rng.choice(["a % 4", "b % 7, 0, -2", "1, c % 8, 3"])
        return suite(f"for {counter} in range({bounds}):", depth, [*names, counter], True)
    counter = f"left{depth}"
    loop = suite(f"while {counter} > 0:", depth, names, True)
    return [f"{counter} = b % 3", *loop, f"    {counter} -= 1"]


def define(source, unrolled):
    scope = {"unrolled": unrolled}
    exec(source, scope)
    return scope["function"]


@triton.jit
def apply(out, FUNCTION: tl.constexpr):
    n = tl.program_id(0)
    tl.store(out + n, FUNCTION(n, n * 7 % 31, 90 - n))


out = torch.empty(32, dtype=torch.int32, device="cuda")
for _ in range(FUNCTIONS):
    body = [*block(0, NAMES, False), *block(0, NAMES, False), "return a * 10000 + b * 100 + c"]
    source = "def function(a, b, c):\n" + "".join(f"    {line}\n" for line in body)
    apply[(32,)](out, triton.jit(define(source, tl.static_range)))
    plain = define(source, range)
    assert out.tolist() == [plain(n, n * 7 % 31, 90 - n) for n in range(32)], source
print("ok")
