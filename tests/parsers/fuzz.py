#!/usr/bin/env python3
"""Run libFuzzer on burin's own parsers, from samples that the repository holds. Needs scripts/instrumented build."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_BYTES = {"text": 8000, "bitcode": 8000}


def burin(*arguments):
    return subprocess.run([args.build / "burin", *arguments], capture_output=True, text=True, check=False).stdout


def texts(pattern):
    return [path.read_text(errors="replace") for path in sorted(ROOT.glob(pattern))]


def ir():
    imported = [burin(path, "--stop-after=import") for path in sorted(ROOT.glob("tests/lit/import/*.ll"))]
    functions = (re.findall(r"^define .*?^}\n", text, re.M | re.S) for text in imported + texts("tests/**/*.bir"))
    head = 'target "amdgcn-amd-amdhsa"\n'
    return imported + [head + function for each in functions for function in each]


def text():
    """Without comments, which only dilute the changes."""
    plain = (re.sub(r"^;.*\n", "", each, flags=re.M) for each in texts("tests/**/*.ll") + texts("examples/*.ll"))
    return [each for each in plain if len(each) <= MOST_BYTES["text"]]


def bitcode():
    written = (subprocess.run(["llvm-as-22"], input=each.encode(), capture_output=True, check=False) for each in text())
    stored = [path.read_bytes() for path in ROOT.glob("tests/reader/**/*.bc")]
    return [each for each in stored + [done.stdout for done in written] if 0 < len(each) <= MOST_BYTES["bitcode"]]


def rules():
    return [paragraph for text in texts("rules/**/*.rules") for paragraph in text.split("\n\n")]


def names():
    return [name for text in texts("tests/**/*.ll") for name in re.findall(r"@((?:_Z|__spirv_|llvm\.spv)[\w.]+)", text)]


def flags():
    used = [line for text in texts("tests/lit/driver/*.*") for line in re.findall(r"burin (-[^|\n]*)", text)]
    listed = re.findall(r"^ +(-[-\w]+=?)", burin("--help-hidden"), re.M)
    return ["\n".join(line.split()) for line in [*used, *listed, "-mcpu=gfx942:xnack- -mattr=+cumode,-wavefrontsize64"]]


def assembly():
    listing = burin("-mcpu=gfx1100", ROOT / "examples" / "saxpy-amdgpu.ll", "-o", "-")
    inline = [each for text in texts("tests/**/*.ll") for each in re.findall(r' asm [\w ]*"([^"]*)"', text)]
    return re.findall(r"^\t([a-z].*)", listing, re.M) + [
        line.replace("$", "%") for each in inline for line in each.split("\\0A")
    ]


SAMPLES = {source.__name__: source for source in (ir, text, bitcode, rules, names, flags, assembly)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parsers", nargs="*", metavar="PARSER", default=list(SAMPLES), help=", ".join(SAMPLES))
parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build/instrumented")
parser.add_argument(
    "--seconds", type=int, help="for each, keeping what earlier runs found; by default a few fixed runs"
)
args = parser.parse_args()
failed = False
for name in args.parsers:
    corpus = args.build / "corpus" / name
    if not args.seconds:
        shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(sorted(set(SAMPLES[name]()))):
        (corpus / f"sample{number}").write_bytes(sample if isinstance(sample, bytes) else sample.encode())
    length = [f"-max_total_time={args.seconds}"] if args.seconds else ["-runs=2000", "-seed=1"]
    options = [f"-max_len={MOST_BYTES.get(name, 2000)}", "-timeout=120", f"-artifact_prefix={corpus}-", *length]
    done = subprocess.run(
        [args.build / "burin-fuzz-parsers", f"--parser={name}", *options, corpus],
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    print(f"{name}: {done.stderr[-6000:] if done.returncode else done.stderr.splitlines()[-1]}", flush=True)
    failed |= done.returncode != 0
sys.exit(failed)
