# error: line 10: allocate_shared_memory, support
"""A Gluon kernel asks for shared memory."""
import torch
from triton.experimental import gluon
from triton.experimental.gluon import language as gl


@gluon.jit
def kernel(out):
    gl.allocate_shared_memory(gl.float32, [32], gl.SwizzledSharedLayout(1, 1, 1, [0]))


kernel[(1,)](torch.zeros(32, device="cuda"))
