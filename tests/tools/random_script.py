"""Writes a Triton script of random kernels, which prints a digest of each one's results.

Every operation in them has one exact answer, so all ways of running the script must print the same.
"""

import random
import sys

SIGNED = ["int8", "int16", "int32", "int64"]
UNSIGNED = ["uint8", "uint16", "uint32", "uint64"]
FLOATS = ["float16", "bfloat16", "float32", "float64"]
FP8 = ["float8e5", "float8e4nv", "float8e5b16", "float8e4b8", "float8e4b15"]
ELEMENTS = 4096

PREAMBLE = f"""\
import torch
import triton
import triton.language as tl


@triton.jit
def compose(scale, shift, next_scale, next_shift):
    return scale * next_scale, shift * next_scale + next_shift


@triton.jit
def canonical(x):
    # The payload of a NaN and the sign of a zero are not promised.
    if x.dtype.is_floating():
        wide = x.to(tl.float64)
        return tl.where(wide != wide, 12345.0, wide + 0.0).to(tl.int64, bitcast=True)
    else:
        return x.to(tl.int64)


torch.manual_seed(0)
ints = torch.randint(-300, 300, ({ELEMENTS},), device="cuda", dtype=torch.int32)
floats = (torch.rand({ELEMENTS}, device="cuda") - 0.5) * ints * ints
floats[::97], floats[5::131], floats[9::89] = float("inf"), float("nan"), 1e-41


def report(kernel, rows, columns, height, width):
    for warps in WARPS:
        out = torch.zeros(3 * rows * columns, device="cuda", dtype=torch.int64)
        options = dict(R=rows, C=columns, num_warps=warps, enable_fp_fusion=False)
        kernel[(3,)](ints, floats, out, height, width, **options)
        weights = 2 * torch.arange(len(out), device="cuda") + 1
        print(kernel.__name__, warps, (out * weights).sum().item(), len(set(out.tolist())))
"""

KERNEL = """

@triton.jit
def {name}(ints, floats, out, height, width, R: tl.constexpr, C: tl.constexpr):
    row = tl.arange(0, R)[:, None]
    column = tl.arange(0, C)[None, :]
    digest = tl.zeros((R, C), tl.int64)
    for turn in range(2):
{body}
    tl.store(out + tl.program_id(0) * R * C + row * C + column, digest)


report({name}, {rows}, {columns}, {height}, {width})
"""


class KernelWriter:
    def __init__(self, chance):
        self.chance = chance
        self.rows, self.columns = chance.choice([2, 16, 32]), chance.choice([4, 16, 32, 64])
        self.lines = []

    def define(self, expression, dtype):
        name = f"v{len(self.lines)}"
        self.lines.append(f"{name} = tl.broadcast_to({expression}, (R, C)).to(tl.{dtype})")
        return name

    def value(self, dtype):
        earlier = f"v{self.chance.randrange(max(0, len(self.lines) - 5), len(self.lines))}"
        return f"{earlier}.to(tl.{dtype})"

    def load(self):
        pick = self.chance.choice
        offsets = pick(
            [
                "row * width + column",
                "column * height + row",
                "(row * 7 % height) * width + column",
                "2100 - row * C - column",
                "(row * column * 13) % 1000",
            ]
        )
        mask = pick(["(row < height) & (column < width)", "column <= row", "row + column >= 0"])
        source = pick(["ints", "floats"])
        start = "tl.program_id(0) * 300 + turn"
        return f"tl.load({source} + {start} + ({offsets}), mask={mask}, other=3)"

    def float_step(self, dtype):
        a, b, c = (self.value(dtype) for _ in range(3))
        pick = self.chance.choice
        return pick(
            [
                f"({a} {pick('+-*')} {b})",
                # A GPU's own division is exact only in fp64.
                f"({a} / {b})"
                if dtype == "float64"
                else f"tl.div_rn({a}.to(tl.float32), {b}.to(tl.float32))",
                f"(tl.{pick(['minimum', 'maximum'])}({a}, {b}) + 0.0)",
                f"(tl.max({a}, {pick('01')}, keep_dims=True) + 0.0)",
                f"tl.fma({a}, {b}, {c})",
                f"tl.{pick(['floor', 'ceil', 'sqrt_rn', 'abs'])}({a}.to(tl.float32))",
                f"tl.where({a} {pick(['<', '>=', '==', '!='])} {b}, {c}, {a})",
                f"{a}.to(tl.float32).to(tl.{pick(FP8)}).to(tl.float32)",
                f"{a}.to(tl.float32).to(tl.{pick(FLOATS[:2])}, fp_downcast_rounding='rtz')",
            ]
        )

    def integer_step(self, dtype):
        a, b, c = (self.value(dtype) for _ in range(3))
        pick = self.chance.choice
        options = [
            f"({a} {pick(['+', '-', '*', '//', '%', '&', '|', '^'])} {b})",
            f"({a} {pick(['<<', '>>'])} ({b} & 7))",
            f"tl.{pick(['minimum', 'maximum'])}({a}, {b})",
            f"tl.where({a} {pick(['<', '<=', '>', '=='])} {b}, {c}, {b})",
            f"tl.{pick(['sum', 'min', 'argmax', 'xor_sum'])}({a}, {pick('01')}, keep_dims=True)",
            f"tl.cumsum({a}, {pick('01')}, reverse={pick([False, True])})",
            f"tl.associative_scan(({a} | 1, {b}), {pick('01')}, compose)[1]",
            f"tl.reshape(tl.trans({a}), (R, C))",
            f"tl.sort({a})",
        ]
        if self.rows >= 16 and self.columns >= 16:
            left, right = (f"({x} & 7).to(tl.float16)" for x in (a, b))
            options.append(f"tl.dot(tl.dot({left}, tl.trans({right})).to(tl.float16), {right})")
        return pick(options)

    def write(self, name):
        for step in range(16):
            dtype = self.chance.choice(SIGNED + UNSIGNED + 2 * FLOATS)
            if step < 2 or self.chance.random() < 0.25:
                self.define(self.load(), dtype)
            else:
                self.define(
                    (self.float_step if dtype in FLOATS else self.integer_step)(dtype), dtype
                )
        mixing = [f"digest = digest * 31 + canonical(v{i})" for i in range(len(self.lines))]
        return KERNEL.format(
            name=name,
            body="\n".join(" " * 8 + line for line in self.lines + mixing),
            rows=self.rows,
            columns=self.columns,
            height=self.chance.randint(1, self.rows + 2),
            width=self.chance.randint(1, self.columns + 2),
        )


def random_script(seed, kernels, warps=(4,)):
    chance = random.Random(seed)
    written = "".join(KernelWriter(chance).write(f"kernel_{i}") for i in range(kernels))
    return f"{PREAMBLE}\n\nWARPS = {list(warps)}\n{written}"


if __name__ == "__main__":
    print(random_script(int(sys.argv[1]), int(sys.argv[2])))
