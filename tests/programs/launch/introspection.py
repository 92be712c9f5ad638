"""Libraries read a kernel's parameters, rewrite its source and compile it ahead of time."""

import torch
import triton
import triton.language as tl
from triton.compiler import ASTSource


def make_template():
    offset = tl.constexpr(10)

    @triton.jit(do_not_specialize=["n"])
    def kernel(out, n, BLOCK: tl.constexpr = 4):
        x = tl.arange(0, BLOCK) + offset
        tl.store(out + tl.arange(0, BLOCK), x + n)

    return kernel


kernel = make_template()
assert kernel.src.startswith("def kernel(") and "\n    x = " in kernel.src
assert kernel.constexprs == [2] and list(kernel.signature.parameters) == kernel.arg_names
assert [(p.name, p.is_constexpr, p.do_not_specialize, p.has_default) for p in kernel.params] == [
    ("out", False, False, False), ("n", False, True, False), ("BLOCK", True, False, True)]

out = torch.zeros(4, dtype=torch.int32, device="cuda")
kernel[(1,)](out, 2)
assert out.tolist() == [12, 13, 14, 15]
key = kernel.cache_key
kernel._unsafe_update_src(kernel.src.replace("x + n", "x * n"))
kernel[(1,)](out, 2)
assert out.tolist() == [20, 22, 24, 26] and kernel.cache_key != key and "x * n" in kernel.src
try:
    kernel._unsafe_update_src("def kernel(out): pass")
except ValueError as problem:
    assert "same parameters" in str(problem)
else:
    raise AssertionError("the parameters changed")

source = ASTSource(kernel, {"out": "*i32", "n": "i64", "BLOCK": "constexpr"}, {"BLOCK": 2})
compiled = triton.compile(source, options={"num_warps": 2})
assert "%n: i64" in compiled.asm["ttir"] and compiled.metadata.num_warps == 2
compiled[(1, 1, 1)](out, 1, 2)
assert out.tolist() == [10, 11, 24, 26]

with triton.knobs.runtime.scope():
    triton.knobs.runtime.debug = True

    @triton.jit
    def checked(n):
        assert n > 5, "too small"


assert not triton.knobs.runtime.debug
try:
    checked[(1,)](2)
except Exception as problem:
    assert "too small" in str(problem)
else:
    raise AssertionError("debug mode was off")
try:
    ASTSource(kernel, {"0": "*i32"})
except ValueError as problem:
    assert str(problem) == "kernel has no parameter '0': it takes out, n, BLOCK", problem
else:
    raise AssertionError("a parameter that does not exist was accepted")
print("ok")
