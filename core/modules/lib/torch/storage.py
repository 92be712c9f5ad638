"""The memory behind a tensor, as `Tensor.untyped_storage()` and `Tensor.storage()` show it."""

from __future__ import annotations

from torch import Tensor


class UntypedStorage:
    def __init__(self, memory: Tensor) -> None:
        self.elements = memory
        self.device = memory.device

    def data_ptr(self) -> int:
        return self.elements.data_ptr()

    def element_size(self) -> int:
        return self.elements.element_size()

    def nbytes(self) -> int:
        return self.elements.nbytes

    def tolist(self) -> list[int]:
        return self.elements.tolist()

    def __getitem__(self, index: int) -> int:
        return self.elements[index].item()

    def __len__(self) -> int:
        return len(self.elements)

    size = __len__


class TypedStorage(UntypedStorage):
    """Counts in elements rather than in bytes."""


Storage = TypedStorage
