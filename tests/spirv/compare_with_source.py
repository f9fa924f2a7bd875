#!/usr/bin/env python3
"""Give PoCL the same OpenCL C as source and as burin's SPIR-V, and compare.

An input is OpenCL C, or bitcode whose source is still where it was compiled. PoCL must build our SPIR-V of all that
it builds from source. Unless --build-only, each kernel then runs both ways on made-up arguments, and the memory that
it leaves must agree. A kernel that these arguments crash or leave idle when built from source is not counted.
"""

import argparse
import array
import multiprocessing
import random
import re
import signal
import struct
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import driver

SIDE, ELEMENTS, SECONDS = 16, 1 << 16, 120
CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "long": "q", "ulong": "Q"}
CODES |= {"float": "f", "double": "d"}
IMAGES = {"image2d_t": driver.IMAGE_2D, "image3d_t": driver.IMAGE_3D, "image2d_array_t": driver.IMAGE_2D_ARRAY}
# Contraction and the driver's own optimiser may round differently on the two ways in.
TOLERANCE = 1e-4


def layout(type_name):
    """The code of an element, and how many lanes take room. A pointer to anything unknown gets floats."""
    base, lanes = re.fullmatch(r"(.*?)(\d*)\*?", type_name.replace("unsigned ", "u")).groups()
    return CODES.get(base), {"": 1, "3": 4}.get(lanes) or int(lanes)


@cache
def contents(code, seed):
    """Small integers, which may serve as indices, or floats near 1."""
    rng = random.Random(seed)
    pattern = [rng.uniform(0.05, 1.2) if code in "fd" else rng.randrange(8) for _ in range(1021)]
    return array.array(code, pattern * (ELEMENTS // len(pattern))).tobytes()


def argument(place, space, type_name, name):
    if type_name in IMAGES:
        size = (2 * SIDE, 2 * SIDE, 1 if type_name == "image2d_t" else 4)
        return driver.Image(IMAGES[type_name], size, contents("f", place)[: size[0] * size[1] * size[2] * 16])
    if type_name == "sampler_t":
        return driver.Sampler()
    if space == "local":
        return driver.Local(1 << 15)
    code, lanes = layout(type_name)
    if space != "private":
        return driver.Buffer(contents(code or "f", place))
    if not code:
        code = "i"  # an enumeration; the driver refuses a struct of another size
    is_size = re.search(r"wid|height|size|^[wh]$|stride|pitch", name)
    value = 0.4 + place / 16 if code in "fd" else SIDE if is_size else 2
    return struct.pack(f"{lanes}{code}", *[value] * lanes)


def is_close(a, b):
    return a == b or (a != a and b != b) or abs(a - b) <= TOLERANCE * max(abs(a), abs(b), 1)


def verdict(codes, theirs, ours):
    if ours == theirs:
        return "identical"
    for code, left, right in zip(codes, theirs, ours, strict=True):
        if left != right:
            pairs = zip(array.array(code, left), array.array(code, right), strict=True)
            for index, (a, b) in enumerate(pairs):
                if not (is_close(a, b) if code in "fd" else a == b):
                    return f"FAILED: element {index} is {b}, and {a} from source"
    return "close"


def programs(args, path):
    """The source with its options, and the SPIR-V."""
    if path.suffix == ".cl":
        source, options, ir = path, "-cl-std=CL3.0", driver.ir_of(path, args.level)
    else:
        ir, options = path.read_bytes(), ""  # PoCL declares no image functions under -cl-std=CL1.2
        text = driver.output_of("llvm-dis-22", "-", given=ir).decode()
        source = Path(re.search(r'^source_filename = "(.*)"', text, re.M)[1])
    return source.read_bytes(), f"{options} -I{source.parent}", driver.valid_spirv(args.burin, ir)


def built(build, *arguments):
    try:
        return build(*arguments), ""
    except driver.Refused as error:
        return None, str(error)


def work(args, path, done, pipe):
    """Sends (kernel, verdict) before each step that may crash, with the verdict that a crash would earn, and after."""
    pipe.send(("", "FAILED: the module did not get as far as PoCL"))
    text, options, code = programs(args, path)
    cl = driver.Driver().open()
    pipe.send(("", "FAILED: PoCL crashed on the SPIR-V"))
    ours, log = built(cl.from_spirv, code)
    if ours and args.build_only:
        return pipe.send(("", "built"))
    pipe.send(("", "not built from source"))
    theirs, _ = built(cl.from_source, text, options)
    if not theirs:
        return None
    if not ours or cl.kernel_names(ours) != cl.kernel_names(theirs):
        return pipe.send(("", f"FAILED: the driver did not build the same kernels from the SPIR-V. {log}"))
    pipe.send(("", "built"))
    names = cl.kernel_names(theirs)[: args.most]
    for name in (name for name in names if name not in done):
        signal.alarm(SECONDS)
        pipe.send((name, "not run"))
        kernel = cl.kernel(theirs, name)
        parameters = cl.parameters(kernel)
        arguments = [argument(place, *each) for place, each in enumerate(parameters)]
        memories = [
            (each.data, layout(p[1])[0] or "f")
            for each, p in zip(arguments, parameters, strict=True)
            if hasattr(each, "data")
        ]
        try:
            expected = cl.run(kernel, arguments, (SIDE, SIDE), (4, 4))
        except driver.Refused:
            continue
        if expected != [data for data, _ in memories]:
            pipe.send((name, "FAILED: it did not run from SPIR-V"))
            found = cl.run(cl.kernel(ours, name), arguments, (SIDE, SIDE), (4, 4))
            pipe.send((name, verdict([code for _, code in memories], expected, found)))


def check(args, path):
    """A new process takes over from one that a kernel crashed."""
    verdicts = {}
    while True:
        known = len(verdicts)
        reader, writer = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.Process(target=work, args=(args, path, set(verdicts), writer))
        worker.start()
        writer.close()
        try:
            while True:
                verdicts.update([reader.recv()])
        except EOFError:
            worker.join()
        if not worker.exitcode or len(verdicts) == known or verdicts[""] != "built":
            return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("burin")
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--build-only", action="store_true")
    parser.add_argument("--most", type=int, help="kernels to run from each module")
    parser.add_argument("--level", default="2", help="Clang's -O, for inputs that are source")
    parser.add_argument("--all", action="store_true", help="fail on whatever is not counted, too")
    args = parser.parse_args()
    driver.skip_without_judges()
    counts = Counter()
    for path in args.inputs:
        for kernel, outcome in check(args, path).items():
            counts[outcome.partition(":")[0]] += 1
            print(f"{path.name} {kernel}: {outcome}", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())))
    uncounted = counts["not run"] + counts["not built from source"]
    return bool(counts["FAILED"] or not counts["built"] or (args.all and uncounted))


if __name__ == "__main__":
    sys.exit(main())
