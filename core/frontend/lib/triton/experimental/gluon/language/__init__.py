"""The names that Gluon kernels use, usually imported as `gl`."""

import triton.language as _tl
from triton.language import core as _tl_core

from ._core import (  # noqa: F401
    arange,
    convert_layout,
    dot_fma,
    full,
    full_like,
    histogram,
    num_ctas,
    num_warps,
    set_auto_layout,
    thread_barrier,
    to_linear_layout,
    zeros,
    zeros_like,
)
from ._layouts import (  # noqa: F401
    AutoLayout,
    BlockedLayout,
    CoalescedLayout,
    DistributedLayout,
    DistributedLinearLayout,
    DotOperandLayout,
    NVMMADistributedLayout,
    SliceLayout,
)
from ._missing import rejecting as _rejecting

_AS_IN_TRITON = """
    block_type constexpr dtype pointer_type tensor tuple void
    int1 int8 int16 int32 int64 uint8 uint16 uint32 uint64
    float8e5 float8e5b16 float8e4nv float8e4b8 float8e4b15 float16 bfloat16 float32 float64
    program_id num_programs cast broadcast expand_dims reshape ravel permute join split gather
    load store atomic_add atomic_and atomic_cas atomic_max atomic_min atomic_or atomic_xchg
    atomic_xor add sub mul cdiv minimum maximum where umulhi abs ceil floor cos sin erf exp exp2
    log log2 fma fdiv div_rn sqrt sqrt_rn rsqrt reduce associative_scan sum min max xor_sum
    reduce_or inline_asm_elementwise map_elementwise assume multiple_of max_constancy
    max_contiguous static_range static_assert static_print device_assert device_print
"""
globals().update({name: getattr(_tl, name) for name in _AS_IN_TRITON.split()})
to_tensor = _tl_core.to_tensor

__getattr__ = _rejecting(
    __name__,
    """
    allocate_shared_memory shared_memory_descriptor shared_memory_descriptor_type bank_conflicts
    NVMMASharedLayout SwizzledSharedLayout PaddedSharedLayout SharedLinearLayout
    warp_specialize fp4_to_fp distributed_type amd
    """,
)

from . import extra, nvidia  # noqa: E402, F401
