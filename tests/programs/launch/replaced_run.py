"""`kernel[grid](...)` goes through `run`, whether a hook, a subclass or an assignment changed it."""

import torch
import triton
import triton.language as tl


def count(out, BLOCK: tl.constexpr):
    tl.atomic_add(out, BLOCK)


out = torch.full((1,), 100, dtype=torch.int32, device="cuda")
seen = []

hooked = triton.jit(count)
hooked.add_pre_run_hook(lambda out, **named: out.zero_())
hooked.add_pre_run_hook(lambda out, **named: seen.append((out.item(), named["BLOCK"])))
hooked[(3,)](out, BLOCK=2)
assert out.item() == 6 and seen == [(0, 2)]
triton.autotune([triton.Config({"BLOCK": 4})], key=[])(hooked)[(2,)](out)
assert out.item() == 8 and seen[-1] == (0, 4)

plain = triton.jit(count)
plain[(1,)](out, BLOCK=1)
assert out.item() == 9


class Doubled(triton.JITFunction):
    def run(self, *args, grid, **kwargs):
        return super().run(*args, grid=(2 * grid[0],), **kwargs)


Doubled(count)[(5,)](out, BLOCK=1)
assert out.item() == 19

launch = plain.run
plain.run = lambda out, BLOCK, **options: launch(out, BLOCK=-BLOCK, **options)
plain[(1,)](out, BLOCK=9)
assert out.item() == 10 and isinstance(plain, triton.JITFunction)
print("ok")
