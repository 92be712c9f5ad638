"""Einstein summation, as a chain of batched matrix products."""

from __future__ import annotations

import math

from torch import Tensor
from torch._composite import sum_type, unpacked

# A label is a letter, or a negative number for a dimension under the ellipsis.
_Labels = list[str | int]


def _parse_term(term: str, hidden: int) -> _Labels:
    before, ellipsis, after = term.partition("...")
    if not all(letter.isascii() and letter.isalpha() for letter in before + after):
        raise RuntimeError(f"einsum(): the subscripts '{term}' may hold only letters and one '...'")
    return [*before, *range(-hidden if ellipsis else 0, 0), *after]


def _parse(equation: str, operands: tuple[Tensor, ...]) -> tuple[list[_Labels], _Labels]:
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    if len(terms) != len(operands):
        raise RuntimeError(
            f"einsum(): '{equation}' has {len(terms)} terms for {len(operands)} operands"
        )
    inputs = []
    for term, operand in zip(terms, operands):
        inputs.append(_parse_term(term, operand.ndim - len(term.replace("...", ""))))
        if len(inputs[-1]) != operand.ndim:
            raise RuntimeError(
                f"einsum(): the subscripts '{term}' do not fit {operand.ndim} dimensions"
            )
    mentions = [label for labels in inputs for label in labels]
    if not arrow:
        right = "..." + "".join(sorted(c for c in left if c.isalpha() and left.count(c) == 1))
    output = _parse_term(right, len({label for label in mentions if isinstance(label, int)}))
    for label in output:
        if label not in mentions or output.count(label) > 1:
            raise RuntimeError(
                f"einsum(): output subscript {label} must appear once, and in an input"
            )
    return inputs, output


class _Term:
    """A tensor with a label for each dimension."""

    def __init__(self, tensor: Tensor, labels: _Labels) -> None:
        for label in dict.fromkeys(labels):
            while labels.count(label) > 1:
                first = labels.index(label)
                second = labels.index(label, first + 1)
                if tensor.shape[first] != tensor.shape[second]:
                    raise RuntimeError(
                        f"einsum(): the sizes of the repeated subscript {label} differ"
                    )
                tensor = tensor.diagonal(0, first, second)
                labels = [
                    *labels[:first],
                    *labels[first + 1 : second],
                    *labels[second + 1 :],
                    label,
                ]
        self.tensor, self.labels = tensor, labels
        self.sizes = dict(zip(labels, tensor.shape))

    def arranged(self, labels: _Labels) -> Tensor:
        """Sums over the other labels, and puts these in order."""
        summed = [label for label in self.labels if label not in labels]
        tensor = self.tensor.permute([self.labels.index(label) for label in summed + labels])
        return tensor.sum(list(range(len(summed))), dtype=tensor.dtype) if summed else tensor

    def aligned(self, labels: _Labels) -> Tensor:
        """Like `arranged`, with a dimension of size 1 for each label that it lacks."""
        key = tuple(slice(None) if label in self.labels else None for label in labels)
        return self.arranged([label for label in labels if label in self.labels])[key]

    def as_matrices(self, groups: tuple[_Labels, ...], sizes: dict[str | int, int]) -> Tensor:
        labels = sum(groups, [])
        expanded = self.arranged(labels).expand([sizes[label] for label in labels])
        return expanded.reshape([math.prod(sizes[label] for label in group) for group in groups])


def _contract(a: _Term, b: _Term, needed: _Labels) -> _Term:
    sizes = a.sizes | b.sizes
    shared = [label for label in a.labels if label in b.labels]
    for label in shared:
        pair = a.sizes[label], b.sizes[label]
        if pair[0] != pair[1] and 1 not in pair:
            raise RuntimeError(f"einsum(): the sizes {pair} of subscript {label} do not broadcast")
        sizes[label] = pair[pair[0] == 1]
    # The product's dimensions follow the output's as far as they can, which decides its strides.
    kept = [label for label in dict.fromkeys(needed) if label in sizes]
    batch = [label for label in kept if label in shared]
    inner = [label for label in shared if label not in needed]
    if not inner:
        return _Term(a.aligned(kept) * b.aligned(kept), kept)
    rows, columns = (
        [label for label in kept if label in term.labels and label not in shared] for term in (a, b)
    )
    if rows and columns and kept.index(columns[-1]) < kept.index(rows[0]):
        a, b, rows, columns = b, a, columns, rows
    left, right = (
        a.as_matrices((batch, rows, inner), sizes),
        b.as_matrices((batch, inner, columns), sizes),
    )
    labels = batch + rows + columns
    return _Term((left @ right).reshape([sizes[label] for label in labels]), labels)


def einsum(equation: str, *operands: Tensor) -> Tensor:
    if not isinstance(equation, str):
        raise TypeError("einsum() with lists of subscripts is unsupported: pass an equation first")
    operands = unpacked(operands)
    inputs, output = _parse(equation, operands)
    first = operands[0]
    # Only the sum of a lone operand widens integers.
    is_sum = len(operands) == 1 and len(set(inputs[0])) > len(output)
    result = _Term(first.to(sum_type(first, None)) if is_sum else first, inputs[0])
    for position in range(1, len(operands)):
        needed = sum(inputs[position + 1 :], output)
        result = _contract(result, _Term(operands[position], inputs[position]), needed)
    return result.arranged(output)


def tensordot(a: Tensor, b: Tensor, dims: int | tuple[list[int], list[int]] = 2) -> Tensor:
    a_dims, b_dims = (range(-dims, 0), range(dims)) if isinstance(dims, int) else dims
    a_labels, b_labels = list(range(a.ndim)), list(range(a.ndim, a.ndim + b.ndim))
    for a_dim, b_dim in zip(a_dims, b_dims, strict=True):
        b_labels[b_dim] = a_labels[a_dim]
    kept = [label for label in a_labels + b_labels if (label in a_labels) != (label in b_labels)]
    return _contract(_Term(a, a_labels), _Term(b, b_labels), kept).tensor
