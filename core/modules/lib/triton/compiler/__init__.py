from _interpreter import lazy_exports
from triton.compiler.compiler import CompiledKernel
from triton.compiler.errors import CompilationError

__all__ = ["CompilationError", "CompiledKernel"]

__getattr__ = lazy_exports(globals(), {"triton.compiler._ahead_of_time": "ASTSource compile"})
