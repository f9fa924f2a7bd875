"""Builds burin inside a user's project, from a git URL and with the oldest LLVM that it supports.

It then compiles on many threads under ThreadSanitizer.
"""

import shutil
import tempfile
from pathlib import Path

from support import AMDGPU, INVALID, OK, REFUSED, ROOT, SPIRV, UNSUPPORTED, WRONG, build_consumer, run, stress

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    # A repository of the tree as it stands, committed or not.
    for part in ("cmake", "include", "rules", "src", "tools"):
        shutil.copytree(ROOT / part, folder / "burin" / part)
    shutil.copy(ROOT / "CMakeLists.txt", folder / "burin")
    git = ["git", "-C", folder / "burin", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run(*git, "init", "-b", "main")
    run(*git, "add", ".")
    run(*git, "commit", "-m", "all")

    flags = [f"-DCMAKE_{language}_FLAGS=-fsanitize=thread" for language in ("C", "CXX")]
    flags.append("-DLLVM_CONFIG=llvm-config-16")
    url = (folder / "burin").as_uri()
    build_consumer(folder / "build", f"-DBURIN_URL={url}", "-DCMAKE_BUILD_TYPE=None", *flags, targets=["shared"])

    # Enough kernels for one job to start a thread of its own.
    kernel = (ROOT / "tests/programs/tinygrad/attention_00.ll").read_text()
    start, end = kernel.index("define "), kernel.index("\n}\n") + 3
    copies = [kernel[start:end].replace("void @", f"void @copy{index}", 1) for index in range(3)]
    (folder / "many.ll").write_text(kernel[:start] + "".join(copies) + kernel[end:])
    many = ("-mcpu=gfx1100", folder / "many.ll")
    # ThreadSanitizer cannot place its shadow memory among widely randomised addresses.
    statuses, _ = stress(["setarch", "-R", folder / "build/shared"], 4, 10, AMDGPU, SPIRV, WRONG, REFUSED, many)
    assert statuses == [OK, OK, INVALID, UNSUPPORTED, OK], statuses
