"""Recurrent layers, and their single steps."""

from __future__ import annotations

import _interpreter
import torch
import torch.nn.functional as F
from torch import Tensor
from torch.nn import init
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # The hidden values, and then an LSTM's cell.
    State = tuple[Tensor, ...]


class _Recurrent(Module):
    _gates: int
    _state_count = 1

    def __init__(self, input_size: int, hidden_size: int, bias: bool) -> None:
        super().__init__()
        self.input_size, self.hidden_size, self.bias = input_size, hidden_size, bias

    def _add_weights(self, suffix: str, inputs: int, **placement: Any) -> None:
        rows = self._gates * self.hidden_size
        shapes = {"weight_ih": (rows, inputs), "weight_hh": (rows, self.hidden_size)}
        if self.bias:
            shapes |= {"bias_ih": (rows,), "bias_hh": (rows,)}
        for name, shape in shapes.items():
            setattr(self, name + suffix, Parameter(torch.empty(shape, **placement)))

    def reset_parameters(self) -> None:
        for parameter in self.parameters():
            init.uniform_(parameter, -(self.hidden_size**-0.5), self.hidden_size**-0.5)

    def _project(self, input: Tensor, suffix: str) -> Tensor:
        bias = getattr(self, f"bias_{suffix}") if self.bias else None
        return F.linear(input, getattr(self, f"weight_{suffix}"), bias)

    def _first_state(self, input: Tensor, hx: Any, shape: tuple[int, ...]) -> State:
        if hx is None:
            return (input.new_zeros(shape),) * self._state_count
        state = tuple(hx) if self._state_count > 1 else (hx,)
        if [part.shape for part in state] != [shape] * self._state_count:
            sizes = " and ".join(str(list(part.shape)) for part in state)
            raise RuntimeError(f"Expected hidden size {shape}, got {sizes}")
        return state


class _Cell(_Recurrent):
    def __init__(
        self, input_size: int, hidden_size: int, bias: bool = True, **placement: Any
    ) -> None:
        super().__init__(input_size, hidden_size, bias)
        self._add_weights("", input_size, **placement)
        self.reset_parameters()

    def forward(self, input: Tensor, hx: Any = None) -> Any:
        state = self._first_state(input, hx, (*input.shape[:-1], self.hidden_size))
        state = self._step(self._project(input, "ih"), self._project(state[0], "hh"), state)
        return state if self._state_count > 1 else state[0]


class RNNBase(_Recurrent):
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        proj_size: int = 0,
        **placement: Any,
    ) -> None:
        if proj_size:
            _interpreter.reject("a recurrent layer with `proj_size`")
        super().__init__(input_size, hidden_size, bias)
        self.num_layers, self.batch_first, self.dropout = num_layers, batch_first, dropout
        self.bidirectional = bidirectional
        self._directions = ("", "_reverse") if bidirectional else ("",)
        for layer in range(num_layers):
            inputs = hidden_size * len(self._directions) if layer else input_size
            for direction in self._directions:
                self._add_weights(f"_l{layer}{direction}", inputs, **placement)
        self.reset_parameters()

    def flatten_parameters(self) -> None:
        """Only cuDNN needs the weights in one block."""

    def _sweep(self, input: Tensor, state: State, suffix: str) -> tuple[Tensor, State]:
        order = -1 if suffix.endswith("reverse") else 1
        outputs = []
        for step in self._project(input, f"ih{suffix}").unbind()[::order]:
            state = self._step(step, self._project(state[0], f"hh{suffix}"), state)
            outputs.append(state[0])
        return torch.stack(outputs[::order]), state

    def forward(self, input: Tensor, hx: Any = None) -> tuple[Tensor, Any]:
        if input.ndim not in (2, 3):
            raise ValueError(f"Expected input to be 2D or 3D, got {input.ndim}D instead")
        time = int(self.batch_first and input.ndim == 3)
        values = input.transpose(0, time)
        shape = self.num_layers * len(self._directions), *values.shape[1:-1], self.hidden_size
        firsts = zip(*self._first_state(input, hx, shape))
        lasts = []
        for layer in range(self.num_layers):
            values = F.dropout(values, self.dropout, self.training and layer > 0)
            sweeps = [self._sweep(values, next(firsts), f"_l{layer}{d}") for d in self._directions]
            values = torch.cat([outputs for outputs, _ in sweeps], -1)
            lasts += [state for _, state in sweeps]
        state = tuple(map(torch.stack, zip(*lasts)))
        return values.transpose(0, time), state if self._state_count > 1 else state[0]


class _LstmStep:
    _gates, _state_count = 4, 2

    def _step(self, from_input: Tensor, from_state: Tensor, state: State) -> State:
        admit, keep, new, show = (from_input + from_state).chunk(4, -1)
        cell = keep.sigmoid() * state[1] + admit.sigmoid() * new.tanh()
        return show.sigmoid() * cell.tanh(), cell


class _GruStep:
    _gates = 3

    def _step(self, from_input: Tensor, from_state: Tensor, state: State) -> State:
        reset, keep, _ = (from_input + from_state).sigmoid().chunk(3, -1)
        new = (from_input.chunk(3, -1)[2] + reset * from_state.chunk(3, -1)[2]).tanh()
        return (new + keep * (state[0] - new),)


class LSTM(_LstmStep, RNNBase):
    pass


class LSTMCell(_LstmStep, _Cell):
    pass


class GRU(_GruStep, RNNBase):
    pass


class GRUCell(_GruStep, _Cell):
    pass
