"""Streams and events. Work runs in the order in which it is issued, so nothing has to wait."""

from __future__ import annotations

import _timing
import torch
from torch.cuda import Device, _check_device


class _Finished:
    device = torch.device("cuda", 0)

    def query(self) -> bool:
        return True

    def synchronize(self) -> None:
        pass


class Event(_Finished):
    def __init__(
        self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> None:
        self._is_timed = enable_timing
        self._moment: _timing.Moment | None = None

    def record(self, stream: Stream | None = None) -> None:
        if self._is_timed:
            self._moment = _timing.Moment()

    def wait(self, stream: Stream | None = None) -> None:
        pass

    def elapsed_time(self, end_event: Event) -> float:
        if not (self._is_timed and end_event._is_timed):
            raise ValueError("Both events must be created with argument 'enable_timing=True'.")
        if self._moment is None or end_event._moment is None:
            raise ValueError("Both events must be recorded before calculating elapsed time.")
        return self._moment.until(end_event._moment)


class Stream(_Finished):
    _count = 0

    def __init__(self, device: Device = None, priority: int = 0) -> None:
        _check_device(device)
        self.priority = priority
        self.cuda_stream = self.stream_id = Stream._count
        Stream._count += 1

    def wait_event(self, event: Event) -> None:
        pass

    def wait_stream(self, stream: Stream) -> None:
        pass

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record(self)
        return event

    def __enter__(self) -> Stream:
        _selected.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _selected.pop()

    def __repr__(self) -> str:
        return f"<torch.cuda.Stream device={self.device} cuda_stream={self.cuda_stream:#x}>"


_DEFAULT = Stream()
_selected = [_DEFAULT]


def default_stream(device: Device = None) -> Stream:
    _check_device(device)
    return _DEFAULT


def current_stream(device: Device = None) -> Stream:
    _check_device(device)
    return _selected[-1]


def set_stream(stream: Stream) -> None:
    _selected[-1] = stream


def stream(stream: Stream | None) -> Stream:
    return stream or current_stream()
