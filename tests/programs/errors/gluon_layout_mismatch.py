# error: line 12: layout mismatch, size_per_thread=[1], size_per_thread=[2], convert_layout
"""Two tiles with different layouts are added."""
import torch
from triton.experimental import gluon
from triton.experimental.gluon import language as gl


@gluon.jit
def kernel(out):
    a = gl.arange(0, 256, layout=gl.BlockedLayout([1], [32], [4], [0]))
    b = gl.arange(0, 256, layout=gl.BlockedLayout([2], [32], [4], [0]))
    gl.store(out + a, a + b)


kernel[(1,)](torch.zeros(256, device="cuda"))
