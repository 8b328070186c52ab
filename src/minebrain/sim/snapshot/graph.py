"""Objects that refer to each other, as JSON. No attribute is listed anywhere, so none can be forgotten.

Unlike a pickle, it can name only the classes and functions of its `Vocabulary`, and reading it calls none of those
functions. A value is a JSON scalar, or a list that begins with its kind. Whatever can change is a row of `Graph.nodes`,
and is referred to by its number.
"""

import base64
import dis
import random
import struct
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property, partial
from itertools import count
from types import FunctionType, MethodType
from typing import Any

from pydantic import BaseModel

from minebrain.journal.stored import DamagedData, Stored

_SCALARS = (type(None), bool, int, float, str)
_CONTAINERS: dict[str, type] = {kind.__name__: kind for kind in (list, set, dict, deque, Counter)}
_DICE = struct.Struct("<625I")
_STORE_ATTR = dis.opmap["STORE_ATTR"]


class Unstorable(TypeError):
    """Something that the vocabulary has no word for, such as a lambda."""


class Graph(Stored):
    root: Any
    nodes: list[list[Any]]
    attributes: dict[str, list[str]]  # that each class had when it was written


@dataclass(frozen=True, slots=True)
class Vocabulary:
    classes: Mapping[str, type]
    functions: Mapping[str, FunctionType]  # methods too
    given: Mapping[str, object]  # not stored, since the reader has its own
    is_cached: Callable[[object], bool]  # such values are left out of dicts


def dump(root: object, vocabulary: Vocabulary) -> Graph:
    """Cached properties are left out, and attributes that a class names in `CACHES` are stored empty, or as None."""
    return _GraphWriter(vocabulary).write(root)


def load(graph: Graph, vocabulary: Vocabulary) -> Any:
    """Raises DamagedData, also if one of the classes has gained or lost an attribute since."""
    try:
        return _GraphReader(vocabulary, graph).read()
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, struct.error) as error:
        raise DamagedData(f"the snapshot does not fit this simulator: {error!r}") from None


class _GraphWriter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._is_cached = vocabulary.is_cached
        self._classes = {kind: name for name, kind in vocabulary.classes.items()}
        self._functions = {function: name for name, function in vocabulary.functions.items()}
        self._given = {id(value): name for name, value in vocabulary.given.items()}
        self._numbers: dict[int, int] = {}
        self._found: list[object] = []
        self._used: dict[str, type] = {}

    def write(self, root: object) -> Graph:
        written = self._value(root)
        nodes = [self._node(each) for each in self._found]  # which grows meanwhile
        return Graph(root=written, nodes=nodes, attributes={name: _assigned(kind) for name, kind in self._used.items()})

    def _value(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in _SCALARS:
            return value
        if id(value) in self._given:
            return ["given", self._given[id(value)]]
        if kind in (tuple, frozenset):
            return [kind.__name__, *self._items(value)]
        if kind is partial:
            return ["partial", *map(self._value, (value.func, value.args, tuple(value.keywords.items())))]
        if kind is MethodType:
            return ["method", self._value(value.__func__), self._value(value.__self__)]
        if kind is FunctionType and value in self._functions:
            return ["function", self._functions[value]]
        if kind in self._classes and (names := _fields(kind)) is not None:
            return ["record", self._name(kind), *(self._value(getattr(value, name)) for name in names)]
        if not (kind in self._classes or kind in _CONTAINERS.values() or kind in (random.Random, count)):
            raise Unstorable(f"A snapshot cannot hold {value!r:.200}")
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._found)
            self._found.append(value)
        return ["node", self._numbers[id(value)]]

    def _node(self, value: Any) -> list[Any]:
        """Its kind, its items and its attributes."""
        kind = type(value)
        if kind is random.Random:
            _, words, gauss = value.getstate()
            return ["Random", [base64.b64encode(_DICE.pack(*words)).decode(), gauss], {}]
        if kind is count:
            return ["count", [int(repr(value)[len("count(") : -1])], {}]
        if kind is deque:
            return ["deque", [value.maxlen, *self._items(value)], {}]
        if kind not in self._classes:
            return [kind.__name__, self._items(value), {}]
        attributes = {
            name: self._value(_emptied(part) if name in getattr(kind, "CACHES", ()) else part)
            for name, part in _attributes(value)
            if not isinstance(getattr(kind, name, None), cached_property)
        }
        return [self._name(kind), self._items(value) if isinstance(value, dict) else [], attributes]

    def _items(self, items: Iterable[Any]) -> list[Any]:
        if isinstance(items, dict):
            return [[self._value(key), self._value(part)] for key, part in items.items() if not self._is_cached(part)]
        written = [self._value(item) for item in items]
        return sorted(written, key=repr) if isinstance(items, set | frozenset) else written

    def _name(self, kind: type) -> str:
        self._used[name := self._classes[kind]] = kind
        return name


class _GraphReader:
    def __init__(self, vocabulary: Vocabulary, graph: Graph) -> None:
        self._vocabulary, self._graph = vocabulary, graph
        self._nodes: list[Any] = []

    def read(self) -> Any:
        self._nodes = [self._blank(kind, items) for kind, items, _ in self._graph.nodes]
        for node, (_, items, attributes) in zip(self._nodes, self._graph.nodes, strict=True):
            if isinstance(node, dict):
                dict.update(node, ((self._value(key), self._value(part)) for key, part in items))
            elif isinstance(node, set):
                node.update(map(self._value, items))
            elif isinstance(node, list | deque):
                node.extend(map(self._value, items[isinstance(node, deque) :]))
            for name, part in attributes.items():
                if name.startswith("__"):
                    raise ValueError(name)
                setattr(node, name, self._value(part))
        return self._value(self._graph.root)

    def _blank(self, kind: str, items: list[Any]) -> Any:
        if kind == "Random":
            dice = random.Random(0)
            dice.setstate((dice.VERSION, _DICE.unpack(base64.b64decode(items[0])), items[1]))
            return dice
        if kind == "count":
            return count(int(items[0]))
        if kind == "deque":
            return deque(maxlen=items[0])
        if kind in _CONTAINERS:
            return _CONTAINERS[kind]()
        made = self._class(kind)
        return dict.__new__(made) if issubclass(made, dict) else object.__new__(made)

    def _value(self, written: Any) -> Any:
        if type(written) in _SCALARS:
            return written
        match written:
            case ["node", int(number)]:
                return self._nodes[number]
            case ["record", str(name), *parts] if (names := _fields(kind := self._class(name))) is not None:
                return kind(**dict(zip(names, map(self._value, parts), strict=True)))
            case ["tuple", *items]:
                return tuple(map(self._value, items))
            case ["frozenset", *items]:
                return frozenset(map(self._value, items))
            case ["given", str(name)]:
                return self._vocabulary.given[name]
            case ["function", str(name)]:
                return self._vocabulary.functions[name]
            case ["method", function, owner]:
                return MethodType(self._value(function), self._value(owner))
            case ["partial", function, arguments, keywords]:
                return partial(self._value(function), *self._value(arguments), **dict(self._value(keywords)))
        raise ValueError("a value of no known kind")

    def _class(self, name: str) -> Any:
        if _assigned(kind := self._vocabulary.classes[name]) != self._graph.attributes[name]:
            raise ValueError(f"{name} has other attributes")
        return kind


@cache
def _fields(kind: Any) -> tuple[str, ...] | None:
    """Of a class whose objects never change, and are made by calling it."""
    if issubclass(kind, tuple):
        return tuple(kind._fields)
    if issubclass(kind, BaseModel):
        return tuple(kind.model_fields)
    is_frozen = hasattr(kind, "__dataclass_params__") and kind.__dataclass_params__.frozen
    return tuple(field.name for field in fields(kind)) if is_frozen else None


def _emptied(cached: object) -> object:
    return type(cached)() if type(cached) in _CONTAINERS.values() else None


def _attributes(value: Any) -> Iterator[tuple[str, Any]]:
    yield from getattr(value, "__dict__", {}).items()
    for base in type(value).__mro__:
        yield from ((name, getattr(value, name)) for name in vars(base).get("__slots__", ()))


@cache
def _assigned(kind: Any) -> list[str]:
    """The names of its fields, or else of all the attributes that its methods assign."""
    if (names := _fields(kind)) is not None:
        return list(names)
    if is_dataclass(kind):
        return [field.name for field in fields(kind)]
    codes = [each.__code__ for base in kind.__mro__ for each in vars(base).values() if isinstance(each, FunctionType)]
    steps = ((code, *step) for code in codes for step in zip(code.co_code[::2], code.co_code[1::2], strict=True))
    return sorted({code.co_names[argument] for code, operation, argument in steps if operation == _STORE_ATTR})
