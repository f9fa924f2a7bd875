"""Runs a script with the installed wheel on its path: with_wheel.py SITE PYTHON SCRIPT ARGUMENT...

PYTHON is `system`, or the variable in which scripts/with-judges names an interpreter.
"""

import os
import sys

from support import skip

site, choice, *command = sys.argv[1:]
python = sys.executable if choice == "system" else os.environ.get(choice)
if not os.path.isdir(site):
    skip("the wheel is not installed")
if not python:
    skip(f"scripts/with-judges gives no {choice}")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [site, os.environ.get("PYTHONPATH")]))
os.execv(python, [python, "-B", *command])
