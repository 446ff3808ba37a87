"""Finding one definition in a Python file, for facts that are tied to `path#symbol`."""

import ast
import warnings
from collections.abc import Iterator, Sequence

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def source(content: bytes, symbol: str) -> str | None:
    """The lines of `name` or `Class.name`, decorators included, or None if there is none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            found: Sequence[ast.AST] = [ast.parse(content)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    first, *inner = symbol.split(".")
    # A bare method name is looked for in every class.
    found = list(_named(found[0], first)) or [
        node for node in ast.walk(found[0]) if isinstance(node, _SCOPES) and node.name == first
    ]
    for name in inner:
        found = [node for scope in found for node in _named(scope, name)]
    lines = content.decode(errors="replace").split("\n")
    spans = [_span(node) for node in found if isinstance(node, ast.stmt)]
    return "\n".join(line for span in spans for line in lines[span]) or None


def _named(scope: ast.AST, name: str) -> Iterator[ast.stmt]:
    """Every definition of a name in a scope, since overloads and branches make several."""
    pending = list(ast.iter_child_nodes(scope))
    for node in pending:
        if isinstance(node, _SCOPES):
            if node.name == name:
                yield node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(isinstance(target, ast.Name) and target.id == name for target in targets):
                yield node
        elif not isinstance(node, ast.expr):
            pending += ast.iter_child_nodes(node)


def _span(node: ast.stmt) -> slice:
    decorators = node.decorator_list if isinstance(node, _SCOPES) else []
    return slice(min([node.lineno, *(it.lineno for it in decorators)]) - 1, node.end_lineno)
