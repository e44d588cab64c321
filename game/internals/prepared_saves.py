"""`Model.save()` with SQL that is built once for each model and set of columns."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connections, models


class PreparedSaves(models.Model):
    """A base for models that are saved often, and have a one-column key.

    Only the last step of a save changes, so overrides and signals work as usual. A value that
    is an expression, such as `F("n") + 1`, is left to Django.
    """

    class Meta:
        abstract = True

    def _do_update(self, *arguments: Any, **options: Any) -> Any:
        _, using, pk, changes, *_ = arguments
        fields, values = [field for field, _, _ in changes], [value for _, _, value in changes]
        if not changes or not _are_plain(values):
            return super()._do_update(*arguments, **options)
        connection = connections[using]
        with connection.cursor() as cursor:
            sql = _update_sql(type(self), *fields)
            cursor.execute(sql, _adapted([*fields, self._meta.pk], [*values, pk], connection))
            return cursor.rowcount > 0

    def _do_insert(self, manager: Any, using: str, fields: Any, returning: Any, raw: bool) -> Any:
        connection, key = connections[using], self._meta.pk
        values = [] if raw else [field.pre_save(self, True) for field in fields]
        can_return = connection.features.can_return_columns_from_insert
        if not (values and can_return and _are_plain(values)):
            return super()._do_insert(manager, using, fields, returning, raw)  # type: ignore[misc]
        with connection.cursor() as cursor:
            cursor.execute(_insert_sql(type(self), *fields), _adapted(fields, values, connection))
            [(new_key,)] = cursor.fetchall()
        if key not in fields:
            self.pk = new_key
        return []  # every other column holds the value that was sent


def _are_plain(values: Sequence[Any]) -> bool:
    return not any(hasattr(value, "resolve_expression") for value in values)


def _adapted(fields: Sequence[Any], values: Sequence[Any], connection: Any) -> list[Any]:
    pairs = zip(fields, values, strict=True)
    return [field.get_db_prep_save(value, connection) for field, value in pairs]


@cache
def _update_sql(model: Any, *fields: Any) -> str:
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "{model._meta.pk.column}" = %s'


@cache
def _insert_sql(model: Any, *fields: Any) -> str:
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ["%s"] * len(fields)
    return (
        f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({", ".join(places)})'
        f' RETURNING "{model._meta.pk.column}"'
    )
