"""Queries whose SQL is built once, since building a small query costs more than running it."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, datetime
from functools import cache, wraps
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models.sql import UpdateQuery

from game.internals.row_readers import row_reader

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
    def plan(vendor: str, shapes: tuple[_Shape, ...]) -> tuple[Any, ...]:
        queryset: Any = build(*_stand_ins(shapes))  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        statement = _Statement(*compiler.as_sql())
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        steps = [(at, step, column) for at, (chain, column) in converters.items() for step in chain]
        return statement, steps, row_reader(queryset, compiler), queryset._prefetch_related_lookups

    @wraps(build)
    def run(*arguments: Any, **keywords: Any) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        statement, steps, read, prefetched = plan(connection.vendor, _shapes(arguments, keywords))
        with connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.values(arguments, connection))
            rows = cursor.fetchall()
        if steps:
            rows = [list(row) for row in rows]
            for at, convert, column in steps:
                for row in rows:
                    row[at] = convert(row[at], column, connection)
        found = list(map(read, rows))
        if prefetched:
            models.prefetch_related_objects(found, *prefetched)
        return found

    return run


def prepared_update(
    build: Callable[Arguments, tuple[models.QuerySet[Any], dict[str, Any]]],
) -> Callable[Arguments, int]:
    """As `prepared`, for `update()`. The function returns the query set and the new values.

    Calling it makes the update, and returns how many rows matched.
    """

    @cache
    def plan(vendor: str, shapes: tuple[_Shape, ...]) -> _Statement:
        queryset, changes = build(*_stand_ins(shapes))  # type: ignore[call-arg]
        query: Any = queryset.query.chain(UpdateQuery)
        query.add_update_values(changes)
        query.clear_select_clause()
        return _Statement(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql())

    @wraps(build)
    def run(*arguments: Any, **keywords: Any) -> int:
        connection = connections[DEFAULT_DB_ALIAS]
        statement = plan(connection.vendor, _shapes(arguments, keywords))
        with transaction.mark_for_rollback_on_error(), connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.values(arguments, connection))
            return int(cursor.rowcount)

    return run


class _Statement(NamedTuple):
    sql: str
    parameters: Sequence[Any]  # constants and placeholders

    def values(self, arguments: tuple[Any, ...], connection: Any) -> list[Any]:
        values = []
        for one in self.parameters:
            values += one.values(arguments, connection) if isinstance(one, _Placeholder) else [one]
        return values


class _Shape(NamedTuple):
    kind: type
    size: int  # 0 for a single value; a collection is padded with nulls to a power of two


def _shapes(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[_Shape, ...]:
    if keywords:
        raise TypeError("a prepared query takes only positional arguments")
    return tuple(map(_shape_of, arguments))


def _shape_of(argument: Any) -> _Shape:
    for kind in _FIELDS:
        if isinstance(argument, kind):
            return _Shape(kind, 0)
    if isinstance(argument, Collection):
        kind = type(next(iter(argument), 0))
        if kind in (bool, int, str):
            return _Shape(kind, 1 << max(len(argument) - 1, 0).bit_length())
    raise TypeError(f"a prepared query cannot take {argument!r}")


def _stand_ins(shapes: tuple[_Shape, ...]) -> Any:
    return [_StandIn(index, shape) for index, shape in enumerate(shapes)]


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
