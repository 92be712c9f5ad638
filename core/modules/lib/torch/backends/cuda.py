"""The switches of cuBLAS and of attention."""

from contextlib import nullcontext

from torch import backends


class _Matmul:
    allow_fp16_reduced_precision_reduction = True
    allow_bf16_reduced_precision_reduction = True
    allow_fp16_accumulation = False
    fp32_precision = "none"

    @property
    def allow_tf32(self) -> bool:
        return backends.get_float32_matmul_precision() != "highest"

    @allow_tf32.setter
    def allow_tf32(self, allowed: bool) -> None:
        backends.set_float32_matmul_precision("high" if allowed else "highest")


matmul = _Matmul()


def is_built() -> bool:
    return True


def enable_math_sdp(enabled: bool) -> None:
    """One implementation serves every backend."""


enable_flash_sdp = enable_mem_efficient_sdp = enable_cudnn_sdp = enable_math_sdp


def sdp_kernel(**enabled: bool) -> nullcontext:
    return nullcontext()
