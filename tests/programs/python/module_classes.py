"""collections, dataclasses, enum, abc, typing, copy and inspect."""

from transcript import show

import abc
import collections.abc
import copy
import dataclasses
import enum
import functools
import inspect
import operator
import numbers
import types
import typing
from collections import ChainMap, Counter, OrderedDict, UserDict, defaultdict, deque, namedtuple

Point = namedtuple("Point", "x y", defaults=[0])
T = typing.TypeVar("T")


class Tile(typing.NamedTuple):
    rows: int
    columns: int = 16

    def area(self):
        return self.rows * self.columns


class Box(typing.Generic[T]):
    pass


class IntBox(Box[int]):
    pass


class Options(typing.TypedDict):
    warps: int


@typing.runtime_checkable
class HasArea(typing.Protocol):
    def area(self): ...


@dataclasses.dataclass
class Config:
    size: int
    scale: dataclasses.InitVar[int] = 1
    tags: list = dataclasses.field(default_factory=list)
    limit: typing.ClassVar[int] = 9
    secret: str = dataclasses.field(default="", repr=False, kw_only=True)

    def __post_init__(self, scale):
        self.size *= scale


@dataclasses.dataclass(frozen=True, order=True)
class Key:
    a: int
    b: str = "b"


class Colour(enum.Enum):
    RED = enum.auto()
    GREEN = enum.auto()
    CRIMSON = 1

    def other(self):
        return Colour(3 - self.value)


class Level(enum.IntEnum):
    LOW = 0
    HIGH = 5


class Mode(str, enum.Enum):
    SUM = "sum"


class Access(enum.Flag):
    READ = enum.auto()
    WRITE = enum.auto()
    RUN = enum.auto()
    EDIT = READ | WRITE


class Shape(abc.ABC):
    @property
    @abc.abstractmethod
    def sides(self): ...


class Square(Shape):
    sides = 4


def sample(a, /, b: int = 1, *rest, c: typing.Optional[str] = None, **more) -> float:
    return a


cyclic = [1]
cyclic.append(cyclic)

show(globals(), r'''
Point(1), Point(y=2, x=1)._asdict(), Point(1)._replace(y=5), Point._make([1, 2]).y, Point._fields, Tile(2), Tile(2).area()
!Point()
(d := defaultdict(list), d["a"].append(1)), (o := OrderedDict(a=1, b=2, c=3), o.move_to_end("a"), o.popitem(last=False))
Counter("abbccc"), Counter("abb").most_common(1), Counter(a=3) - Counter("ab"), Counter()["x"], ChainMap({1: 2}, {1: 3, 4: 5})[4]
(q := deque("abc", maxlen=3), q.append("d"), q.appendleft("z"), q.rotate(), q.popleft(), q[-1], len(q), "z" in q)
deque().pop()
[[isinstance(v, c) for v in ([], (), "", {}, set(), 1, len, iter([]))] for c in (collections.abc.Sequence, collections.abc.Mapping, collections.abc.Iterable, collections.abc.Iterator, collections.abc.Callable, collections.abc.Hashable, typing.Sequence, numbers.Real)]
typing.Optional[int], typing.Union[int, str, int], typing.Dict[str, typing.List[T]], typing.Literal["a"], typing.Callable[..., None], typing.Tuple[int] | None
typing.get_args(typing.Optional[int]), typing.get_origin(typing.List[int]), typing.get_type_hints(Tile), isinstance(IntBox(), Box), Options(warps=4), isinstance(Tile(1), HasArea), isinstance(1, HasArea)
Config(2, 3), Config(1) == Config(1), dataclasses.asdict(Config(1, tags=[Key(1)])), [f.name for f in dataclasses.fields(Config)]
Key(1) < Key(1, "c"), {Key(1): 2}[Key(1)], dataclasses.replace(Key(1), b="x"), dataclasses.astuple(Key(1)), Key.__match_args__
setattr(Key(1), "a", 2)
!hash(Config(1))
Config()
list(Colour), Colour.CRIMSON, str(Colour.RED), f"{Colour.RED}", Colour["GREEN"].value, Colour.RED.other(), len(Colour), Colour
Colour(7)
Level.HIGH, Level.HIGH + 1, f"{Level.HIGH:02} {Level.LOW}", Level(0) is Level.LOW, Mode("sum"), Mode.SUM == "sum", str(Mode.SUM), Mode.SUM.upper()
Access.READ | Access.RUN, Access.EDIT, Access.READ in Access.EDIT, ~Access.EDIT, Access(0), list(Access), list(enum.Enum("Side", "L R"))
Shape()
Square().sides, isinstance(Square(), Shape)
(c := copy.deepcopy(cyclic))[1] is c, copy.copy(cyclic)[1] is cyclic, copy.deepcopy({"k": (Point([1]), Key(1), Colour.RED, {2}, d, q)})
types.SimpleNamespace(a=1), isinstance(sample, types.FunctionType), dict(types.MappingProxyType({1: 2}))
inspect.signature(sample), inspect.signature(Tile(1).area), list(inspect.signature(Key).parameters), inspect.signature(functools.partial(sample, 1, c="x"))
(b := inspect.signature(sample).bind(1, c=2, z=3), b.args, b.kwargs, b.apply_defaults(), b.arguments)[1:]
inspect.signature(sample).bind()
inspect.getsource(sample), inspect.cleandoc("a\n    b\n      c\n")
(c := Counter("aab"), operator.iadd(c, Counter("a")), operator.isub(c, {"b": 1}), operator.ior(c, Counter("z")), operator.iand(c, Counter("aaz")))[0]
(chained := ChainMap({}), copy.copy(chained).update(a=1), own := UserDict(), copy.copy(own).update(a=1))
''')
print("ok")
