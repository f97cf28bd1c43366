"""Runs a Python program so that a GPU debugger can find the lines of its kernels.

    python3 launch.py [-OLEVEL] PROGRAM.py [ARGUMENT ...]
    python3 launch.py --modules NAME ...   prints this interpreter, and the first module's version
    python3 launch.py --environment [-OLEVEL]   prints the variables that it would set

Debug information is turned on, and with no LEVEL the optimizers are turned off, unless the
environment says otherwise. The program gets empty caches, so that no kernel comes from another
build. CUDA text in its strings gets #line marks, so that a debugger shows it at its place in the
Python file.
"""

from __future__ import annotations

import ast
import importlib.machinery
import importlib.util
import json
import os
import re
import sys
import tempfile
import traceback
import types
from collections.abc import Sequence
from pathlib import Path
from typing import Any

CACHES = ("NUMBA_CACHE_DIR", "CUPY_CACHE_DIR", "TRITON_CACHE_DIR", "CUDA_CACHE_PATH")
ALWAYS = {
    "NUMBA_CUDA_DEBUGINFO": "1",
    "TRITON_DISABLE_LINE_INFO": "0",
    # A test's grid is small on purpose.
    "NUMBA_CUDA_LOW_OCCUPANCY_WARNINGS": "0",
}
UNOPTIMIZED = {
    "NUMBA_OPT": "0",
    "CUPY_CUDA_COMPILE_WITH_DEBUG": "1",
    "DISABLE_PTXAS_OPT": "1",
    "LLVM_EXTRACT_DI_LOCAL_VARIABLES": "1",
}
# lib/languages/python-source.tcl tells CUDA text by the same words.
CUDA_TEXT = re.compile(r"__global__|__device__|(?://|/\*)\s*lc-")
# What Python, Numba, CuPy and Triton raise for a program that they cannot load or compile.
BUILD_ERRORS = {"SyntaxError", "ImportError", "NumbaError", "CompileException", "TritonError"}


def comparable(line: str) -> str:
    """What is the same in a line of a string and in its spelling in the source."""
    return re.sub(r"([{}])\1+", r"\1", re.sub(r"[\s\\]", "", line))


class LineMarker(ast.NodeVisitor):
    """Puts a #line mark before each line of the CUDA text in a module."""

    def __init__(self, source: str, path: str) -> None:
        self.lines = [comparable(line) for line in source.split("\n")]
        self.name = json.dumps(path, ensure_ascii=False)

    def visit_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):  # which would be a docstring
            self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> None:
        self.mark(node, [node])

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        self.mark(node, node.values)

    def mark(self, string: ast.expr, parts: list[ast.expr]) -> None:
        texts = [(part, part.value) for part in parts if isinstance(part, ast.Constant)]
        whole = "".join(text for _, text in texts if isinstance(text, str))
        if "\n" not in whole or not CUDA_TEXT.search(whole):
            return
        # Escapes and continued lines keep a string's lines from being the source's one for one.
        numbers = range(string.lineno, (string.end_lineno or string.lineno) + 1)
        for part, text in texts:
            marked = ""
            for line in re.findall(r".*\n|.+", str(text)):
                starts_line = not marked.endswith("\\\n") if marked else part is parts[0]
                wanted = comparable(line)
                number = next((own for own in numbers if wanted in self.lines[own - 1]), None)
                if wanted and starts_line and number is not None:
                    marked += f"\n#line {number} {self.name}\n"
                    numbers = range(number + 1, numbers.stop)
                marked += line
            part.value = marked


def compile_marked(path: str) -> types.CodeType:
    source = importlib.util.decode_source(Path(path).read_bytes())
    tree = ast.parse(source, path)
    LineMarker(source, path).visit(tree)
    return compile(tree, path, "exec", dont_inherit=True)


class MarkingLoader(importlib.machinery.SourceFileLoader):
    """Loads a module of the program, and neither reads nor writes __pycache__."""

    def get_code(self, fullname: str) -> types.CodeType:
        return compile_marked(self.get_filename(fullname))


def mark_modules_under(folder: Path) -> None:
    def finder(entry: str) -> importlib.machinery.FileFinder:
        path = Path(entry).absolute()
        # A virtual environment may lie in the program's folder.
        is_installed = "site-packages" in path.parts or path.is_relative_to(
            Path(os.__file__).parent
        )
        if is_installed or not path.is_relative_to(folder) or not path.is_dir():
            raise ImportError(entry)
        return importlib.machinery.FileFinder(
            entry,
            (importlib.machinery.ExtensionFileLoader, importlib.machinery.EXTENSION_SUFFIXES),
            (MarkingLoader, importlib.machinery.SOURCE_SUFFIXES),
        )

    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.clear()


class CupyLineTables:
    """An import hook that has CuPy make line tables. Its own switch also stops the optimizer."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if fullname != "cupy.cuda.compiler":
            return None
        spec = importlib.machinery.PathFinder.find_spec(fullname, path, target)
        if spec is not None and spec.origin is not None:
            spec.loader = CupyCompilerLoader(fullname, spec.origin)
        return spec


class CupyCompilerLoader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: types.ModuleType) -> None:
        super().exec_module(module)
        # Every kernel for an NVIDIA GPU is compiled through this function, by NVRTC or by nvcc.
        compile_kernel = vars(module).get("_compile_with_cache_cuda")
        if compile_kernel is None:
            sys.exit("cannot execute this CuPy with line tables: its compiler has changed")

        def with_lines(source: str, options: Sequence[str], *rest: Any, **named: Any) -> object:
            return compile_kernel(source, (*options, "--generate-line-info"), *rest, **named)

        vars(module)["_compile_with_cache_cuda"] = with_lines


def run(program: Path, arguments: list[str]) -> None:
    sys.argv = [str(program), *arguments]
    sys.path[0] = str(program.parent)
    mark_modules_under(program.parent)
    module = types.ModuleType("__main__")
    module.__file__ = str(program)
    sys.modules["__main__"] = module
    try:
        exec(compile_marked(str(program)), module.__dict__)
    except Exception as error:
        # The kit shows the start of the output, so the cause comes before the traceback.
        cause = "".join(traceback.format_exception_only(type(error), error))
        # It also knows these words of a shell's, and then does not blame the debugger.
        if not BUILD_ERRORS.isdisjoint(kind.__name__ for kind in type(error).__mro__):
            cause = f"cannot execute {program.name}: {cause}"
        sys.exit(f"{cause}\n{traceback.format_exc()}")


def report_modules(names: list[str]) -> None:
    """Nothing is imported, since that takes seconds."""
    for name in names:
        if importlib.util.find_spec(name) is None:
            sys.exit(f"{Path(sys.executable).name} has no module {name}")
    # A distribution is named after its module, as cupy-cuda13x and pytorch-triton are.
    pattern = re.compile(rf"(?:^|_){names[0]}(?:_cuda\w*)?-([^-]+)\.dist-info$")
    found = (pattern.search(path.name) for entry in sys.path for path in Path(entry).glob("*-info"))
    print(sys.executable, next((match[1] for match in found if match), "0"), sep="\n")


def variables(is_optimized: bool) -> dict[str, str]:
    return ALWAYS if is_optimized else ALWAYS | UNOPTIMIZED


def main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    if arguments[0] == "--modules":
        report_modules(arguments[1:])
        return
    if arguments[0] == "--environment":
        print(*(f"{name}={value}" for name, value in variables(len(arguments) > 1).items()))
        return
    is_optimized = arguments[0].startswith("-O")
    program, *own = arguments[is_optimized:]
    for name, value in variables(is_optimized).items():
        os.environ.setdefault(name, value)
    if is_optimized:
        sys.meta_path.insert(0, CupyLineTables())
    with tempfile.TemporaryDirectory(prefix="lanecheck-caches-") as caches:
        os.environ.update({name: os.path.join(caches, name) for name in CACHES})
        run(Path(program).absolute(), own)


if __name__ == "__main__":
    main(sys.argv[1:])
