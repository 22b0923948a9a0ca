"""`dataclasses.replace`, four times as fast. A move makes some thirty changed copies."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the changes against the fields
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy = object.__new__(kind := type(value))
        for name, store in _slots(kind):
            store(copy, getattr(value, name))
        for name, changed in changes.items():
            object.__setattr__(copy, name, changed)
        return copy


@cache
def _slots(kind: Any) -> list[tuple[str, Callable[[object, object], None]]]:
    if hasattr(kind, "__post_init__") or kind.__dictoffset__:
        raise TypeError(f"{kind.__name__} checks its fields or has no slots")
    return [(field.name, getattr(kind, field.name).__set__) for field in fields(kind)]
