"""Stands in for CuPy where there is no GPU: a kernel is compiled for the host, and called once."""

import ctypes
import os
import subprocess
from pathlib import Path


class CompileException(Exception):  # noqa: N818 - CuPy's name
    """The kernel does not compile."""


class RawKernel:
    def __init__(self, code: str, name: str) -> None:
        library = Path(os.environ["CUPY_CACHE_DIR"]) / f"{name}.so"
        library.parent.mkdir(exist_ok=True)
        debug = ["-g"] if os.environ.get("CUPY_CUDA_COMPILE_WITH_DEBUG") == "1" else []
        command = [
            "g++",
            *debug,
            "-shared",
            "-fPIC",
            "-D__global__=",
            "-D__device__=",
            "-xc++",
            "-",
        ]
        built = subprocess.run([*command, "-o", library], input=code.encode(), capture_output=True)
        if built.returncode != 0:
            raise CompileException(built.stderr.decode())
        self.function = ctypes.CDLL(str(library))[name]

    def __call__(self, grid: object, block: object, arguments: tuple[int, ...]) -> None:
        self.function(*arguments)
