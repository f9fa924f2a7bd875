#!/usr/bin/env python3
"""Run hand-written IR on lavapipe, for what neither clang nor the random tester emits: run_values.py BURIN [NAME...]

Each check is the body of a shader. There, %id is the invocation and %data points to the buffer at binding 0.
"""

import itertools
import math
import operator
import random
import struct
import sys
from functools import partial

import judges
from device import R32I, STORAGE_TEXELS, UNIFORM, WAVE_SIZE, Resource, Vulkan
from judges import expect, pack, unpack

WORD = 2**32 - 1
BYTES = 'target("spirv.VulkanBuffer", [0 x i8], 12, 1)'
SHADER = """
target triple = "spirv-unknown-vulkan1.3-compute"
{symbols}
define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="{size},1,1" {{
entry:
  %token = call token @llvm.experimental.convergence.entry()
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %handle = call {handle} @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %start = call ptr addrspace(11) @llvm.spv.resource.getpointer({handle} %handle, i32 0)
  %data = addrspacecast ptr addrspace(11) %start to ptr
  %own = getelementptr i32, ptr %data, i32 %id
{body}
  ret void
}}
"""
CHECKS = []


def check(function):
    CHECKS.append(function)
    return function


def run(burin, device, body, data, size, symbols="", holds="i32", more=None, flags=(), lacks=None):
    handle = f'target("spirv.VulkanBuffer", [0 x {holds}], 12, 1)'
    ir = SHADER.format(symbols=symbols, size=size, handle=handle, body=body).encode()
    assert not lacks or lacks not in judges.features_of(burin, ir, *flags), f"it needs {lacks}"
    buffer = Resource(data)
    device.run(judges.valid_shader(burin, ir, *flags), [1], {0: buffer, **(more or {})})
    return buffer


@check
def address_through_any_arithmetic(shade):
    body = """
      %a = alloca i32
      %b = alloca i32
      store i32 11, ptr %a
      store i32 22, ptr %b
      %given = load i32, ptr %own
      %isA = icmp ne i32 %given, 0
      %ofA = ptrtoint ptr %a to i64
      %ofB = ptrtoint ptr %b to i64
      %zero = zext i32 %given to i64
      %stillB = xor i64 %ofB, %zero
      %chosen = select i1 %isA, i64 %ofA, i64 %stillB
      %p = inttoptr i64 %chosen to ptr
      %found = load i32, ptr %p
      store i32 %found, ptr %own"""
    expect(unpack("I", shade(body, struct.pack("2I", 0, 1), 2)), [22, 11])


@check
def byte_address_buffer(shade):
    """Neighbours write parts of one word at once."""
    body = f"""
      %size = call i32 @llvm.spv.resource.getdimensions.x({BYTES} %handle)
      %at = mul i32 %id, 7
      %p = call ptr addrspace(11) @llvm.spv.resource.getpointer({BYTES} %handle, i32 %at)
      %word = load i32, ptr addrspace(11) %p, align 1
      %sum = add i32 %word, %size
      %q = getelementptr i8, ptr addrspace(11) %p, i32 3
      store i32 %sum, ptr addrspace(11) %q, align 1
      %short = trunc i32 %id to i16
      store i16 %short, ptr addrspace(11) %p, align 1"""
    rows = [random.Random(lane).randbytes(7) for lane in range(16)]
    result = shade(body, b"".join(rows), 16, holds="i8")
    expect(
        unpack("HBI", result),
        [(i, row[2], int.from_bytes(row[:4], "little") + 112 & WORD) for i, row in enumerate(rows)],
    )


@check
def traps(shade):
    """A trap ends its invocation, from a callee and from a loop, whatever follows it."""
    symbols = """
      define internal void @require(i1 %holds) {
        br i1 %holds, label %fine, label %stop
      stop:
        call void @llvm.trap()
        br label %fine
      fine:
        ret void
      }"""
    body = """
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %inside = icmp ult i32 %i, %id
      call void @require(i1 %inside)
      %next = add i32 %i, 1
      store i32 %next, ptr %own
      %more = icmp ult i32 %next, 5
      br i1 %more, label %loop, label %done
    done:
      store i32 99, ptr %own"""
    expect(unpack("I", shade(body, bytes(32), 8, symbols)), [0, 1, 2, 3, 4, 99, 99, 99])


@check
def table_of_pointers(shade):
    symbols = """
      @tile = internal addrspace(3) global [8 x i32] zeroinitializer
      @primes = internal constant [8 x i32] [i32 2, i32 3, i32 5, i32 7, i32 11, i32 13, i32 17, i32 19]
      @known = internal constant [2 x ptr]
        [ptr getelementptr (i32, ptr @primes, i32 2), ptr addrspacecast (ptr addrspace(3) @tile to ptr)]"""
    body = """
      %table = alloca [3 x ptr]
      call void @llvm.memcpy(ptr %table, ptr @known, i32 16, i1 false)
      %last = getelementptr ptr, ptr %table, i32 2
      store ptr %own, ptr %last
      %which = urem i32 %id, 3
      %slot = getelementptr ptr, ptr %table, i32 %which
      %chosen = load ptr, ptr %slot
      %value = load i32, ptr %chosen
      %is_own = icmp eq ptr %chosen, %own
      %bonus = select i1 %is_own, i32 1000, i32 %id
      %sum = add i32 %value, %bonus
      store i32 %sum, ptr %own"""
    result = shade(body, pack("I", list(range(50, 58))), 8, symbols)
    expect(unpack("I", result), [(5 + lane, lane, 1050 + lane)[lane % 3] for lane in range(8)])


@check
def pointer_that_walks(shade):
    """It steps through a struct, past the end of the array that is its first member."""
    body = """
      %record = alloca { [2 x i32], float, <2 x i16> }
      store { [2 x i32], float, <2 x i16> }
        { [2 x i32] [i32 1, i32 20], float 2.0, <2 x i16> <i16 3, i16 4> }, ptr %record
      %end = getelementptr i32, ptr %record, i32 %id
      br label %loop
    loop:
      %p = phi ptr [ %record, %entry ], [ %next, %loop ]
      %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
      %word = load i32, ptr %p
      %more = add i32 %sum, %word
      %next = getelementptr i8, ptr %p, i64 4
      %again = icmp ule ptr %next, %end
      br i1 %again, label %loop, label %done
    done:
      %a = ptrtoint ptr %next to i64
      %b = ptrtoint ptr %record to i64
      %bytes = sub i64 %a, %b
      %base = ptrtoint ptr %data to i64
      %place = add i64 %base, %bytes
      %target = inttoptr i64 %place to ptr
      store i32 %more, ptr %target"""
    expect(unpack("I", shade(body, bytes(20), 4)), [0, 1, 21, 0x40000015, 0x40040018])


@check
def many_indices(shade):
    steps = "".join(f"\n  %p{n + 1} = getelementptr [{n + 1} x i32], ptr %p{n}, i32 %id" for n in range(7))
    body = f"  %p0 = getelementptr i8, ptr %data, i32 4{steps}\n  store i32 %id, ptr %p7"
    expect(unpack("I", shade(body, pack("I", [9] * 58), 3)), [n // 28 if n % 28 == 1 else 9 for n in range(58)])


@check
def constant_buffer_as_words(shade):
    handle = 'target("spirv.VulkanBuffer", <{ float, half, half, double, <3 x i32> }>, 2, 0)'
    body = f"""
      %block = call {handle} @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr null)
      %first = call ptr addrspace(12) @llvm.spv.resource.getpointer({handle} %block, i32 0)
      %p = getelementptr i32, ptr addrspace(12) %first, i32 %id
      %word = load i32, ptr addrspace(12) %p
      store i32 %word, ptr %own"""
    words = list(range(70, 78))
    expect(unpack("I", shade(body, bytes(28), 7, more={1: Resource(pack("I", words), UNIFORM)})), words[:7])


@check
def atomics(shade):
    image = 'target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 24)'
    counter = 'target("spirv.VulkanBuffer", i32, 12, 1)'
    body = f"""
      %real = uitofp i32 %id to float
      atomicrmw fadd ptr %data, float %real monotonic
      atomicrmw fsub ptr addrspace(3) @shared, float 1.0 syncscope("workgroup") acq_rel
      %wide = getelementptr i8, ptr %data, i32 8
      atomicrmw add ptr %wide, i64 u0x80000000 seq_cst
      %local = alloca i32
      store i32 5, ptr %local
      %five = atomicrmw sub ptr %local, i32 %id monotonic
      %less = load i32, ptr %local
      %image = call {image} @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
      %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer({image} %image, i32 %five)
      atomicrmw min ptr addrspace(11) %texel, i32 %less monotonic
      %counter = call {counter} @llvm.spv.resource.counterhandlefrombinding(
        target("spirv.VulkanBuffer", [0 x float], 12, 1) %handle, i32 4, i32 0)
      call i32 @llvm.spv.resource.updatecounter({counter} %counter, i8 -1)
      call void @llvm.spv.group.memory.barrier.with.group.sync() [ "convergencectrl"(token %token) ]
      %total = load atomic float, ptr addrspace(3) @shared acquire, align 4
      %second = getelementptr i8, ptr %data, i32 4
      store atomic float %total, ptr %second release, align 4"""
    for flags in ([], ["--spirv-ext=all"]):
        more = {1: Resource(bytes(24), STORAGE_TEXELS, R32I), 4: Resource(pack("I", 100))}
        result = shade(body, bytes(16), 32, "@shared = addrspace(3) global float 0.0", "float", more, flags)
        expect(unpack("ffQ", result), [496.0, -32.0, 1 << 36])
        expect(unpack("i", more[1]) + unpack("I", more[4]), [0, 0, 0, 0, 0, -26, 68])


@check
def floats_that_glsl_leaves_undefined(shade):
    body = """
      %row = getelementptr [8 x float], ptr %data, i32 %id
      %pair = load <2 x float>, ptr %row
      %x = extractelement <2 x float> %pair, i32 0
      %y = extractelement <2 x float> %pair, i32 1
      %n = fptosi float %y to i32
      %pow = call float @llvm.pow(float %x, float %y)
      %powi = call float @llvm.powi(float %x, i32 %n)
      %exp10 = call float @llvm.exp10(float %y)
      %split = call { float, i32 } @llvm.frexp(float %x)
      %fraction = extractvalue { float, i32 } %split, 0
      %exponent = extractvalue { float, i32 } %split, 1
      %real = sitofp i32 %exponent to float
      %brain = fptrunc float %x to bfloat
      %twice = fadd bfloat %brain, %brain
      %back = fpext bfloat %twice to float"""
    for place, name in enumerate(["pow", "powi", "exp10", "fraction", "real", "back"]):
        body += f"\n  %p{place} = getelementptr float, ptr %row, i32 {place + 2}\n  store float %{name}, ptr %p{place}"
    pairs = [(-2.0, 3.0), (-3.0, -2.0), (0.0, 0.0), (0.0, 2.0), (-1.5, 0.5), (1.0, 7.0), (96.0, 1.5), (0.375, -3.0)]
    result = shade(body, pack("2f24x", pairs), len(pairs))
    powers = [x**y if x >= 0 or y == int(y) else math.nan for x, y in pairs]
    expected = [(x, y, p, x ** int(y), 10**y, *math.frexp(x), 2 * x) for (x, y), p in zip(pairs, powers, strict=True)]
    expect(unpack("f", result), expected, 1e-4)


@check
def zero_as_dividend(shade):
    body = """
      %y = load float, ptr %own
      %quotient = fdiv float 0.0, %y
      store float %quotient, ptr %own"""
    result = shade(body, pack("f", 0, math.nan, -2, math.inf), 4)
    expect(unpack("f", result), [math.nan, math.nan, 0, 0])
    expect(unpack("I", result)[2:], [0x80000000, 0])


@check
def matrices(shade):
    body = """
      %a = load <6 x i32>, ptr %data
      %turned = call <6 x i32> @llvm.matrix.transpose(<6 x i32> %a, i32 2, i32 3)
      %product = call <9 x i32> @llvm.matrix.multiply(<6 x i32> %turned, <6 x i32> %a, i32 3, i32 2, i32 3)
      %small = call <9 x i32> @llvm.spv.uclamp(<9 x i32> %product, <9 x i32> splat (i32 6), <9 x i32> splat (i32 50))
      store <9 x i32> %small, ptr %data, align 4"""
    expect(unpack("I", shade(body, pack("I", list(range(1, 10))), 1)), [6, 11, 17, 11, 25, 39, 17, 39, 50])


@check
def tokens(shade):
    """Lanes leave two loops at once in different rounds. One block then counts them under each token in turn."""
    count = 'call i32 @llvm.spv.wave.reduce.sum(i32 1) [ "convergencectrl"(token %{}) ]'
    body = f"""
      %last_i = and i32 %id, 1
      %last_j = urem i32 %id, 3
      br label %outer
    outer:
      %i = phi i32 [ 0, %entry ], [ %next_i, %latch ]
      %rounds = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %token) ]
      br label %inner
    inner:
      %j = phi i32 [ 0, %outer ], [ %next_j, %step ]
      %steps = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %rounds) ]
      %at_i = icmp eq i32 %i, %last_i
      %at_j = icmp eq i32 %j, %last_j
      %found = and i1 %at_i, %at_j
      br i1 %found, label %leave, label %step
    step:
      %next_j = add i32 %j, 1
      %more = icmp ult i32 %next_j, 3
      br i1 %more, label %inner, label %latch
    latch:
      %next_i = add i32 %i, 1
      br label %outer
    leave:
      %same_step = {count.format("steps")}
      %same_round = {count.format("rounds")}
      %all = {count.format("token")}
      %tens = mul i32 %same_round, 10
      %hundreds = mul i32 %all, 100
      %some = add i32 %same_step, %tens
      %digits = add i32 %some, %hundreds
      store i32 %digits, ptr %own"""
    lanes = range(WAVE_SIZE)
    expected = [sum((x % 6 == y % 6) + 10 * (x % 2 == y % 2) + 100 for y in lanes) for x in lanes]
    expect(unpack("I", shade(body, bytes(4 * WAVE_SIZE), WAVE_SIZE)), expected)


@check
def random_graphs(shade):
    """Long enough to pass the depth at which regions stop nesting. Each block hashes its number into the result."""
    for seed, backward in enumerate([0, 0, 0.1, 0.3]):
        rng, count = random.Random(seed), 70
        body = "  %state = alloca i32\n  %fuel = alloca i32\n  store i32 %id, ptr %state\n  store i32 40, ptr %fuel\n"
        body += "  br label %b0\n"
        targets = []
        for n in range(count):
            far = rng.randrange(n + 1) if rng.random() < backward else rng.choice([count, min(n + 3, count)])
            targets.append([n + 1, far, rng.randint(n + 1, count) if n % 9 == 0 else n + 1])
            body += f"""b{n}:
              %old{n} = load i32, ptr %state
              %mixed{n} = mul i32 %old{n}, 1103515245
              %new{n} = add i32 %mixed{n}, {n}
              store i32 %new{n}, ptr %state
              %left{n} = load i32, ptr %fuel
              %less{n} = call i32 @llvm.usub.sat(i32 %left{n}, i32 1)
              store i32 %less{n}, ptr %fuel
              %bits{n} = lshr i32 %new{n}, 28
              %spent{n} = icmp eq i32 %left{n}, 0
              %way{n} = select i1 %spent{n}, i32 0, i32 %bits{n}
              switch i32 %way{n}, label %b{n + 1} [ i32 1, label %b{far} i32 2, label %b{targets[n][2]} ]\n"""
        body += f"b{count}:\n  %result = load i32, ptr %state\n  store i32 %result, ptr %own"
        expected = []
        for state in range(32):
            n, fuel = 0, 40
            while n < count:
                state = state * 1103515245 + n & WORD
                n, fuel = targets[n][state >> 28 if fuel > 0 and state >> 28 < 3 else 0], fuel - 1
            expected.append(state)
        expect(unpack("I", shade(body, bytes(128), 32)), expected)


@check
def wide_comparisons(shade):
    """Of 64-bit sums of words, at the edges of their ranges, with no 64-bit integer in the shader."""
    edges = [0, 1, 2, 2**31 - 1, 2**31, 2**31 + 1, WORD - 1, WORD]
    pairs = list(itertools.product(edges, edges))
    extensions = {"zext": lambda x: x, "sext": lambda x: x - (x >> 31 << 32)}
    terms = {"add i64 %x, 0": lambda x, _: x, "add i64 %x, 2": lambda x, _: x + 2, "sub i64 %y, %x": lambda x, y: y - x}
    tests = {"eq": operator.eq, "slt": operator.lt, "ule": lambda x, y: x % 2**64 <= y % 2**64}
    for (first, x_of), (second, y_of) in itertools.product(extensions.items(), repeat=2):
        rows = list(itertools.product(terms, tests))
        body = f"""
          %other = getelementptr i32, ptr %own, i32 {len(pairs)}
          %a = load i32, ptr %own
          %b = load i32, ptr %other
          %x = {first} i32 %a to i64
          %y = {second} i32 %b to i64
          %all0 = add i32 0, 0"""
        for i, (term, test) in enumerate(rows):
            body += f"""
              %term{i} = {term}
              %test{i} = icmp {test} i64 %term{i}, %y
              %bit{i} = select i1 %test{i}, i32 {1 << i}, i32 0
              %all{i + 1} = or i32 %all{i}, %bit{i}"""
        body += f"\nstore i32 %all{len(rows)}, ptr %own"
        result = shade(body, pack("I", *zip(*pairs, strict=True)), len(pairs), lacks="shaderInt64")
        wide = [(x_of(a), y_of(b)) for a, b in pairs]
        wanted = [sum(tests[test](terms[term](x, y), y) << i for i, (term, test) in enumerate(rows)) for x, y in wide]
        expect(unpack("I", result)[: len(pairs)], wanted)


@check
def wide_counters(shade):
    """Loops as LLVM widens them. The last passes 32 bits, and must stay wide."""
    loops = [  # the start, the step, the test to go on, and the values of the counter
        ("0", 1, "ne i64 %next, %n", lambda n: range(n)),
        ("%n", -1, "sgt i64 %next, 0", lambda n: range(n, 0, -1)),
        ("-3", 2, "slt i64 %i, %n", lambda n: range(-3, n + 2, 2)),
        (WORD - 1, 1, "ult i64 %next, %far", lambda n: range(WORD - 1, WORD + n)),
    ]
    for start, step, test, counts in loops:
        body = f"""
          %word = load i32, ptr %own
          %some = and i32 %word, 255
          %n = zext i32 %some to i64
          %far = add i64 %n, {WORD}
          br label %loop
        loop:
          %i = phi i64 [ {start}, %entry ], [ %next, %loop ]
          %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
          %third = sdiv i64 %i, 3
          %low = trunc i64 %third to i32
          %more = add i32 %sum, %low
          %next = add nsw i64 %i, {step}
          %again = icmp {test}
          br i1 %again, label %loop, label %done
        done:
          store i32 %more, ptr %own"""
        result = shade(body, pack("I", *range(1, 9)), 8, lacks=None if "%far" in test else "shaderInt64")
        expect(unpack("I", result), [sum(int(i / 3) for i in counts(n)) & WORD for n in range(1, 9)])


@check
def earlier_versions(shade):
    body = """
      %row = getelementptr <4 x i8>, ptr %data, i32 %id
      %bytes = load <4 x i8>, ptr %row
      %odd = trunc i32 %id to i1
      %chosen = select i1 %odd, <4 x i8> %bytes, <4 x i8> splat (i8 7)
      store <4 x i8> %chosen, ptr %row"""
    for version in ("1.1", "1.2"):
        flags = [f"-mtriple=spirv-unknown-vulkan{version}-compute"]
        result = shade(body, bytes(range(8)), 2, holds="<4 x i8>", flags=flags)
        assert result.data == struct.pack("8B", 7, 7, 7, 7, 4, 5, 6, 7)


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    judges.skip_without_lavapipe()
    shade, names = partial(run, sys.argv[1], Vulkan()), sys.argv[2:]
    return judges.run_all(
        [(each.__name__, partial(each, shade)) for each in CHECKS if not names or each.__name__ in names]
    )


if __name__ == "__main__":
    sys.exit(main())
