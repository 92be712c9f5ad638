from triton.compiler.compiler import CompiledKernel
from triton.compiler.errors import CompilationError

__all__ = ["CompilationError", "CompiledKernel"]
