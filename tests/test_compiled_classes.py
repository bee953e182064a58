"""A plain class that inherits from a compiled one fails only on the installed wheel."""

import ast
import tomllib
from pathlib import Path

import audit
from tests.outside import ROOT

INSTALLED = Path(audit.__file__).parents[1]
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["mypy"]["packages"]


def setting(name):
    for node in ast.parse((ROOT / "setup.py").read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            return ast.literal_eval(node.value)
    raise LookupError(name)


def compiled_files():
    cold = setting("COLD")
    return {
        path
        for pattern in setting("HOT")
        for path in INSTALLED.glob(pattern)
        if not path.relative_to(INSTALLED).as_posix().startswith(cold)
        and b"def " in path.read_bytes()
    }


def classes_in(paths):
    for path in paths:
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                yield path, node


def test_no_plain_class_inherits_from_a_compiled_one():
    compiled = compiled_files()
    packages = [INSTALLED / name for name in PACKAGES]
    plain = list(classes_in({path for one in packages for path in one.rglob("*.py")} - compiled))
    native = {node.name for _, node in classes_in(compiled)} - {node.name for _, node in plain}
    assert "Source" in native
    heirs = [
        f"{path.relative_to(INSTALLED)}: {node.name}"
        for path, node in plain
        for base in node.bases
        if ast.unparse(base).partition("[")[0].rpartition(".")[2] in native
    ]
    assert heirs == []
