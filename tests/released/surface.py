"""The names that a checkout offers to programs. Run in a release, it writes that release's list.

python path/to/surface.py > tests/released/COMMIT.txt
"""

import ast
from pathlib import Path

PACKAGES = ("referee", "campaigns")


def lines(root):
    """Such as "referee.ledger undo(pk, version, request=)"; "=" marks a default, "*" a keyword."""
    for path in sorted(each for package in PACKAGES for each in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if "migrations" not in parts and parts[-1] != "__main__":
            names = _names(ast.parse(path.read_text(encoding="utf-8")).body)
            module = ".".join(parts).removesuffix(".__init__")
            yield from (f"{module} {name}" for name in ("__name__", *names))


def _names(body, owner=""):
    for node in body:
        if getattr(node, "name", "").startswith("_") and node.name != "__init__":
            continue
        if isinstance(node, ast.FunctionDef):
            yield owner + node.name + ("" if _is_property(node) else _parameters(node.args))
        elif isinstance(node, ast.ClassDef) and node.name != "Meta":
            yield node.name
            yield from _names(node.body, f"{node.name}.")
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            yield from ast.literal_eval(node.value)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            found = (each.id for each in ast.walk(target) if isinstance(each, ast.Name))
            yield from (owner + name for name in found if not name.startswith("_"))


def _is_property(function):
    marks = [ast.unparse(each) for each in function.decorator_list]
    return any(mark.endswith(("property", "classmethod")) for mark in marks)


def _parameters(arguments):
    names = [each.arg for each in arguments.args]
    required = len(names) - len(arguments.defaults)
    listed = names[:required] + [f"{name}=" for name in names[required:]]
    keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    listed += [f"*{each.arg}" for each, default in keywords if default is None]
    return f"({', '.join(listed)})"


if __name__ == "__main__":
    print(*lines(Path.cwd()), sep="\n")
