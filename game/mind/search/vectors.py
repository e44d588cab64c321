"""Whole rows of a record's arrays as single values, for compiled code.

LLVM keeps such a vector in the processor's registers, however wide those are. With plain loops it
would write a sum back to memory after each row, which makes the network several times slower.
"""

# mypy: allow-untyped-defs, allow-untyped-calls

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

# These functions describe how to compile a call, so their signatures are not those of the call.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

_INDEX = ir.IntType(32)
_WORD = ir.IntType(64)


class _Vector(types.Type):
    def __init__(self, dtype, lanes):
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"Vector({dtype}, {lanes})")


@register_model(_Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager, vector):
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.lanes))


def _row_type(field):
    return _Vector(field.dtype, field.shape[-1])


def _address(context, builder, field, array, row):
    start = context.make_array(field)(context, builder, array).data
    offset = builder.mul(row, _WORD(field.shape[-1]))
    pointer = context.get_value_type(_row_type(field)).as_pointer()
    return builder.bitcast(builder.gep(start, [offset]), pointer)


@intrinsic
def load(_, field, row):
    """A row of a record's array. Rows are counted through all its axes but the last."""

    def build(context, builder, _, arguments):
        return builder.load(_address(context, builder, field, *arguments), align=1)

    return _row_type(field)(field, types.int64), build


@intrinsic
def store(_, field, row, vector):
    def build(context, builder, _, arguments):
        builder.store(arguments[2], _address(context, builder, field, *arguments[:2]), align=1)

    return types.void(field, types.int64, _row_type(field)), build


@intrinsic
def filled(_, field, number):
    """A vector like a row of the array, with the number in every lane."""

    def build(context, builder, signature, arguments):
        blank = context.get_value_type(signature.return_type)(None)
        first = builder.insert_element(blank, arguments[1], _INDEX(0))
        return builder.shuffle_vector(first, blank, ir.VectorType(_INDEX, blank.type.count)(None))

    return _row_type(field)(field, field.dtype), build


@intrinsic
def larger(_, one, other):
    def build(_context, builder, _, arguments):
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return one(one, one), build


@intrinsic
def nonzero_lanes(_, vector, first):
    """A bit for each of the 64 lanes from the `first` that is not zero."""

    def build(_context, builder, _, arguments):
        lanes = builder.fcmp_ordered("!=", arguments[0], arguments[0].type(None))
        wide = ir.IntType(max(vector.lanes, 64))
        bits = builder.zext(builder.bitcast(lanes, ir.IntType(vector.lanes)), wide)
        return builder.trunc(builder.lshr(bits, builder.zext(arguments[1], wide)), _WORD)

    return types.int64(vector, types.int64), build


@intrinsic
def total(_, vector):
    """The sum of the lanes, whose number must be a power of two."""

    def build(_context, builder, _, arguments):
        [sums] = arguments
        while half := sums.type.count // 2:
            halves = (ir.VectorType(_INDEX, half)(list(range(at, at + half))) for at in (0, half))
            sums = builder.fadd(*(builder.shuffle_vector(sums, sums, lanes) for lanes in halves))
        return builder.extract_element(sums, _INDEX(0))

    return vector.dtype(vector), build


@intrinsic
def bit_count(_, bits):
    return types.int64(types.int64), lambda _context, builder, _, values: builder.ctpop(*values)


def compile_as_bit_count(function: Callable[[Any], Any]) -> None:
    """Has compiled code count bits with one instruction, in place of calling the function."""
    overload(function)(lambda bits: lambda bits: bit_count(bits))


@intrinsic
def lowest_bit(_, bits):
    """The place of the lowest bit that is set. There must be one."""

    def build(_context, builder, _, arguments):
        return builder.cttz(*arguments, ir.IntType(1)(1))

    return types.int64(types.int64), build


def _define(operators, instruction, **options):
    @intrinsic
    def apply(_, one, other):
        def build(_context, builder, _, arguments):
            return getattr(builder, instruction)(*arguments, **options)

        return one(one, one), build

    def implementation(one, other):
        if isinstance(one, _Vector) and one == other:
            return lambda one, other: apply(one, other)
        return None

    for each in operators:
        overload(each)(implementation)


_define((operator.add, operator.iadd), "fadd", flags=["fast"])
_define((operator.sub, operator.isub), "fsub", flags=["fast"])
_define((operator.mul,), "fmul", flags=["fast"])
_define((operator.or_, operator.ior), "or_")
