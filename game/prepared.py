"""Queries whose SQL is built once, since building a small one costs more than running it."""

from collections.abc import Callable, Collection
from copy import copy
from datetime import date, datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections, models

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_FIELDS: dict[type, Any] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    date: models.DateField(),
    datetime: models.DateTimeField(),
}
_Shape = tuple[type, int]  # of one argument: its type, and how many values it is padded to


def prepared(
    build: Callable[Arguments, models.QuerySet[Any, Row]],
) -> Callable[Arguments, list[Row]]:
    """Decorates a function that only passes its arguments on to lookups. It then returns the rows.

    An argument is positional, and is a number, a text, a date or a moment, or a collection of
    numbers or texts for `__in`.
    """

    @cache
    def compiled(vendor: str, shapes: tuple[_Shape, ...]) -> tuple[Any, Any, str, Any]:
        blanks: Any = [_Blank(index, *shape) for index, shape in enumerate(shapes)]
        queryset = build(*blanks)  # type: ignore[call-arg]
        compiler: Any = queryset.query.get_compiler("default")
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        return queryset, compiler, sql, parameters

    @wraps(build)
    def run(*arguments: Any, **_: Any) -> list[Row]:
        connection = connections["default"]
        queryset, compiler, sql, parameters = compiled(
            connection.vendor, tuple(map(_shape, arguments))
        )
        values: list[Any] = []
        for parameter in parameters:
            blank = isinstance(parameter, _Blank)
            values += parameter.filled(arguments, connection) if blank else [parameter]
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, values)
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    return run


def _shape(argument: Any) -> _Shape:
    """Padding a collection to a power of two keeps the number of statements small."""
    if isinstance(argument, str) or not isinstance(argument, Collection):
        return next(kind for kind in (int, str, datetime, date) if isinstance(argument, kind)), 0
    return type(next(iter(argument), 0)), 1 << max(len(argument) - 1, 0).bit_length()


class _Blank(models.Expression):
    def __init__(self, index: int, kind: type, size: int) -> None:
        super().__init__(_FIELDS[kind])
        self.index, self.size = index, size

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return f"({', '.join(['%s'] * self.size)})" if self.size else "%s", [self]

    def filled(self, arguments: tuple[Any, ...], connection: Any) -> list[Any]:
        value = arguments[self.index]
        if self.size:
            return [*value, *[None] * (self.size - len(value))]
        return [self.output_field.get_db_prep_value(value, connection)]
