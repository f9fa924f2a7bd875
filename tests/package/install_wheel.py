"""Builds the wheel around a build's library, and installs it in a folder: install_wheel.py BUILD SITE"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from support import ROOT, run, skip

build, site = map(Path, sys.argv[1:])
shutil.rmtree(site, ignore_errors=True)
if "BURIN_WHEEL_PYTHON" not in os.environ:
    skip("the wheel's tools come from scripts/with-judges")
with tempfile.TemporaryDirectory() as prefix:
    run("cmake", "--install", build, "--prefix", prefix)
    pip = [os.environ["BURIN_WHEEL_PYTHON"], "-m", "pip", "install", "--no-build-isolation", "--no-index"]
    run(*pip, "-Ccmake.define.BURIN_INSTALLED=ON", f"-Ccmake.define.CMAKE_PREFIX_PATH={prefix}", "--target", site, ROOT)
assert (site / "burin/py.typed").exists()
assert "Requires-Python: >=3.10\n" in next(site.glob("burin-*.dist-info/METADATA")).read_text()
