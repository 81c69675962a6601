"""Compiles templates to quicker Python than Jinja does, with the same meaning.

Drawing is most of a server's work, and Jinja makes a Python call or two for every attribute, every
value that it prints and every macro. These do the usual case in line, and leave the rest to Jinja.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from gamenight.server.pages.cache import cached_fragment

_DICT_METHODS = frozenset(dir(dict))
# For our own output, which needs none of `Markup`'s checks.
marked_safe: Callable[[str], Markup] = partial(str.__new__, Markup)
_escaped_text = cached_fragment(escape)


def escaped(value: object) -> str:
    """Escape a value as Jinja does, but faster for the types that boards use most."""
    if type(value) is str:
        return _escaped_text(value)
    return str(value) if type(value) is int else escape(value)


def plain_macro(
    environment: Environment, draw: Callable[..., str], name: str, parameters: tuple[str, ...]
) -> Callable[..., object]:
    """A macro that goes straight to its body when it is given all its arguments in order."""
    in_general, count = (
        Macro(environment, draw, name, [*parameters], False, False, False),
        len(parameters),
    )

    def macro(*given: object, **named: object) -> object:
        if named or len(given) != count:
            return in_general(*given, **named)
        return marked_safe(draw(*given))

    return macro


class Compiler(CodeGenerator):
    """Jinja's compiler, for an environment that escapes everything."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline("from markupsafe import Markup as Safe")
        self.writeline(f"from {__name__} import escaped as escape, marked_safe as Markup")
        self.writeline(f"from {__name__} import plain_macro")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """None of our functions asks for Jinja's context, so none is inspected for that."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Look in a dict's keys, or else among the attributes. A key never hides a method."""
        if node.attr in _DICT_METHODS:
            super().visit_Getattr(node, frame)
            return
        name = repr(node.attr)
        self.write(f"(found if (found := owner.get({name}, missing) if type(owner := ")
        self.visit(node.node, frame)
        self.write(f") is dict else getattr(owner, {name}, missing)) is not missing")
        self.write(f" else undefined(obj=owner, name={name}))")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:  # noqa: ANN401
        """Print markup as it is, and anything else as Jinja does."""
        self.write("(shown if type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:  # noqa: ANN401
        self.write(") is Safe else ")
        super()._output_child_pre(node, frame, finalize)
        self.write("shown")
        super()._output_child_post(node, frame, finalize)
        self.write(")")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        is_plain = frame.eval_ctx.autoescape and not frame.eval_ctx.volatile
        if (
            macro_ref.accesses_caller
            or macro_ref.accesses_kwargs
            or macro_ref.accesses_varargs
            or not is_plain
        ):
            super().macro_def(macro_ref, frame)
            return
        name = getattr(macro_ref.node, "name", None)
        parameters = tuple(parameter.name for parameter in macro_ref.node.args)
        self.write(f"plain_macro(environment, macro, {name!r}, {parameters!r})")
