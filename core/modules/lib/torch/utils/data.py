"""Data sets and their batches, for the short training loops that try a layer out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor


class Dataset:
    __class_getitem__ = classmethod(type(list[int]))


class TensorDataset(Dataset):
    def __init__(self, *tensors: Tensor) -> None:
        assert len({len(tensor) for tensor in tensors}) == 1, "Size mismatch between tensors"
        self.tensors = tensors

    def __getitem__(self, index: Any) -> tuple[Tensor, ...]:
        return tuple(tensor[index] for tensor in self.tensors)

    def __len__(self) -> int:
        return len(self.tensors[0])


def default_collate(batch: list[Any]) -> Any:
    first = batch[0]
    if isinstance(first, dict):
        return {key: default_collate([sample[key] for sample in batch]) for key in first}
    if isinstance(first, (tuple, list)):
        return [default_collate(list(column)) for column in zip(*batch)]
    if isinstance(first, str):
        return batch
    dtype = torch.float64 if isinstance(first, float) else None
    return torch.stack([torch.as_tensor(sample, dtype) for sample in batch])


def _draw_seed() -> int:
    return torch.empty((), dtype=torch.int64, device="cpu").random_().item()


class DataLoader:
    def __init__(
        self,
        dataset: Any,
        batch_size: int = 1,
        shuffle: bool = False,
        *,
        num_workers: int = 0,
        collate_fn: Callable[[list[Any]], Any] | None = None,
        pin_memory: bool = False,
        drop_last: bool = False,
    ) -> None:
        self.dataset, self.batch_size, self.drop_last = dataset, batch_size, drop_last
        self.collate_fn, self._shuffles = collate_fn or default_collate, shuffle

    def __len__(self) -> int:
        whole, rest = divmod(len(self.dataset), self.batch_size)
        return whole + (rest > 0 and not self.drop_last)

    def __iter__(self) -> Iterator[Any]:
        # PyTorch draws a seed for its workers first, which moves the generator on.
        _draw_seed()
        order = range(len(self.dataset))
        if self._shuffles:
            generator = torch.Generator().manual_seed(_draw_seed())
            order = torch.randperm(len(order), generator=generator, device="cpu").tolist()
        for start in range(0, len(self) * self.batch_size, self.batch_size):
            indices = order[start : start + self.batch_size]
            yield self.collate_fn([self.dataset[index] for index in indices])
