"""Each faulty launch raises an error that names its cause."""
import torch
import triton
import triton.language as tl


@triton.jit
def fill(out, value, WIDTH: tl.constexpr = 1):
    tl.store(out + tl.arange(0, WIDTH), value)


@triton.jit
def narrow(out, value: tl.int8):
    tl.store(out, value)


@triton.jit
def launches(out):
    fill[(1,)](out, 2)


def rejects(kind, words, launch):
    try:
        launch()
    except kind as error:
        assert words in str(error), str(error)
    else:
        raise AssertionError(f"no error about {words!r}")


out = torch.zeros(4, device="cuda")
rejects(TypeError, "must be a tuple", lambda: fill[4](out, 2))
rejects(TypeError, "must be a tuple", lambda: fill[lambda meta: 4](out, 2))
rejects(TypeError, "axis 1 must be an int", lambda: fill[1, 4 / 2](out, 2))
rejects(ValueError, "1 to 3 dimensions", lambda: fill[()](out, 2))
rejects(ValueError, "1 to 3 dimensions", lambda: fill[1, 1, 1, 1](out, 2))
rejects(ValueError, "negative", lambda: fill[(-1,)](out, 2))
rejects(RuntimeError, "allows 65535", lambda: fill[1, 65536](out, 2))
rejects(RuntimeError, "allows 2147483647", lambda: fill[(2**70,)](out, 2))
rejects(KeyError, "BLOCK", lambda: fill[lambda meta: (meta["BLOCK"],)](out, 2))

rejects(TypeError, "value", lambda: fill[(1,)](out))
rejects(TypeError, "multiple values", lambda: fill[(1,)](out, 2, value=3))
rejects(TypeError, "positional", lambda: fill[(1,)](out, 2, 4, 8))
rejects(KeyError, "num_wraps", lambda: fill[(1,)](out, 2, num_wraps=4))
rejects(ValueError, "power of 2", lambda: fill[(1,)](out, 2, num_warps=3))
rejects(TypeError, "num_stages must be an int", lambda: fill[(1,)](out, 2, num_stages="2"))
rejects(triton.OutOfResources, "2048 threads", lambda: fill[(1,)](out, 2, num_warps=64))

rejects(TypeError, "'value' has type list", lambda: fill[(1,)](out, [2]))
rejects(TypeError, "cannot be a dict", lambda: fill[(1,)](out, 2, {}))
rejects(OverflowError, "64 bits", lambda: fill[(1,)](out, 2**64))
rejects(OverflowError, "64 bits", lambda: fill[(1,)](out, -(2**63) - 1))
rejects(OverflowError, "cannot hold 128", lambda: narrow[(1,)](out, 128))
rejects(TypeError, "is given a float", lambda: narrow[(1,)](out, 0.5))
rejects(TypeError, "is given a tensor", lambda: narrow[(1,)](out, out))
rejects(triton.CompilationError, "power of", lambda: fill[(1,)](out, 2, 3))
rejects(TypeError, "@triton.jit", lambda: triton.autotune([], [])(print))
rejects(TypeError, "triton.Config(", lambda: triton.autotune([{"WIDTH": 2}], [])(fill))
rejects(TypeError, "must be a function", lambda: triton.heuristics({"WIDTH": 2})(fill))
rejects(triton.CompilationError, "cannot launch", lambda: launches[(1,)](out))
assert not out.any()
print("ok")
