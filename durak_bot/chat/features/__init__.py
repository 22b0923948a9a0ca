"""A module for each feature of the chat, with its screens, buttons and commands."""

import pkgutil
from importlib import import_module


def declare_all() -> None:
    """Importing a feature enters what it declares in the registry."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
