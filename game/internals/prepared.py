"""Queries whose SQL is built once, since building a small query costs more than running it."""

from collections.abc import Callable, Collection
from datetime import date, datetime
from functools import cache, wraps
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeVar

from django.db import connections, models

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_FIELDS: dict[type, Any] = {  # a subclass comes before its base
    bool: models.BooleanField(),
    int: models.BigIntegerField(),
    str: models.TextField(),
    datetime: models.DateTimeField(),
    date: models.DateField(),
}


def prepared(
    build: Callable[Arguments, models.QuerySet[Any, Row]],
) -> Callable[Arguments, list[Row]]:
    """Turns a function that builds a query set into one that returns its rows.

    The function runs once, on stand-ins for its arguments, so it may only pass them to lookups.
    Testing, comparing or printing one raises `TypeError`. Each argument is positional, and is a
    bool, an int, a str, a date or a datetime, or for `__in` a collection of the first three.
    """

    @cache
    def compiled(vendor: str, shapes: tuple[_Shape, ...]) -> tuple[Any, Any, str, Any]:
        stand_ins: Any = [_StandIn(index, shape) for index, shape in enumerate(shapes)]
        queryset = build(*stand_ins)  # type: ignore[call-arg]
        compiler: Any = queryset.query.get_compiler("default")
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        return queryset, compiler, sql, parameters

    @wraps(build)
    def run(*arguments: Any, **keywords: Any) -> list[Row]:
        if keywords:
            raise TypeError("a prepared query takes only positional arguments")
        connection = connections["default"]
        shapes = tuple(map(_shape_of, arguments))
        queryset, compiler, sql, parameters = compiled(connection.vendor, shapes)
        values: list[Any] = []
        for parameter in parameters:
            is_placeholder = isinstance(parameter, _Placeholder)
            values += parameter.values(arguments, connection) if is_placeholder else [parameter]
        compiler = _copy(compiler, connection=connection, as_sql=lambda: (sql, values))
        query = _copy(queryset.query, get_compiler=lambda *_, **__: compiler)
        return list(_copy(queryset, _query=query))

    return run


def _copy(original: Any, **changes: Any) -> Any:
    """A shallow copy. Django's own copy of a query is deep, and `copy` would run a query set."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__ | changes
    return twin


class _Shape(NamedTuple):
    kind: type
    size: int  # 0 for a single value; a collection is padded with nulls to a power of two


def _shape_of(argument: Any) -> _Shape:
    for kind in _FIELDS:
        if isinstance(argument, kind):
            return _Shape(kind, 0)
    if isinstance(argument, Collection):
        kind = type(next(iter(argument), 0))
        if kind in (bool, int, str):
            return _Shape(kind, 1 << max(len(argument) - 1, 0).bit_length())
    raise TypeError(f"a prepared query cannot take {argument!r}")


class _StandIn:
    """What the decorated function gets for an argument. Django resolves it to a placeholder."""

    def __init__(self, index: int, shape: _Shape) -> None:
        self._placeholder = _Placeholder(index, shape)

    def resolve_expression(self, *_: Any, **__: Any) -> "_Placeholder":
        return self._placeholder

    def _refuse(self, *_: Any) -> NoReturn:
        raise TypeError("a prepared query is built once, so it cannot look at its arguments")

    # Every object has these. Any other operation fails anyway, for lack of its method.
    __bool__ = __eq__ = __ne__ = __hash__ = __repr__ = __str__ = __format__ = _refuse


class _Placeholder(models.Expression):
    def __init__(self, index: int, shape: _Shape) -> None:
        super().__init__(_FIELDS[shape.kind])
        self.index, self.size = index, shape.size

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return f"({', '.join(['%s'] * self.size)})" if self.size else "%s", [self]

    def values(self, arguments: tuple[Any, ...], connection: Any) -> list[Any]:
        value = arguments[self.index]
        if self.size:
            return [*value, *[None] * (self.size - len(value))]
        return [self.output_field.get_db_prep_value(value, connection)]
