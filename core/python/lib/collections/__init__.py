"""Container types, each loaded on first use."""

import _interpreter

__getattr__ = _interpreter.lazy_exports(
    globals(),
    {
        "collections._namedtuple": "namedtuple",
        "collections._dicts": "Counter OrderedDict defaultdict",
        "collections._wrappers": "ChainMap UserDict",
        "collections._deque": "deque",
    },
)
