"""Which of the package's files a module imports, directly or not."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "pipeline/heedful"


def imported_files(name):
    """Paths relative to the package, that of `name` (such as "stages/read.py") included."""
    found, waiting = set(), [name]
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += [f"{'/'.join(parts[1:])}.py" for parts in _imports(PACKAGE / file)]
    return found


def _imports(path):
    tree = ast.parse(path.read_text("utf-8"))
    tree.body = [each for each in tree.body if not ast.unparse(each).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            package = PACKAGE.parent.joinpath(*node.module.split(".")).is_dir()
            names = (
                [f"{node.module}.{each.name}" for each in node.names] if package else [node.module]
            )
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".") for name in names if name.startswith("heedful."))
