"""Turn a form's flat fields into the nested values that `files.typed` reads.

A field named "setup.quarry.who" goes under those keys, and a number among them makes a list. A name
given twice makes a list too. Blank fields are left out, so that they take their defaults.
"""

from collections.abc import Iterable
from typing import Any

from closecall.rules.values import Refusal

_DEEPEST = 8


class Garbled(Refusal):
    def __init__(self) -> None:
        super().__init__("The form didn't arrive whole. Reload the page.")


def nest(fields: Iterable[tuple[str, object]]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, value in fields:
        if not isinstance(value, str) or not value.strip():
            continue
        *path, key = name.split(".", _DEEPEST)
        branch = tree
        for part in path:
            branch = branch.setdefault(part, {})
            if not isinstance(branch, dict):
                raise Garbled
        branch[key] = [*listed(branch[key]), value] if key in branch else value
    return {key: _with_lists(branch) for key, branch in tree.items()}


def _with_lists(branch: Any) -> Any:
    if not isinstance(branch, dict):
        return branch
    if all(key.isdecimal() for key in branch):
        return [_with_lists(twig) for twig in branch.values()]
    return {key: _with_lists(twig) for key, twig in branch.items()}


def listed(value: Any) -> list[Any]:
    """A field that may have been given no times, once or often."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def table(value: Any) -> dict[str, Any]:
    """A group of fields, which is absent when all of them are blank."""
    if value is not None and not isinstance(value, dict):
        raise Garbled
    return value or {}
