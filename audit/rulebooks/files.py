"""Reading rulebook files, and following `extends`."""

import os
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

import tomli

from audit.rulebooks.errors import RulebookError, nearest
from audit.rulebooks.merge import merged
from audit.rulebooks.shelf import Rulebooks
from audit.setting import Book
from audit.settings import KEYS
from audit.ultimate_settings import ULTIMATE_KEYS

BUILT_IN: Final = ("house", "standard", "pokerstars", "fulltilt", "tda")
MAX_BYTES: Final = 1 << 20
MAX_DEPTH: Final = 20


def load_rulebooks(names_or_files: Sequence[str] = ()) -> Rulebooks:
    given: list[Book] = []
    for name_or_file in names_or_files:
        book = read_book(name_or_file)
        if book not in given:
            given.append(book)
    return Rulebooks(given, {name: read_book(name) for name in BUILT_IN})


def read_book(name_or_file: str, children: tuple[Path, ...] = ()) -> Book:
    """A rulebook with all that it extends laid beneath it. `base` names the built-in one."""
    built_in = name_or_file in BUILT_IN
    path = _built_in_path(name_or_file) if built_in else _user_path(name_or_file, children)
    try:
        book = _document(path)
        if built_in:  # written as checking would leave it, which a test holds it to
            book["name"] = book["base"] = name_or_file
        else:
            from audit.rulebooks.schema import checked

            book = checked(book)
            book["name"] = _user_name(book, path)
            for name, file in book.get("lists", {}).items():
                book["lists"][name] = _list_path(name, path.parent / file)
        extends = book.pop("extends", None)
        if extends is not None:
            return merged(_parent(extends, (*children, path)), book)
        return merged(_defaults() if built_in else {}, book)
    except RulebookError as error:
        raise RulebookError(f"{path}: {error}") from None


def _defaults() -> Book:
    ultimate = {key: declared.default for key, declared in ULTIMATE_KEYS.items()}
    return {key: declared.default for key, declared in KEYS.items()} | {"ultimate": ultimate}


def _parent(extends: str, children: tuple[Path, ...]) -> Book:
    try:
        return read_book(extends, children)
    except RulebookError as error:
        raise RulebookError(f"extends: {error}") from None


def _built_in_path(name: str) -> Path:
    return Path(__file__).parent / "builtin" / f"{name}.toml"


def _user_path(file: str, children: tuple[Path, ...]) -> Path:
    path = children[-1].parent / file if children else Path(file)
    if not file or not os.path.exists(path):
        hint = "" if path.suffix or os.sep in file else f"; did you mean {nearest(file, BUILT_IN)}?"
        raise RulebookError(
            f"{path}: no such file, and no built-in rulebook ({', '.join(BUILT_IN)}){hint}"
        )
    if any(path.samefile(child) for child in children):
        raise RulebookError(f"{path}: these rulebooks extend each other in a cycle")
    if len(children) >= MAX_DEPTH:
        raise RulebookError(f"{path}: more than {MAX_DEPTH} rulebooks extend one another")
    return path


def _user_name(book: Book, path: Path) -> str:
    """Results name their rulebook, so a user's may never pass for a built-in one."""
    name: str = book.get("name", "")
    if name in BUILT_IN:
        raise RulebookError(f'name: "{name}" is a built-in rulebook; choose another name')
    name = name or (f"{path.stem}.toml" if path.stem in BUILT_IN else path.stem)
    return name.encode(errors="replace").decode()


def _list_path(name: str, path: Path) -> str:
    """Each run reads the file afresh, so a server follows changes to it."""
    if not os.path.isfile(path):
        raise RulebookError(f"lists.{name}: there is no file {path}")
    return os.path.abspath(path)


def _document(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RulebookError(f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise RulebookError("over 1 MB, which is too large for a rulebook")
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    try:
        return tomli.loads(data.decode(encoding), parse_float=Decimal)
    except UnicodeDecodeError:
        raise RulebookError("not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise RulebookError("nested too deeply to be a rulebook") from None
    except ArithmeticError:
        raise RulebookError("not valid TOML: a number is out of range") from None
    except ValueError as error:
        raise RulebookError(f"not valid TOML: {error}") from None
