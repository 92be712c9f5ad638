"""The backward pass."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.autograd._graph import Edge, Node


def accumulate(tensor: Tensor, gradient: Tensor) -> None:
    if tensor.grad is None:
        tensor.grad = torch.empty_like(tensor).copy_(gradient)
    elif torch.is_grad_enabled():
        tensor.grad = tensor.grad + gradient
    else:
        tensor.grad += gradient


def _reachable(edges: list[Edge]) -> list[Node]:
    """In the order in which they were made."""
    found: dict[int, Node] = {}
    pending = list(edges)
    while pending:
        edge = pending.pop()
        if edge is not None and edge.node is not None and edge.node.number not in found:
            found[edge.node.number] = edge.node
            pending += edge.node.edges
    return [found[number] for number in sorted(found)]


def _fitted(gradient: Tensor, edge: Edge, origin: str, position: int) -> Tensor:
    """Undo the broadcasting and the conversions that an input went through."""
    if gradient.shape != edge.shape:
        sizes = zip(reversed(edge.shape), reversed(gradient.shape))
        if len(edge.shape) > gradient.ndim or any(own not in (1, got) for own, got in sizes):
            raise RuntimeError(
                f"Function {origin} returned an invalid gradient at index {position} - got "
                f"{list(gradient.shape)} but expected shape compatible with {list(edge.shape)}"
            )
        gradient = gradient.sum_to_size(edge.shape)
    return gradient.to(edge.device, edge.dtype)


class _Pass:
    def __init__(self, nodes: list[Node], goals: list[Edge] | None) -> None:
        # By the key of an edge, which is the same for all the edges to one tensor.
        self.sums: dict[object, Tensor] = {}
        self.edges: dict[object, Edge] = {}
        self.captured = None if goals is None else dict.fromkeys(goal.key for goal in goals)
        self.useful: set[int] = set()
        for node in nodes:
            if any(map(self.leads_to_goal, node.edges)):
                self.useful.add(node.number)

    def leads_to_goal(self, edge: Edge | None) -> bool:
        if edge is None or self.captured is None:
            return edge is not None
        return edge.key in self.captured or (
            edge.node is not None and edge.node.number in self.useful
        )

    def send(self, edge: Edge, gradient: Tensor) -> None:
        earlier = self.sums.get(edge.key)
        self.sums[edge.key] = gradient if earlier is None else earlier + gradient
        if edge.hooks or edge.retainer is not None or earlier is None:
            self.edges[edge.key] = edge

    def settle(self, key: object) -> Tensor | None:
        """Take an edge's finished sum, and show it to all who asked for it."""
        gradient = self.sums.pop(key, None)
        if gradient is None:
            return None
        edge = self.edges.pop(key)
        for hook in list(edge.hooks):
            replacement = hook(gradient)
            gradient = gradient if replacement is None else replacement
        if self.captured is not None and key in self.captured:
            self.captured[key] = gradient
        elif edge.retainer is not None and (self.captured is None or edge.node is not None):
            accumulate(edge.retainer, gradient)
        return gradient

    def step(self, node: Node, retain_graph: bool) -> None:
        gradients = [self.settle((id(node), index)) for index in range(node.outputs)]
        if node.number not in self.useful or all(gradient is None for gradient in gradients):
            return
        wanted = [self.leads_to_goal(edge) for edge in node.edges]
        for position, gradient in enumerate(node.apply(gradients, wanted)):
            if gradient is not None and wanted[position]:
                edge = node.edges[position]
                self.send(edge, _fitted(gradient, edge, node.title, position))
        if not retain_graph:
            node.release()


def propagate(
    roots: list[tuple[Edge, Tensor]], goals: list[Edge] | None, retain_graph: bool
) -> list[Tensor | None]:
    """Give the gradients of `goals`; without any, add to the `grad` of every leaf."""
    nodes = _reachable([edge for edge, _ in roots])
    state = _Pass(nodes, goals)
    for edge, gradient in roots:
        state.send(edge, gradient.to(edge.device, edge.dtype))
    for node in reversed(nodes):
        state.step(node, retain_graph)
    for leaf in list(state.sums):
        state.settle(leaf)
    return [state.captured[goal.key] for goal in goals or ()]
