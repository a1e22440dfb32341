"""Build each native/DIRECTORY/NAME.pyx as nltk_mbsp._native.DIRECTORY.NAME."""

import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

NATIVE = Path("native")
CHECKED = os.environ.get("NLTK_MBSP_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "release")

# Cython finds a cimported module by its dotted name, so its .pxd must lie under that path.
for pxd in NATIVE.rglob("*.pxd"):
    target = BUILD / "nltk_mbsp" / "_native" / pxd.relative_to(NATIVE)
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(pxd, target)

# Fused multiply-add rounds differently, which would make results depend on the CPU.
FLAGS = (
    ["/fp:precise"]
    if sys.platform == "win32"
    else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
)

# Cython's support code is most of each module, so it is compiled once for all of them.
SUPPORT = "nltk_mbsp._native.cython_support"

extensions = [
    Extension(
        ".".join(["nltk_mbsp._native", *source.relative_to(NATIVE).with_suffix("").parts]),
        [source.as_posix()],
        include_dirs=[(NATIVE / "simd").as_posix()],
        depends=[header.as_posix() for header in NATIVE.rglob("*.h")],
        extra_compile_args=FLAGS,
    )
    for source in sorted(NATIVE.rglob("*.pyx"))
]
support = Extension(SUPPORT, [(BUILD / "cython_support.c").as_posix()], extra_compile_args=FLAGS)

setup(
    ext_modules=cythonize(
        [*extensions, support],
        build_dir=str(BUILD),
        include_path=[str(BUILD)],
        shared_utility_qualified_name=SUPPORT,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": os.cpu_count()}},
)
