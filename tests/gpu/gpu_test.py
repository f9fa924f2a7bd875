#!/usr/bin/env python3
"""Run burin's code on a card, through the installed OpenCL driver, and print a report to paste into a bug.

An AMD card under ROCm gets code objects; any other device that takes SPIR-V gets that. The tests are piglit's sample,
tests/programs beside llc's code (for AMD), and random kernels beside the host. `make gpu-test` runs this.

Each test has a process of its own, and the report is saved before each, so a crash or a hang loses nothing.
The exit status is 1 if a test fails or none passes, and 77 if there is no card.
"""

import argparse
import dataclasses
import itertools
import json
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import card as cards
import driver
from parts import PARTS

SHOWN = 8  # failures that the report describes, and causes of skips
MOST_HANGS = 3
PASSED, FAILED, SKIPPED = "pass", "fail", "skipped"


def in_child(args, request):
    """Gives the child's messages by their keys; `end` says how it ended, if that was not well."""
    command = [sys.executable, "-B", __file__, *args.shared_flags, "--child", json.dumps(request)]
    with tempfile.TemporaryFile() as said, tempfile.TemporaryFile() as log:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=said, stderr=log, start_new_session=True)
        try:
            status = child.wait(args.timeout)
            end = status and (signal.strsignal(-status) if status < 0 else f"exit status {status}")
        except subprocess.TimeoutExpired:
            end = f"no answer in {args.timeout} s"
        finally:
            if child.poll() is None:  # it is not waited for, since a process may be stuck in the driver
                os.killpg(child.pid, signal.SIGKILL)
        said.seek(0), log.seek(0)
        messages = dict(json.loads(line) for line in said)
        last_words = " ".join(log.read().decode(errors="replace").splitlines()[-2:])
    return messages | {"end": end and f"{end}: {last_words}".strip(": "), "hung": child.returncode is None}


def serve(args):
    """The child's side. Drivers print to standard output, so that is kept from them."""
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def say(key, value):
        print(json.dumps([key, value]), file=channel, flush=True)

    request, args.announce = json.loads(args.child), lambda step: say("step", step)
    if not request:
        with suppress(OSError):  # there is no OpenCL library
            say(
                "cards",
                [
                    dataclasses.asdict(each)
                    for each in cards.describe(driver.Driver(args.library), args.burin, args.chip)
                ],
            )
        return
    part, name = request["test"].split("/", 1)
    os.chdir(request["scratch"])
    try:
        why = PARTS[part][1](name, cards.Card(**request["card"]), args, Path(request["scratch"]))
        say("result", [FAILED if why else PASSED, why])
    except cards.Skipped as error:
        say("result", [SKIPPED, str(error)])


class Report:
    def __init__(self, args, card):
        self.args, self.card, self.start = args, card, time.monotonic()
        self.counts, self.failures, self.skips = defaultdict(Counter), [], defaultdict(list)
        self.path = args.output / "report.txt"
        self.version = subprocess.check_output([args.burin, "--version"], text=True).strip()
        with suppress(OSError, subprocess.CalledProcessError):
            commit = driver.output_of("git", "-C", cards.ROOT, "describe", "--always", "--dirty")
            self.version += f" ({commit.decode().strip()})"

    def add(self, test, verdict, why):
        self.counts[test.split("/")[0]][verdict] += 1
        why = " ".join((why or "").split())[:300]
        if verdict == FAILED:
            self.failures.append((test, why))
        if verdict == SKIPPED:
            self.skips[why].append(test)

    def text(self, ending):
        lines = [
            f"burin:   {self.version}",
            f"device:  {self.card.name}, given {' '.join([self.card.target, *self.card.flags])}",
            f"driver:  {self.card.driver}",
            f"system:  {platform.system()} {platform.release()}, {platform.machine()}",
        ]
        for part, counts in self.counts.items():
            lines.append(f"{part + ':':9} " + ", ".join(f"{counts[each]} {each}" for each in (PASSED, FAILED, SKIPPED)))
        for why, tests in list(self.skips.items())[:SHOWN]:
            lines.append(f"skipped {tests[0]}" + f" and {len(tests) - 1} more" * (len(tests) > 1) + f": {why}")
        # The first of each part come first, so that one part cannot hide the others.
        by_part = [[each for each in self.failures if each[0].startswith(part)] for part in PARTS]
        for test, why in [each for row in itertools.zip_longest(*by_part) for each in row if each][:SHOWN]:
            flags = shlex.join([*self.args.repeat_flags, f"--device={self.card.number}", test])
            lines += [f"FAILED {test}: {why}", f"  repeat: make gpu-test GPU_FLAGS={shlex.quote(flags)}"]
        if len(self.failures) > SHOWN:
            lines.append(f"and {len(self.failures) - SHOWN} more failures")
        return "\n".join([*lines, f"{ending}, after {time.monotonic() - self.start:.0f} s", ""])

    def save(self, ending):
        """A card that hangs may take the machine with it."""
        with open(self.path.with_suffix(".new"), "w") as file:
            file.write(self.text(ending))
            file.flush()
            os.fsync(file.fileno())
        os.replace(file.name, self.path)


def run_test(args, card, test):
    """Gives the verdict, its cause, and whether the test hung. The files of a test that fails are kept."""
    scratch = args.output / test.replace("/", "-")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    said = in_child(args, {"test": test, "card": dataclasses.asdict(card), "scratch": str(scratch)})
    step = said.get("step", "the test")
    verdict, why = said.get("result", [SKIPPED if step == "reference" else FAILED, f"in {step}, {said['end']}"])
    if verdict != FAILED:
        shutil.rmtree(scratch, ignore_errors=True)
    return verdict, why, said["hung"]


def planned_tests(args, card):
    """Each part stops when its share of the time is gone, but runs at least one test."""
    start = time.monotonic()
    for number, (part, (list_tests, _)) in enumerate(PARTS.items(), 1):
        for place, name in enumerate(list_tests(card)):
            if place and time.monotonic() - start > args.seconds * number / len(PARTS):
                break
            yield f"{part}/{name}"


def run_tests(args, card, report):
    """Gives how the run ended."""
    hangs = 0
    for test in args.tests or planned_tests(args, card):
        report.save(f"unfinished: {test} was running")
        try:
            verdict, why, hung = run_test(args, card, test)
        except KeyboardInterrupt:
            return f"interrupted in {test}"
        print(f"{test}: {verdict}", file=sys.stderr, flush=True)
        report.add(test, verdict, why)
        if (hangs := hangs + 1 if hung else 0) == MOST_HANGS:
            return f"stopped, since {MOST_HANGS} tests in a row hung"
    return "finished"


def choose_card(args):
    said = in_child(args, {})
    if said["end"]:
        sys.exit(f"gpu-test: listing the OpenCL devices failed with {said['end']}")
    found = [cards.Card(**each) for each in said.get("cards", [])]
    wanted = [each for each in found if each.number == args.device or (args.device is None and each.is_gpu)]
    if usable := [each for each in wanted if each.target]:
        return min(usable, key=lambda each: each.target == "spirv64")
    print("gpu-test: there is no card to test on, so nothing was run.")
    print("It needs an AMD chip that `burin -mcpu=help` lists, with ROCm's OpenCL, or a GPU whose driver takes SPIR-V.")
    for each in found:
        why = "is no GPU, but can be chosen" if each.target and not each.is_gpu else f"takes {each.target or 'neither'}"
        print(f"  --device={each.number}: {each.name} ({each.platform}) {why}")
    if not found:
        print("No OpenCL driver offers a device. Is one installed, and may you use /dev/dri and /dev/kfd?")
    sys.exit(driver.SKIPPED)


def parse_arguments():
    def path(text):
        return Path(text).resolve()

    def test(text):
        if text.partition("/")[0] not in PARTS or not text.partition("/")[2]:
            raise argparse.ArgumentTypeError(f"{text} is not PART/NAME, with one of {', '.join(PARTS)}")
        return text

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("tests", nargs="*", type=test, metavar="TEST", help="run only these, such as random/1000 or piglit/bswap")
    add("--device", type=int, metavar="N", help="by default the first GPU that burin has code for, AMD's first")
    add("--chip", help="for an AMD card, in place of its own: gfx11-generic, or any chip on the emulator")
    add("--seconds", type=float, default=300, help="start no more tests after so long")
    add("--timeout", type=int, default=60, help="seconds after which a test has hung")
    add("--build", type=path, default=cards.ROOT / "build", help="the build folder")
    add("--burin", type=path, help="another compiler than the build folder's")
    add("--library", type=path, help="of OpenCL, in place of the installed drivers: build/libemulator-cl.so")
    add(
        "--output", type=path, metavar="DIR", help="for the report and the files of failures; by default build/gpu-test"
    )
    add("--child", help=argparse.SUPPRESS)
    args = parser.parse_args()
    args.repeat_flags = [f"--{name}={vars(args)[name]}" for name in ("chip", "burin", "library") if vars(args)[name]]
    args.shared_flags = [*args.repeat_flags, f"--build={args.build}"]
    args.burin, args.library = args.burin or args.build / "burin", args.library or driver.LOADER
    args.output = args.output or args.build / "gpu-test"
    return args


def main():
    args = parse_arguments()
    if args.child:
        return serve(args)
    card = choose_card(args)
    args.output.mkdir(parents=True, exist_ok=True)
    report = Report(args, card)
    print(f"Testing on {card.name}. Should the machine hang, the report so far is in {report.path}", file=sys.stderr)
    ending = run_tests(args, card, report)
    report.save(ending)
    print(f"\n{report.text(ending)}")
    print(f"The report is in {report.path}, beside the files of each failure.", file=sys.stderr)
    return bool(report.failures) or ending != "finished" or not any(each[PASSED] for each in report.counts.values())


if __name__ == "__main__":
    sys.exit(main())
