# error: line 5: `arange` can only be used inside a kernel, @triton.jit
"""A function of tl is called from host code."""
import triton.language as tl

lanes = tl.arange(0, 16)
