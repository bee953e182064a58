"""Compile the hot modules with mypyc when a wheel is built. The rest is in pyproject.toml.

HANDAUDIT_BUILD=plain skips compiling, and HANDAUDIT_BUILD=compiled fails rather than fall back.
"""

import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

HOT = (
    "poker/**/*.py",
    "ingest/**/*.py",
    "audit/**/*.py",
    "mappings/restate.py",
    "warehouse/load/columns.py",
    "warehouse/load/packing.py",
    "warehouse/load/play_rows.py",
    "warehouse/load/rows.py",
)
# These are not on the hot path, spend their time in Pydantic or NumPy, or inspect their classes.
COLD = (
    "ingest/conversion_note.py",
    "ingest/readers/table_log/fields.py",
    "ingest/readers/table_log/schema.py",
    "ingest/readers/table_log/publish.py",
    "ingest/readers/table_log/explain.py",
    "audit/causes.py",
    "audit/facts/equity.py",
    "audit/facts/run_outs.py",
    "audit/facts/strengths.py",
    "audit/facts/statistics/__init__.py",
    "audit/rulebooks/build.py",
    "audit/rulebooks/errors.py",
    "audit/rulebooks/files.py",
    "audit/rulebooks/merge.py",
    "audit/rulebooks/room_rules.py",
    "audit/rulebooks/schema.py",
    "audit/rulebooks/values.py",
    "audit/setting.py",
    "audit/settings.py",
    "audit/ultimate_settings.py",
    "audit/rules/catalogue.py",
    "audit/rules/notation.py",
    "audit/examples.py",
    "audit/lookup.py",
    "audit/version.py",
)
GROUPS = 16
MODE = os.environ.get("HANDAUDIT_BUILD", "")


class BuildExtensions(build_ext):
    """Compiles on every core, and leaves plain Python where there is no working C compiler."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if MODE == "compiled":
                raise
            print(
                f"handaudit: installing as plain Python, which is slower: {error}", file=sys.stderr
            )
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile

        def compile_apart(sources: list[str], **options: object) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                objects = pool.map(lambda path: compile_files([path], **options), joined(sources))
                return [path for paths in objects for path in paths]

        self.compiler.compile = compile_apart
        self.parallel = True
        super().build_extensions()


def joined(sources: list[str]) -> list[str]:
    """Every module's C file includes the same large headers, so compile them in a few groups."""
    modules = [source for source in sources if re.search(r"__native_\w+___", source)]
    groups = []
    for number in range(GROUPS if modules else 0):
        path = Path(modules[0]).with_name(f"group_{number}.c")
        path.write_text(
            "".join(f'#include "{Path(one).name}"\n' for one in modules[number::GROUPS])
        )
        groups.append(str(path))
    return groups + [source for source in sources if source not in modules]


def hot_modules() -> list[str]:
    paths = sorted(path for pattern in HOT for path in Path().glob(pattern))
    return [
        path.as_posix()
        for path in paths
        if not path.as_posix().startswith(COLD) and re.search("def |Final", path.read_text("utf-8"))
    ]


def extensions(scratch: str) -> list[object]:
    # An editable install builds no wheel this way, so a stale build never shadows an edit.
    if "bdist_wheel" not in sys.argv or MODE == "plain" or sys.implementation.name != "cpython":
        return []
    from mypyc.build import mypycify

    checks = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    return mypycify(
        [*checks, f"--cache-dir={os.devnull}", *hot_modules()],
        opt_level=os.environ.get("HANDAUDIT_OPT_LEVEL", "2"),
        debug_level="0",
        multi_file=True,
        group_name="handaudit",
        target_dir=scratch,
    )


# Each build starts afresh, so that nothing left by an earlier one reaches the wheel.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        ext_modules=extensions(os.path.join(scratch, "c")),
        cmdclass={"build_ext": BuildExtensions},
        options={"build": {"build_base": os.path.join(scratch, "build")}},
    )
