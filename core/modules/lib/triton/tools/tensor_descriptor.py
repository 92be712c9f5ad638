from dataclasses import dataclass
from typing import Any

_ALIGNMENT = 16
_MAX_RANK = 5


@dataclass
class TensorDescriptor:
    """A tensor that a kernel reads and writes in blocks."""

    base: Any
    shape: list[int]
    strides: list[int]
    block_shape: list[int]
    padding: str = "zero"

    def __post_init__(self) -> None:
        shape, strides, block = list(self.shape), list(self.strides), list(self.block_shape)
        assert len(shape) == len(strides) == len(block), (
            f"shape {shape}, strides {strides} and block_shape {block} differ in rank"
        )
        assert 1 <= len(shape) <= _MAX_RANK, f"a descriptor's rank is 1 to 5, not {len(shape)}"
        assert min(shape) > 0, f"a descriptor's shape must be positive, not {shape}"
        if any(size <= 0 or size & (size - 1) for size in block):
            raise ValueError(f"each size in block_shape must be a power of 2, not {block}")
        assert strides[-1] == 1, f"the last axis must be contiguous, but the strides are {strides}"
        assert self.base.data_ptr() % _ALIGNMENT == 0, "the base must be 16-byte aligned"
        for stride in strides[:-1]:
            step = stride * self.base.element_size()
            assert step % _ALIGNMENT == 0, (
                f"strides must be 16-byte aligned, but {stride} elements are {step} bytes"
            )
        assert self.padding in ("zero", "nan"), f"padding is 'zero' or 'nan', not {self.padding!r}"
        assert self.padding == "zero" or self.base.is_floating_point(), (
            "only floats can be padded with 'nan'"
        )

    @staticmethod
    def from_tensor(
        tensor: Any, block_shape: list[int], padding: str = "zero"
    ) -> "TensorDescriptor":
        return TensorDescriptor(tensor, tensor.shape, tensor.stride(), block_shape, padding)
