"""The compiled form of `wide_words`: a 128-bit integer with the bitwise operators."""

import operator
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from recreations.solvers.kernels.compiling import primitive
from recreations.solvers.kernels.wide_words import halves as halves
from recreations.solvers.kernels.wide_words import wide as wide

_I128, _I64 = ir.IntType(128), ir.IntType(64)


class WideType(types.Type):  # type: ignore[misc]
    """Numba's type for what `wide` returns."""


@register_model(WideType)
class _WideModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _I128)


WIDE = WideType("wide")


def _define(functions: tuple[Any, ...], signature: Any, emit: Any) -> None:
    for function in functions:
        infer_global(function)(type("Wide", (ConcreteTemplate,), {"cases": [signature]}))
        lower_builtin(function, *signature.args)(
            lambda context, builder, signature, arguments: emit(builder, *arguments)
        )


_BOTH, _SHIFT = WIDE(WIDE, WIDE), WIDE(WIDE, types.int64)
_define((operator.and_, operator.iand), _BOTH, ir.IRBuilder.and_)
_define((operator.or_, operator.ior), _BOTH, ir.IRBuilder.or_)
_define((operator.xor, operator.ixor), _BOTH, ir.IRBuilder.xor)
_define((operator.invert,), WIDE(WIDE), ir.IRBuilder.not_)
_define((operator.lshift, operator.ilshift), _SHIFT, lambda b, x, n: b.shl(x, b.zext(n, _I128)))
_define((operator.rshift, operator.irshift), _SHIFT, lambda b, x, n: b.ashr(x, b.zext(n, _I128)))
_define((bool,), types.boolean(WIDE), lambda b, x: b.icmp_unsigned("!=", x, _I128(0)))
_define((operator.not_,), types.boolean(WIDE), lambda b, x: b.icmp_unsigned("==", x, _I128(0)))


def _wide(typing_context: Any, low: Any, high: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second = (builder.zext(word, _I128) for word in arguments)
        return builder.or_(first, builder.shl(second, _I128(63)))

    return WIDE(types.int64, types.int64), emit


def _halves(typing_context: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        low = builder.and_(builder.trunc(arguments[0], _I64), _I64(2**63 - 1))
        high = builder.trunc(builder.ashr(arguments[0], _I128(63)), _I64)
        return context.make_tuple(builder, signature.return_type, [low, high])

    return types.UniTuple(types.int64, 2)(WIDE), emit


primitive(wide, _wide)
primitive(halves, _halves)
