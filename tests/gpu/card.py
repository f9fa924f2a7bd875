"""The devices that the installed OpenCL drivers offer, and what burin can give each."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The other files of this folder import this one first, and so find these too.
sys.path += [str(ROOT / folder) for folder in ("tools", "tests/spirv", "tests/fuzz", "tests/piglit")]
from driver import Refused  # noqa: E402

PLATFORM_VERSION, PLATFORM_NAME = 0x0901, 0x0902
TYPE, ADDRESS_BITS, NAME, DRIVER_VERSION, EXTENSIONS, IL_VERSION = 0x1000, 0x100D, 0x102B, 0x102D, 0x1030, 0x105B
FLOAT_CONFIG = 0x101B
GPU, DENORMALS, EXACT_DIVISION = 1 << 2, 1 << 0, 1 << 7


class Skipped(Exception):
    """The test says nothing about burin on this device."""


@dataclass(frozen=True)
class Card:
    number: int  # among all devices of all platforms
    name: str
    platform: str
    driver: str
    is_gpu: bool
    lacks: list  # features of the random kernels, whose results OpenCL leaves to the device
    target: str  # an AMD chip or spirv64; empty if burin has nothing for the device
    flags: list  # for burin


def describe(cl, burin, chip):
    chips = subprocess.check_output([burin, "-mcpu=help"], text=True).split()

    def integer(device, key):
        return int.from_bytes(cl.query("clGetDeviceInfo", device, key), "little")

    def newest_spirv(device):
        try:
            return max(re.findall(r"SPIR-V_(1\.[0-6])", cl.text("clGetDeviceInfo", device, IL_VERSION)), default="")
        except Refused:  # before OpenCL 2.1
            return ""

    for number, (platform, device) in enumerate(cl.devices()):
        kind, bits = (integer(device, key) for key in (TYPE, ADDRESS_BITS))
        name, version, extensions = (
            cl.text("clGetDeviceInfo", device, key) for key in (NAME, DRIVER_VERSION, EXTENSIONS)
        )
        owner, release = (cl.text("clGetPlatformInfo", platform, key) for key in (PLATFORM_NAME, PLATFORM_VERSION))
        # ROCm names a device as in gfx942:sramecc+:xnack-. Other drivers for the same card load no code objects.
        target, flags = chip if chip and name.startswith("gfx") else name.split(":")[0], []
        if target not in chips:
            spirv = bits == 64 and newest_spirv(device)
            target, flags = ("spirv64", [f"--spirv-max-version={spirv}"]) if spirv else ("", [])
        lacks = []
        if target == "spirv64":
            floats = integer(device, FLOAT_CONFIG)
            has = {
                "denormals": floats & DENORMALS,
                "floats": floats & EXACT_DIVISION,
                "double": "cl_khr_fp64" in extensions,
            }
            lacks = [feature for feature, is_there in has.items() if not is_there]
        driver = f"{owner}, {release.strip()}, driver {version}"
        yield Card(number, name, owner, driver, bool(kind & GPU), lacks, target, flags)
