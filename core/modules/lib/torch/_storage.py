"""The memory behind a tensor, as `Tensor.untyped_storage()` shows it."""

from __future__ import annotations

from torch import Tensor


class UntypedStorage:
    def __init__(self, memory: Tensor) -> None:
        self.bytes = memory
        self.device = memory.device

    def data_ptr(self) -> int:
        return self.bytes.data_ptr()

    def element_size(self) -> int:
        return 1

    def tolist(self) -> list[int]:
        return self.bytes.tolist()

    def __getitem__(self, index: int) -> int:
        return self.bytes[index].item()

    def __len__(self) -> int:
        return len(self.bytes)

    size = nbytes = __len__
