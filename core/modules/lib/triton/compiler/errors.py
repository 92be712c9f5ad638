from triton._native import register_error
from triton.errors import TritonError


@register_error
class CompilationError(TritonError):
    """A kernel breaks a rule of the language."""


@register_error
class CompileTimeAssertionFailure(CompilationError):
    """A `tl.static_assert` does not hold."""


@register_error
class UnsupportedLanguageConstruct(CompilationError):
    """A kernel uses Python that the language lacks."""
