"""The parts of the test. Each lists its tests for a card, and runs one: that gives why it fails, or None."""

import argparse
import dataclasses
import itertools
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import card as cards
import driver
import programs
import run as piglit

import fuzz
import machines
from c_library import Library
from launch import SavedProgram
from program import CHIP_FEATURES

FIRST_SEED = 1000


def list_piglit(card):
    return piglit.SAMPLE


def run_piglit(name, card, args, scratch):
    if card.target != "spirv64" and "ROCM_DEVICE_LIB_PATH" not in os.environ:
        raise cards.Skipped("ROCm's device libraries are missing")
    os.environ |= {"PIGLIT_CL_PLATFORM": card.platform, "PIGLIT_CL_DEVICE": card.name}
    preloads = [args.build / "libpiglit-spirv-shim.so"] * (card.target == "spirv64")
    preloads += [args.library] * (args.library != driver.LOADER)
    for source in piglit.programs(name) or [Path(name)]:
        why = piglit.failure(source, card.target, [args.burin, *card.flags], None, preloads, scratch)
        if why == piglit.LACKING:
            raise cards.Skipped(why)
        if why:
            return why
    return None


class RandomKernelRunner(machines.OpenCl):
    """On the chosen device, and without the emulator's own build options."""

    def __init__(self, library, card):
        self.opened = driver.Driver(library).open(card.number)
        self.api, self.takes_spirv = Library(library), card.target == "spirv64"
        self.options = "" if "floats" in card.lacks else "-cl-fp32-correctly-rounded-divide-sqrt"
        self.device, self.context, self.queue = self.opened.device, self.opened.context, self.opened.queue

    def build(self, code, *_):
        return self.opened.from_spirv(code, self.options) if self.takes_spirv else self.opened.from_binary(code)


def list_random(card):
    return map(str, itertools.count(FIRST_SEED))


class KernelMaker(fuzz.Tester):
    """The random tester, made to keep its code in place of running it. It draws only kernels that the host can run."""

    def __init__(self, card, args):
        machines.TARGETS.setdefault(card.target, dataclasses.replace(machines.TARGETS["gfx1100"], chip=card.target))
        settings = {"target": card.target, "build": args.build, "without": [*CHIP_FEATURES, *card.lacks]}
        super().__init__(argparse.Namespace(**settings, forms=list(fuzz.FORMS), compiler=None, compile_only=False))
        self.card, self.burin, self.device = card, args.burin, self
        self.steps, self.codes = [], []

    @property
    def compiler(self):
        return [self.burin]

    def flags(self, *given):
        return super().flags(*given) + self.card.flags

    def run(self, _, code):
        self.codes.append((self.steps[-1].form, self.steps[-1].ir, code))
        return self.expected

    def make(self, seed):
        """Gives the kernel, the host's results, burin's code for each form, and a failure to compile, if any."""
        program = self.generate(seed)
        self.expected = self.llvm.run(program)
        failure = self.check(program, seed, self.forms, self.steps.append)
        return SavedProgram.text_of(program), self.expected, self.codes, failure


def make_kernel(card, args, seed):
    return KernelMaker(card, args).make(seed)


def run_random(name, card, args, scratch):
    # Drivers bring an LLVM of their own, which does not share a process well with the host's.
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        try:
            paths = argparse.Namespace(build=args.build, burin=args.burin)
            saved, expected, codes, failure = pool.submit(make_kernel, card, paths, int(name)).result()
        except BrokenExecutor:
            raise cards.Skipped("LLVM crashes on the host") from None
    (scratch / "saved.kernel").write_text(saved)
    if failure:
        (scratch / f"{failure.form}.ll").write_text(failure.ir)
        return f"as {failure.form}, {failure.stage}: {failure.detail}"
    program, runner = SavedProgram(saved), RandomKernelRunner(args.library, card)
    for form, ir, code in codes:
        args.announce(f"burin's code, as {form}")
        (scratch / f"{form}.ll").write_text(ir)
        (scratch / f"{form}.bin").write_bytes(code)
        if failure := fuzz.difference(program, expected, runner.run(program, code)):
            return f"as {form}, {failure.detail}"
    return None


# In the order in which they run. The last goes on until the time is up.
PARTS = {
    "piglit": (list_piglit, run_piglit),
    "programs": (programs.list_modules, programs.run_module),
    "random": (list_random, run_random),
}
