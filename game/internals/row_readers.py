"""Turning a cursor's rows into what a query set would give, with the planning done once.

Instances are made without `Model.__init__`, so `pre_init` and `post_init` are not sent.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS
from django.db.models import query
from django.db.models.base import ModelState

Reader: TypeAlias = Callable[[Sequence[Any]], Any]


def row_reader(queryset: Any, compiler: Any) -> Reader:
    """The compiler must have made its SQL, and the rows must have passed its converters."""
    width = compiler.col_count  # any later column is there only to sort by
    match queryset._iterable_class:
        case query.ModelIterable:
            return _instance_reader(compiler.klass_info, compiler, compiler.annotation_col_map)
        case query.ValuesListIterable:
            return lambda row: tuple(row[:width])
        case query.FlatValuesListIterable:
            return itemgetter(0)
    raise TypeError("a prepared query gives instances, or the rows of a plain values_list()")


def _instance_reader(plan: dict[str, Any], compiler: Any, annotations: dict[str, int]) -> Reader:
    """`plan` is the compiler's description of one model's columns and of its `select_related`."""
    model, positions = plan["model"], plan["select_fields"]
    columns = {compiler.select[at][0].target.attname: at for at in positions} | annotations
    names, key_at = tuple(columns), columns[model._meta.pk_fields[0].attname]
    pick = itemgetter(*columns.values(), 0)  # with two items or more, it always gives a tuple
    related = [
        (_instance_reader(each, compiler, {}), each["local_setter"], each["remote_setter"])
        for each in plan.get("related_klass_infos", ())
    ]

    def read(row: Sequence[Any]) -> Any:
        if row[key_at] is None:  # an outer join found nothing
            return None
        instance, state = object.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        instance.__dict__.update(zip(names, pick(row), strict=False), _state=state)
        for read_other, set_other, set_back in related:
            other = read_other(row)
            set_other(instance, other)
            if other is not None:
                set_back(other, instance)
        return instance

    return read
