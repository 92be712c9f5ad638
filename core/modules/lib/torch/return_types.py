"""The named pairs that operations such as `max` and `sort` give."""

from __future__ import annotations


class _Pair(tuple):
    _fields = ("values", "indices")

    def __getattr__(self, name: str) -> object:
        if name not in self._fields:
            raise AttributeError(
                f"'torch.return_types.{type(self).__name__}' object has no attribute '{name}'"
            )
        return self[self._fields.index(name)]

    def __repr__(self) -> str:
        fields = ",\n".join(f"{name}={value!r}" for name, value in zip(self._fields, self))
        return f"torch.return_types.{type(self).__name__}(\n{fields})"


def _pair(name: str, fields: tuple[str, str] = _Pair._fields) -> type:
    return type(name, (_Pair,), {"_fields": fields, "__module__": __name__})


aminmax = _pair("aminmax", ("min", "max"))
cummax = _pair("cummax")
cummin = _pair("cummin")
frexp = _pair("frexp", ("mantissa", "exponent"))
kthvalue = _pair("kthvalue")
max = _pair("max")
median = _pair("median")
min = _pair("min")
mode = _pair("mode")
sort = _pair("sort")
topk = _pair("topk")
