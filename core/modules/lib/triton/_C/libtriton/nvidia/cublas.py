"""The reference product that Triton's tutorials and tests compare their kernels with."""

from torch import Tensor


class CublasLt:
    """`b` comes transposed, with the shape [N, K]."""

    def __init__(self, workspace: Tensor) -> None:
        self.workspace = workspace

    def matmul(self, a: Tensor, b: Tensor, c: Tensor) -> None:
        c.copy_(a.float() @ b.float().T)

    def gemm(self, a: Tensor, b: Tensor, c: Tensor, d: Tensor, alpha: float, beta: float) -> None:
        d.copy_(alpha * (a.float() @ b.float().T) + beta * c.float())
