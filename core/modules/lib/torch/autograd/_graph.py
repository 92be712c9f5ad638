"""The graph of operations. Native code reports to `record`, `check_writable` and `record_write`.

A tensor points to the edge that its gradient flows into, and a node to the edges of its inputs.
Nothing points forwards, so dropping a result frees its graph at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import _C, Tensor

Gradients = Sequence  # Of tensors, with None for those that are zero or not wanted.

Tensor._edge = None
# For a view, what its base's edge was when its own was made.
Tensor._base_edge = None
Tensor._leaf_hooks = None
# A custom Function's result that shares memory with an input, unknown to the input's history.
Tensor._aliases_input = False


class Edge:
    """One output of a node, or a leaf tensor if `node` is None."""

    retainer: Tensor | None = None  # The tensor whose `grad` is to receive the gradient.

    def __init__(self, node: Node | None, index: int, tensor: Tensor) -> None:
        self.node, self.index = node, index
        self.shape, self.dtype, self.device = tensor.shape, tensor.dtype, tensor.device
        self.hooks: list[Callable] = []
        self.key = (id(node), index) if node else id(tensor)


class Node:
    """A step backwards. Each is numbered after all those that its inputs came from."""

    count = 0
    outputs = 1

    def __init__(self, title: str, edges: list[Edge | None]) -> None:
        self.title, self.edges = title, edges
        self.number = Node.count = Node.count + 1

    def name(self) -> str:
        return self.title

    def __repr__(self) -> str:
        return f"<{self.title} object at {id(self):#x}>"

    @property
    def next_functions(self) -> tuple[tuple[Node | None, int], ...]:
        return tuple(
            (None, 0) if edge is None else (edge.node or AccumulateGrad(edge.retainer), edge.index)
            for edge in self.edges
        )

    def apply(self, gradients: Gradients, wanted: list[bool]) -> Gradients:
        """Turn the gradients of the outputs into those of the inputs."""
        raise NotImplementedError

    def release(self) -> None:
        """Drop the saved tensors."""


class AccumulateGrad(Node):
    """How a leaf appears in `next_functions`."""

    def __init__(self, variable: Tensor) -> None:
        super().__init__("AccumulateGrad", [])
        self.variable = variable


class Saved:
    """A tensor kept for the backward pass, which must not change meanwhile."""

    def __init__(self, tensor: Tensor, output_index: int | None = None) -> None:
        # An output is kept without its history, which would form a cycle with its node.
        self.tensor = tensor if output_index is None else tensor.detach()
        self.output_index, self.version = output_index, tensor._version

    def restore(self, node: Node) -> Tensor:
        if self.tensor is None:
            raise RuntimeError(
                "Trying to backward through the graph a second time, after its saved tensors were "
                "freed. Specify retain_graph=True in the first call of .backward() or "
                "autograd.grad()."
            )
        if self.tensor._version != self.version:
            raise RuntimeError(
                "one of the variables needed for gradient computation has been modified by an "
                f"inplace operation: [{self.tensor.type()} {list(self.tensor.shape)}], which "
                f"{node.title} saved, is at version {self.tensor._version}; expected version "
                f"{self.version} instead."
            )
        if self.output_index is None or not torch.is_grad_enabled():
            return self.tensor
        return attach(self.tensor.detach(), node, self.output_index)


class Geometry:
    """Where a tensor lies in its storage."""

    def __init__(self, tensor: Tensor) -> None:
        self.shape, self.strides, self.offset = (
            tensor.shape,
            tensor.stride(),
            tensor.storage_offset(),
        )

    def end(self) -> int:
        reach = sum((size - 1) * stride for size, stride in zip(self.shape, self.strides))
        return self.offset + (0 if 0 in self.shape else reach + 1)

    def view_of(self, elements: Tensor) -> Tensor:
        return elements.as_strided(self.shape, self.strides, self.offset)


class FormulaNode(Node):
    """Applies formulas from `_derivatives`, and keeps just what their parameters name."""

    def __init__(self, derivative: str, inputs: tuple, result: Tensor) -> None:
        rule = torch.autograd._derivatives.rule_for(derivative, inputs)
        edges = [edge_of(input) for input in inputs]
        super().__init__(rule.title_for(inputs), edges)
        self.formulas = [
            rule.formula(name) if edge else None for name, edge in zip(rule.inputs, edges)
        ]
        self.kept: list[Saved] = []
        self.values: dict[str, Any] = {}
        for formula in filter(None, self.formulas):
            for name in formula.needs:
                if name not in self.values:
                    self.values[name] = self._capture(name, rule.inputs, inputs, result)

    def _capture(self, name: str, names: list[str], inputs: tuple, result: Tensor) -> Any:
        if name in names:
            return self._keep(inputs[names.index(name)])
        if name == "result":
            return self._keep(result, 0)
        if name == "shapes":
            return [getattr(input, "shape", None) for input in inputs]
        return Geometry({"source": inputs[0], "target": result}[name])

    def _keep(self, value: Any, output_index: int | None = None) -> Any:
        if isinstance(value, (tuple, list)):
            items = [self._keep(item) for item in value]
            return items if isinstance(value, list) else tuple(items)
        if not torch.is_tensor(value):
            return value
        self.kept.append(Saved(value, output_index))
        return self.kept[-1]

    def _restore(self, value: Any) -> Any:
        if isinstance(value, (tuple, list)):
            return type(value)([self._restore(item) for item in value])
        return value.restore(self) if isinstance(value, Saved) else value

    def apply(self, gradients: Gradients, wanted: list[bool]) -> Gradients:
        return [
            formula.function(
                gradients[0], *[self._restore(self.values[name]) for name in formula.needs]
            )
            if is_wanted
            else None
            for formula, is_wanted in zip(self.formulas, wanted)
        ]

    def release(self) -> None:
        for saved in self.kept:
            saved.tensor = None


class CopySlices(Node):
    """The history of a tensor after `inner` changed a view of it. The view is `inner`'s input 0."""

    def __init__(self, view: Tensor, inner: Node) -> None:
        super().__init__("CopySlices", [edge_of(view._base), *inner.edges[1:]])
        self.base, self.view, self.inner = Geometry(view._base), Geometry(view), inner

    def apply(self, gradients: Gradients, wanted: list[bool]) -> Gradients:
        elements = gradients[0].new_zeros(max(self.base.end(), self.view.end()))
        self.base.view_of(elements).copy_(gradients[0])
        old, *others = self.inner.apply([self.view.view_of(elements).clone()], wanted)
        self.view.view_of(elements).copy_(0 if old is None else old)
        return [self.base.view_of(elements), *others]

    def release(self) -> None:
        self.inner.release()


class HookHandle:
    def __init__(self, hooks: list[Callable], hook: Callable) -> None:
        self.hooks, self.hook = hooks, hook
        hooks.append(hook)

    def remove(self) -> None:
        if self.hook in self.hooks:
            self.hooks.remove(self.hook)


def attach(tensor: Tensor, node: Node, index: int = 0) -> Tensor:
    """Make `tensor` an output of `node`."""
    previous = tensor._edge
    tensor._edge = Edge(node, index, tensor)
    if previous is not None:
        tensor._edge.retainer, previous.retainer = previous.retainer, None
    if tensor._base is not None:
        tensor._base_edge = tensor._base._edge
    _C.set_requires_grad(tensor, True)
    return tensor


def node_of(tensor: Tensor) -> Node | None:
    """The `grad_fn` of a tensor that requires gradients."""
    base = tensor._base
    if base is not None and (tensor._edge is None or tensor._base_edge is not base._edge):
        # The base has changed since this view was made.
        attach(tensor, FormulaNode("as_strided", (base,), tensor))
    return tensor._edge and tensor._edge.node


def edge_of(value: object) -> Edge | None:
    if not torch.is_tensor(value) or not value.requires_grad:
        return None
    if node_of(value) is not None:
        return value._edge
    leaf = Edge(None, 0, value)
    leaf.retainer, leaf.hooks = value, hooks_of(value)
    return leaf


def hooks_of(tensor: Tensor) -> list[Callable]:
    if node_of(tensor) is not None:
        return tensor._edge.hooks
    if tensor._leaf_hooks is None:
        tensor._leaf_hooks = []
    return tensor._leaf_hooks


def record(derivative: str, result: Tensor, inputs: tuple) -> None:
    attach(result, FormulaNode(derivative, inputs, result))


def check_writable(tensor: Tensor) -> None:
    if _C.is_untracked_view(tensor):
        raise RuntimeError(
            "A view was created in no_grad mode and is being modified inplace with grad mode "
            "enabled. Do both inside the no_grad block, or both outside."
        )
    owner = tensor if tensor._base is None else tensor._base
    if owner._aliases_input:
        raise RuntimeError(
            "An output of a custom Function is a view of its input and is being modified inplace. "
            "Clone the output first."
        )
    if owner.requires_grad and owner._edge is None:
        subject = "a leaf Variable" if owner is tensor else "a view of a leaf Variable"
        raise RuntimeError(f"{subject} that requires grad is being used in an in-place operation.")


def rebase(tensor: Tensor, node: Node) -> None:
    """Record that `node`, whose first input was `tensor`, has changed it in place."""
    if tensor._base is None:
        attach(tensor, node)
    else:
        attach(tensor._base, CopySlices(tensor, node))


def record_write(derivative: str, inputs: tuple) -> None:
    rebase(inputs[0], FormulaNode(derivative, inputs, inputs[0]))


def name_after(tensor: Tensor, source: Tensor) -> None:
    """An in-place operation is a copy from its plain form, but goes by that form's name."""
    if tensor._base is None and tensor._edge is not None and source._edge is not None:
        tensor._edge.node.title = source._edge.node.title
