"""The base class of layers and models."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any, Self

_REGISTRIES = ("_parameters", "_buffers", "_modules")


def _join(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


class HookHandle:
    def __init__(
        self, hooks: dict[HookHandle, Callable[..., Any]], hook: Callable[..., Any]
    ) -> None:
        self._hooks = hooks
        hooks[self] = hook

    def remove(self) -> None:
        self._hooks.pop(self, None)


class IncompatibleKeys(tuple):
    missing_keys = property(lambda self: self[0])
    unexpected_keys = property(lambda self: self[1])

    def __repr__(self) -> str:
        if not any(self):
            return "<All keys matched successfully>"
        return f"_IncompatibleKeys(missing_keys={self[0]}, unexpected_keys={self[1]})"


class Module:
    def __init__(self) -> None:
        self.__dict__.update(
            training=True,
            _parameters={},
            _buffers={},
            _modules={},
            _non_persistent_buffers_set=set(),
            _forward_pre_hooks={},
            _forward_hooks={},
        )

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f'{type(self).__name__} is missing the "forward" function')

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        for hook in list(self._forward_pre_hooks.values()):
            if (changed := hook(self, args)) is not None:
                args = changed if isinstance(changed, tuple) else (changed,)
        output = self.forward(*args, **kwargs)
        for hook in list(self._forward_hooks.values()):
            if (changed := hook(self, args, output)) is not None:
                output = changed
        return output

    def register_forward_pre_hook(self, hook: Callable[..., Any]) -> HookHandle:
        return HookHandle(self._forward_pre_hooks, hook)

    def register_forward_hook(self, hook: Callable[..., Any]) -> HookHandle:
        return HookHandle(self._forward_hooks, hook)

    def compile(self, **options: Any) -> None:
        """Like `torch.compile`, it leaves the module to run eagerly."""

    # Members

    def _registry_of(self, name: str) -> str | None:
        for registry in _REGISTRIES:
            if name in self.__dict__.get(registry, ()):
                return registry
        return None

    def _register(self, registry: str, name: str, value: Any, kind: type) -> None:
        if registry not in self.__dict__:
            raise AttributeError(f"cannot assign '{name}' before the Module.__init__() call")
        if value is not None and not isinstance(value, kind):
            raise TypeError(
                f"cannot assign a {type(value).__name__} to '{name}' "
                f"({kind.__name__} or None expected)"
            )
        if not name or "." in name:
            raise KeyError(f"the name of a member cannot be empty or contain a dot: {name!r}")
        if (previous := self._registry_of(name)) not in (None, registry):
            del self.__dict__[previous][name]
        self.__dict__.pop(name, None)
        self.__dict__[registry][name] = value

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        self._register("_parameters", name, param, Parameter)

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        self._register("_buffers", name, tensor, Tensor)
        self._non_persistent_buffers_set.discard(name)
        if not persistent:
            self._non_persistent_buffers_set.add(name)

    def add_module(self, name: str, module: Module | None) -> None:
        self._register("_modules", name, module, Module)

    register_module = add_module

    def __getattr__(self, name: str) -> Any:
        if registry := self._registry_of(name):
            return self.__dict__[registry][name]
        if "_modules" not in self.__dict__:
            raise AttributeError(f"'{name}' is missing: call super().__init__() in __init__ first")
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    def __setattr__(self, name: str, value: Any) -> None:
        registry = self._registry_of(name)
        if isinstance(value, Parameter) or registry == "_parameters":
            self.register_parameter(name, value)
        elif isinstance(value, Module) or registry == "_modules":
            self.add_module(name, value)
        elif registry == "_buffers":
            self._register(registry, name, value, Tensor)
        else:
            object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        if registry := self._registry_of(name):
            del self.__dict__[registry][name]
        else:
            object.__delattr__(self, name)

    # Walking the tree

    def named_children(self) -> Iterator[tuple[str, Module]]:
        return _first_mentions(self._modules.items())

    def children(self) -> Iterator[Module]:
        return (child for _, child in self.named_children())

    def _walk(self, prefix: str) -> Iterator[tuple[str, Module]]:
        yield prefix, self
        for name, child in self._modules.items():
            if child is not None:
                yield from child._walk(_join(prefix, name))

    def named_modules(
        self, *, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Module]]:
        return _first_mentions(self._walk(prefix)) if remove_duplicate else self._walk(prefix)

    def modules(self) -> Iterator[Module]:
        return (module for _, module in self.named_modules())

    def _tensors(
        self, registry: str, prefix: str, recurse: bool, remove_duplicate: bool
    ) -> Iterator[tuple[str, Tensor]]:
        members = (
            (_join(path, name), tensor)
            for path, module in (self._walk(prefix) if recurse else [(prefix, self)])
            for name, tensor in module.__dict__[registry].items()
            if tensor is not None
        )
        return _first_mentions(members) if remove_duplicate else members

    def named_parameters(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Parameter]]:
        return self._tensors("_parameters", prefix, recurse, remove_duplicate)

    def parameters(self, recurse: bool = True) -> Iterator[Parameter]:
        return (parameter for _, parameter in self.named_parameters(recurse=recurse))

    def named_buffers(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        return self._tensors("_buffers", prefix, recurse, remove_duplicate)

    def buffers(self, recurse: bool = True) -> Iterator[Tensor]:
        return (buffer for _, buffer in self.named_buffers(recurse=recurse))

    def get_submodule(self, target: str) -> Module:
        member = self
        for name in target.split(".") if target else ():
            member = getattr(member, name)
        return member

    get_parameter = get_buffer = get_submodule

    def apply(self, fn: Callable[[Module], None]) -> Self:
        for child in self.children():
            child.apply(fn)
        fn(self)
        return self

    # Modes

    def train(self, mode: bool = True) -> Self:
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self) -> Self:
        return self.train(False)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        for parameter in self.parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        clear_gradients(self.parameters(), set_to_none)

    # Conversions

    def _apply(self, convert: Callable[[Tensor], Tensor]) -> Self:
        for parameter in self.parameters():
            parameter.data = convert(parameter.data)
            if parameter.grad is not None:
                parameter.grad = convert(parameter.grad.detach())
        for module in self.modules():
            for name, buffer in list(module._buffers.items()):
                module._buffers[name] = None if buffer is None else convert(buffer)
        return self

    def to(self, *args: Any, memory_format: Any = None, **kwargs: Any) -> Self:
        def convert(tensor: Tensor) -> Tensor:
            layout = memory_format if tensor.ndim == 4 else None
            converted = tensor.to(*args, memory_format=layout, **kwargs)
            if not tensor.dtype.is_floating_point:
                return tensor.to(converted.device)
            if not converted.dtype.is_floating_point:
                raise TypeError(f"Module.to() takes floating-point dtypes, not {converted.dtype}")
            return converted

        return self._apply(convert)

    def type(self, dst_type: torch.dtype) -> Self:
        return self._apply(lambda tensor: tensor.type(dst_type))

    def cuda(self, device: int | torch.device | None = None) -> Self:
        return self._apply(lambda tensor: tensor.cuda(device))

    def cpu(self) -> Self:
        return self.to("cpu")

    def half(self) -> Self:
        return self.to(torch.float16)

    def bfloat16(self) -> Self:
        return self.to(torch.bfloat16)

    def float(self) -> Self:
        return self.to(torch.float32)

    def double(self) -> Self:
        return self.to(torch.float64)

    # State

    def state_dict(self, *, prefix: str = "", keep_vars: bool = False) -> dict[str, Tensor]:
        from collections import OrderedDict

        return OrderedDict(
            (_join(path, name), tensor if keep_vars else tensor.detach())
            for path, module in self._walk(prefix.removesuffix("."))
            for name, tensor in (module._parameters | module._buffers).items()
            if tensor is not None and name not in module._non_persistent_buffers_set
        )

    def load_state_dict(
        self, state_dict: Mapping[str, Tensor], strict: bool = True
    ) -> IncompatibleKeys:
        own = self.state_dict()
        missing = [key for key in own if key not in state_dict]
        unexpected = [key for key in state_dict if key not in own]
        shared = [key for key in own if key in state_dict]
        faults = [
            f"size mismatch for {key}: got {state_dict[key].shape}, expected {own[key].shape}"
            for key in shared
            if state_dict[key].shape != own[key].shape
        ]
        for label, keys in (("Missing", missing), ("Unexpected", unexpected)):
            if strict and keys:
                faults.append(f"{label} key(s) in state_dict: {', '.join(keys)}")
        if faults:
            raise RuntimeError(f"cannot load {type(self).__name__}: {'; '.join(faults)}")
        for key in shared:
            own[key].copy_(state_dict[key].detach())
        return IncompatibleKeys((missing, unexpected))

    # Printing

    def extra_repr(self) -> str:
        return ""

    def _child_lines(self) -> list[str]:
        return [f"({name}): {child!r}" for name, child in self._modules.items()]

    def __repr__(self) -> str:
        name, extra, children = type(self).__name__, self.extra_repr(), self._child_lines()
        if not children and "\n" not in extra:
            return f"{name}({extra})"
        body = "\n".join([extra, *children] if extra else children).replace("\n", "\n  ")
        return f"{name}(\n  {body}\n)"


def _first_mentions(members: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    seen = set()
    for name, member in members:
        if member is not None and id(member) not in seen:
            seen.add(id(member))
            yield name, member


def clear_gradients(parameters: Iterator[Tensor], set_to_none: bool) -> None:
    for parameter in parameters:
        if parameter.grad is not None:
            parameter.grad = None if set_to_none else parameter.grad.detach().zero_()
