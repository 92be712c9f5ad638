"""For sm_100 and later."""

from ..._missing import rejecting as _rejecting
from . import float2  # noqa: F401

__getattr__ = _rejecting(
    __name__,
    """
    allocate_tensor_memory tensor_memory_descriptor TensorMemoryLayout TensorMemoryScalesLayout
    get_tmem_reg_layout tcgen05_mma tcgen05_mma_scaled tcgen05_commit tcgen05_copy mma_v2
    async_copy fence_async_shared mbarrier tma
    """,
)
