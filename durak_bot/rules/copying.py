"""`dataclasses.replace`, several times as fast. A move makes some thirty changed copies."""

from collections.abc import Callable
from dataclasses import fields, make_dataclass
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the changes against the fields
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        thawed, values_of = _thawed(kind := type(value))
        copy = thawed(*values_of(value))
        for name, changed in changes.items():
            setattr(copy, name, changed)
        copy.__class__ = kind
        return copy


@cache
def _thawed(kind: Any) -> tuple[type, Callable[[object], tuple[object, ...]]]:
    """A subclass that is not frozen, since a frozen class sets each field by a slow detour."""
    names = [field.name for field in fields(kind)]
    if hasattr(kind, "__post_init__") or kind.__dictoffset__ or len(names) < 2:
        raise TypeError(f"{kind.__name__} checks its fields, has no slots, or has only one")
    plain = vars(make_dataclass(kind.__name__, names))["__init__"]
    body = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__, "__slots__": ()}
    return type(kind.__name__, (kind,), body | {"__init__": plain}), attrgetter(*names)
