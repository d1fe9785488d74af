"""Jinja, less the work that it does for features that our templates don't use.

A press draws several screens, and about a third of Jinja's time would go on these.
"""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

import jinja2
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import Template
from jinja2.runtime import Context
from markupsafe import Markup, escape

_WORD = 80
_escape_word = lru_cache(maxsize=2_048)(escape)


class _Context(Context):
    def call(
        self,
        function: Callable[..., object],
        /,
        *arguments: object,
        _loop_vars: object = None,
        _block_vars: object = None,
        **keywords: object,
    ) -> object:
        """Nothing that a template calls is passed its context."""
        return function(*arguments, **keywords)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


class Environment(jinja2.Environment):
    context_class = _Context
    code_generator_class = _Compiler
    # A dot is only ever an attribute, and never a key.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    @staticmethod
    def escape(value: object) -> Markup:
        """Markup isn't copied, and the same names and numbers aren't escaped over and over."""
        if type(value) is Markup:
            return value
        text = str(value)
        return _escape_word(text) if len(text) <= _WORD else escape(text)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to copy for every render and include."""
        return {**self.globals, **(d or {})}
