"""Writes a Triton script of random kernels whose tiles keep changing shape and element size.

They are made to move elements between threads in every way. All values are small integers, so each
kernel has one exact result, of which the script prints a digest.
"""

import math
import random
import sys
from dataclasses import dataclass

TYPES = ["int8", "int16", "int32", "int64", "float16", "bfloat16", "float32", "float64"]
DOTS = [
    ("float16", ""),
    ("float16", ", out_dtype=tl.float16"),
    ("bfloat16", ""),
    ("float32", ""),
    ("float32", ", input_precision='tf32x3'"),
    ("float32", ", input_precision='ieee'"),
    ("float64", ""),
    ("float8e4nv", ""),
    ("int8", ""),
]
MOST_ELEMENTS = 4096
STEPS = 9

PREAMBLE = f"""\
import torch
import triton
import triton.language as tl


@triton.jit
def compose(scale, shift, next_scale, next_shift):
    return scale * next_scale, shift * next_scale + next_shift


torch.manual_seed(0)
numbers = torch.randint(0, 8, ({4 * MOST_ELEMENTS},), device="cuda")
inputs = tuple(numbers.to(getattr(torch, name)) for name in {TYPES})


def report(kernel, elements):
    for warps in WARPS:
        out = torch.zeros(2, elements, device="cuda", dtype=torch.int32)
        scratch = torch.zeros(2, {MOST_ELEMENTS}, device="cuda", dtype=torch.int32)
        kernel[(2,)](inputs, out, scratch, elements, 48, 21, num_warps=warps)
        weights = 2 * torch.arange(out.numel(), device="cuda") + 1
        print(kernel.__name__, warps, (out.flatten() * weights).sum().item(), len(out.unique()))
"""

KERNEL = """

@triton.jit
def {name}(inputs, out, scratch, elements, even, odd):
    out += tl.program_id(0) * elements
    scratch += tl.program_id(0) * {most}
{body}


report({name}, {elements})
"""


@dataclass
class Tile:
    name: str
    shape: tuple
    dtype: str

    def to(self, dtype):
        return f"{self.name}.to(tl.{dtype})"


def coordinate(shape, axis):
    places = ", ".join(":" if other == axis else "None" for other in range(len(shape)))
    return f"tl.arange(0, {shape[axis]})[{places}]"


class KernelWriter:
    def __init__(self, chance):
        self.chance = chance
        self.pick = chance.choice
        self.lines = []
        self.tiles = []
        self.indent = 1

    def line(self, text):
        self.lines.append("    " * self.indent + text)

    def define(self, expression, shape, dtype=None):
        """Without a `dtype`, brings the values back to 0..7 and picks one."""
        if dtype is None:
            dtype = self.pick(TYPES)
            expression = f"(({expression}).to(tl.int32) & 7).to(tl.{dtype})"
        tile = Tile(f"v{len(self.lines)}", tuple(shape), dtype)
        self.line(f"{tile.name} = {expression}")
        return tile

    def shape_with(self, elements):
        shape = [1] * self.pick([1, 2, 2, 2, 3])
        for _ in range(elements.bit_length() - 1):
            shape[self.chance.randrange(len(shape))] *= 2
        return tuple(shape)

    def axis(self, tile):
        return self.chance.randrange(len(tile.shape))

    def offsets(self, shape):
        """Each element of a dense block once, with the axes in any order."""
        terms, stride = [], 1
        for axis in self.chance.sample(range(len(shape)), len(shape)):
            terms.append(f"{coordinate(shape, axis)} * {stride}")
            stride *= shape[axis]
        return " + ".join(terms)

    def load(self, shape):
        dtype = self.pick(TYPES)
        offsets = self.pick(["{}", "{}", "({}) % even", "({}) // 4", "2 * ({})", "5000 - ({})"])
        start = self.pick(["0", "even", "odd", "2", "tl.program_id(0) * 64"])
        along = coordinate(shape, self.chance.randrange(len(shape)))
        mask = self.pick(["{} < even", "{} < odd", "{} >= 4", "{} > 4", "{} + 2 <= even", None])
        options = f", mask={mask.format(along)}, other=1" if mask else ""
        pointers = f"inputs[{TYPES.index(dtype)}] + {start} + {offsets.format(self.offsets(shape))}"
        return self.define(f"tl.load({pointers}{options})", shape, dtype)

    def like(self, shape):
        """An earlier tile with as many elements, or else a new one, in this shape."""
        fitting = [tile for tile in self.tiles if math.prod(tile.shape) == math.prod(shape)]
        if fitting and self.chance.random() < 0.6:
            tile = self.pick(fitting)
            return self.define(f"tl.reshape({tile.name}, {shape})", shape, tile.dtype)
        return self.load(shape)

    def mix(self, tile):
        shape = tuple(self.pick([size, size, 1]) for size in tile.shape)
        other = self.like(shape)
        return self.define(f"{tile.to('int32')} * 3 + {other.to('int32')}", tile.shape)

    def reshape(self, tile):
        shape = self.shape_with(math.prod(tile.shape))
        return self.define(f"tl.reshape({tile.name}, {shape})", shape, tile.dtype)

    def permute(self, tile):
        order = tuple(self.chance.sample(range(len(tile.shape)), len(tile.shape)))
        shape = [tile.shape[axis] for axis in order]
        return self.define(f"tl.permute({tile.name}, {order})", shape, tile.dtype)

    def join(self, tile):
        if math.prod(tile.shape) == MOST_ELEMENTS or len(tile.shape) > 2:
            return self.split(tile)
        return self.define(
            f"tl.join({tile.name}, {self.like(tile.shape).to(tile.dtype)})",
            (*tile.shape, 2),
            tile.dtype,
        )

    def split(self, tile):
        pairs = math.prod(tile.shape) // 2
        if pairs == 0:
            return self.mix(tile)
        self.line(f"low, high = tl.split(tl.reshape({tile.name}, ({pairs}, 2)))")
        return self.define("low.to(tl.int32) * 3 + high.to(tl.int32)", (pairs,))

    def reduce(self, tile):
        function = self.pick(["sum", "sum", "xor_sum", "argmax"])
        total = f"tl.{function}({tile.to('int32')}, {self.axis(tile)}, keep_dims=True)"
        return self.define(f"{total} + {tile.to('int32')}", tile.shape)

    def shrink(self, tile):
        if len(tile.shape) == 1:
            return self.reduce(tile)
        axis = self.axis(tile)
        shape = tile.shape[:axis] + tile.shape[axis + 1 :]
        return self.define(f"tl.sum({tile.to('float32')}, {axis})", shape)

    def scan(self, tile):
        pair = f"({tile.to('int32')} | 1, {self.like(tile.shape).to('int32')})"
        options = f"{self.axis(tile)}, compose, reverse={self.pick([False, True])}"
        return self.define(f"tl.associative_scan({pair}, {options})[1] >> 1", tile.shape)

    def gather(self, tile):
        axis = self.axis(tile)
        shape = list(tile.shape)
        shape[axis] = self.pick([shape[axis], max(1, shape[axis] // 2)])
        picks = f"{self.like(tuple(shape)).to('int32')} * 5 + {coordinate(shape, axis)}"
        indices = f"({picks}) % {tile.shape[axis]}"
        return self.define(f"tl.gather({tile.name}, {indices}, {axis})", shape, tile.dtype)

    def histogram(self, tile):
        bins = self.pick([4, 32, 256])
        return self.define(f"tl.histogram(tl.ravel({tile.to('int32')}), {bins})", (bins,))

    def dot(self, tile):
        depth, columns = self.pick([32, 32, 64]), self.pick([2, 8, 16, 32, 64])
        rows = max(1, min(64, math.prod(tile.shape) // depth))
        batch = (2,) if rows < 64 and columns < 64 and self.chance.random() < 0.2 else ()
        dtype, options = self.pick(DOTS)
        a, b = self.like((*batch, rows, depth)), self.like((*batch, depth, columns))
        a, b = (f"({side.to('int32')} & 3).to(tl.float32).to(tl.{dtype})" for side in (a, b))
        return self.define(f"tl.dot({a}, {b}{options})", (*batch, rows, columns))

    def through_memory(self, tile):
        write = self.pick(["store", "atomic_add"])
        self.line(f"tl.{write}(scratch + {self.offsets(tile.shape)}, {tile.to('int32')})")
        return self.define(f"tl.load(scratch + {self.offsets(tile.shape)})", tile.shape)

    def control_flow(self, tile):
        carried = self.define(self.pick([tile.name, f"tl.zeros_like({tile.name})"]), tile.shape)
        counter = f"turn{len(self.lines)}"
        self.line(f"{counter} = 0")
        self.line(
            self.pick(
                ["for _ in range(odd - 19):", f"while {counter} < 2:", "if tl.program_id(0) == 1:"]
            )
        )
        self.indent += 1
        inner = self.pick([self.reduce, self.scan, self.through_memory, self.reshape])(carried)
        turned = f"tl.reshape({inner.name}, {tile.shape}).to(tl.int32) + {tile.to('int32')}"
        self.line(f"{carried.name} = (({turned}) & 7).to(tl.{carried.dtype})")
        self.line(f"{counter} += 1")
        self.indent -= 1
        return carried

    def write(self, name):
        steps = [self.mix, self.reshape, self.permute, self.permute, self.join, self.split]
        steps += [self.reduce, self.shrink, self.scan, self.gather, self.histogram, self.dot]
        steps += [self.dot, self.through_memory, self.control_flow]
        self.tiles.append(self.load(self.shape_with(self.pick([8, 64, 512, 1024, 2048]))))
        for _ in range(STEPS):
            self.tiles.append(self.pick(steps)(self.pick(self.tiles[-3:])))
        start = 0
        for tile in sorted(self.tiles, key=lambda tile: -math.prod(tile.shape)):
            self.line(f"tl.store(out + {start} + {self.offsets(tile.shape)}, {tile.name})")
            start += math.prod(tile.shape)
        body = "\n".join(self.lines)
        return KERNEL.format(name=name, body=body, most=MOST_ELEMENTS, elements=start)


def random_shapes(seed, kernels, warps):
    chance = random.Random(seed)
    written = "".join(KernelWriter(chance).write(f"kernel_{i}") for i in range(kernels))
    return f"{PREAMBLE}\n\nWARPS = {list(warps)}\n{written}"


if __name__ == "__main__":
    print(random_shapes(int(sys.argv[1]), int(sys.argv[2]), map(int, sys.argv[3:])))
