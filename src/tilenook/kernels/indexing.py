"""Short code for a kernel's commonest steps: reaching an array in a record, and one element of it.

Numba's own copies the array's header to the stack each time, which is slow to write and to undo.
"""

import operator
from functools import partial
from typing import Any

from numba.core import cgutils, types
from numba.core.cpu import CPUContext
from numba.core.types.containers import BaseTuple

_DATA, _SHAPE = 4, 5
"""Places in a header: owner, parent, count, element's size, data, shape and strides."""
_SIZES: dict[str, int] = {}


class IndexingContext(CPUContext):
    def get_abi_sizeof(self, kind: Any) -> int:
        """Asked of every variable. LLVM answers only by parsing a module."""
        if (name := str(kind)) not in _SIZES:
            _SIZES[name] = super().get_abi_sizeof(kind)
        return _SIZES[name]

    def get_getattr(self, owner: Any, name: str) -> Any:
        if isinstance(owner, types.Record) and isinstance(owner.typeof(name), types.NestedArray):
            return _array_in_record
        return super().get_getattr(owner, name)

    def get_function(self, function: Any, signature: Any, _firstcall: bool = True) -> Any:
        if getattr(function, "typing_key", None) in (operator.getitem, operator.setitem):
            array, index, *_ = signature.args
            kinds = index.types if isinstance(index, BaseTuple) else [index]
            if (
                isinstance(array, types.Array)
                and (array.layout, array.ndim, array.aligned) == ("C", len(kinds), True)
                and all(isinstance(kind, types.Integer) for kind in kinds)
            ):
                return partial(_get_or_set, self, signature, kinds)
        return super().get_function(function, signature, _firstcall)


def _array_in_record(context: Any, builder: Any, owner: Any, record: Any, name: str) -> Any:
    array = owner.typeof(name)
    header = [None, None, array.nitems, array.size, None, array.shape, array.strides]
    element = context.get_data_type(array.dtype)
    data = cgutils.get_record_member(builder, record, owner.offset(name), element)
    return builder.insert_value(context.get_value_type(array)(header), data, _DATA)


def _get_or_set(context: Any, signature: Any, kinds: Any, builder: Any, values: Any) -> Any:
    (array, index_kind, *_), (header, index, *stored), flat = signature.args, values, None
    is_tuple = isinstance(index_kind, BaseTuple)
    for axis, kind in enumerate(kinds):
        at = builder.extract_value(index, axis) if is_tuple else index
        at = context.cast(builder, at, kind, types.intp)
        if isinstance(array, types.NestedArray):
            size = at.type(array.shape[axis])
        else:
            size = builder.extract_value(header, [_SHAPE, axis])
        if kind.signed:
            at = builder.select(builder.icmp_signed("<", at, at.type(0)), builder.add(at, size), at)
        flat = builder.add(builder.mul(flat, size), at) if axis else at
    address = builder.gep(builder.extract_value(header, _DATA), [flat])
    if not stored:
        return context.unpack_value(builder, array.dtype, address)
    value = context.cast(builder, *stored, signature.args[2], array.dtype)
    return context.pack_value(builder, array.dtype, value, address)
