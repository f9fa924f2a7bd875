"""For each file in shaders/, its inputs and the results that the host works out. Layouts are those of clang's IR."""

import math
import struct
from itertools import accumulate

from device import (
    R32I,
    RG32UI,
    RGBA16F,
    RGBA32F,
    STORAGE_TEXELS,
    UNIFORM,
    UNIFORM_TEXELS,
    WAVE_SIZE,
    Resource,
)
from judges import expect, pack, unpack

WORD = 2**32 - 1


def vectors(rng, count, lanes, low=-1, high=1):
    """Multiples of 1/256, which a half holds too."""
    return [[rng.randint(int(low * 256), int(high * 256)) / 256 for _ in range(lanes)] for _ in range(count)]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def plus(a, b, factor=1):
    return [x + y * factor for x, y in zip(a, b, strict=True)]


def times(a, factor):
    return [x * factor for x in a]


def unit(a):
    return times(a, 1 / math.hypot(*a))


def cross(a, b):
    return [a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3)]


def clamp(x, low, high):
    return min(max(x, low), high)


def signed(x, bits=32):
    return x - (x >> (bits - 1) << bits)


def blur(run, rng):
    width, height, edge, taps = 11, 6, 0.7, [0.06, 0.24, 0.40, 0.24, 0.06]
    image = vectors(rng, width * height, 4, 0, 1.25)
    result = Resource(bytes(16 * len(image)), STORAGE_TEXELS, RGBA32F)
    size = Resource(pack("iif", width, height, edge), UNIFORM)
    run([2, 1], {0: Resource(pack("f", image), UNIFORM_TEXELS, RGBA32F), 1: result, 2: size})
    expected = []
    for place, centre in enumerate(image):
        y, x = divmod(place, width)
        total, weights = [0] * 4, 0
        for dy, dx in ((dy, dx) for dy in range(-2, 3) for dx in range(-2, 3) if 0 <= y + dy < height):
            colour = image[(y + dy) * width + clamp(x + dx, 0, width - 1)]
            if (difference := math.dist(colour[:3], centre[:3])) <= edge:
                weight = taps[dy + 2] * taps[dx + 2] * math.exp(-difference)
                total, weights = plus(total, colour, weight), weights + weight
        expected.append([min(each / weights, 1.0) for each in total])
    expect(unpack("f", result), expected, 1e-4)


def cull_append(run, rng):
    count, eye, mask = 100, [3.0, -20.0, 1.0], 5
    planes = [[sign * (axis == lane) for lane in range(3)] + [30] for axis in range(3) for sign in (1, -1)]
    instances = [
        (centre, rng.randrange(9), rng.randrange(8), rng.randrange(99)) for centre in vectors(rng, 128, 3, -45, 45)
    ]
    visible, counter = Resource(bytes(8 * count)), Resource(bytes(4))
    camera = Resource(pack("24f3f4xII", planes, eye, mask, count), UNIFORM)
    run([2], {0: Resource(pack("3f4xfII", instances)), 1: visible, 2: camera, 3: counter})
    expected = [
        (place, mesh * 8 + min((int(math.dist(eye, centre)) | 1).bit_length() - 1, 7))
        for place, (centre, radius, layers, mesh) in enumerate(instances[:count])
        if layers & mask and all(dot(plane[:3], centre) + plane[3] >= -radius for plane in planes)
    ]
    expect(unpack("I", counter), [len(expected)])
    assert sorted(struct.iter_unpack("<II", visible.data[: 8 * len(expected)])) == expected


def half_normals(run, rng):
    heights = [rng.randrange(512) / 256 for _ in range(256 * 256)]
    normals = Resource(bytes(8 * 256 * 8))
    run([2, 1], {0: Resource(pack("e", heights)), 1: normals})
    expected = [[0.0] * 4] * (256 * 8)
    for y, x in ((y, x) for y in range(8) for x in range(16)):
        right, left, below, above = (
            heights[(y + j & 255) * 256 + (x + i & 255)] for i, j in [(1, 0), (-1, 0), (0, 1), (0, -1)]
        )
        seed = (y << 32 | x) * 0x9E3779B97F4A7C15 % 2**64
        expected[y * 256 + x] = [*unit(cross([0, below - above, 2], [2, right - left, 0])), (seed >> 56) / 255]
    expect(unpack("e", normals), expected, 4e-3)


def material_vm(run, rng):
    def push(number):
        return struct.unpack("I", struct.pack("f", number))[0] | 1

    def interpret(program, value):
        stack, steps = [value], iter(program)
        for word in steps:
            match word & 255:
                case 0:
                    return stack[-1]
                case 1:
                    stack.append(struct.unpack("f", struct.pack("I", word & ~255))[0])
                case 2 | 3 if len(stack) > 1:
                    top = stack.pop()
                    stack[-1] = stack[-1] * top if word & 1 else stack[-1] + top
                case 2 | 3:
                    pass
                case 4:
                    stack[-1] = math.sin(stack[-1])
                case 5:
                    for _ in range((word >> 8) * (stack[-1] < 0)):
                        next(steps)
                case 6:
                    fraction = stack[-1] % 1
                    stack[-1] = fraction * fraction * (3 - 2 * fraction)
                case _:
                    return -1.0
        return value

    program = [
        2,
        push(3),
        3,
        5 | 3 << 8,
        4,
        push(0.25),
        2,
        push(1.5),
        2,
        5 | 2 << 8,
        6,
        0,
        push(1),
        2,
        5 | 1 << 8,
        0,
        9,
    ]
    inputs = [row[0] + 1 / 1024 for row in vectors(rng, 64, 1, -1.5, 1)]
    values = Resource(pack("f", inputs))
    run([1], {0: Resource(pack("I", program)), 1: values})
    expect(unpack("f", values), [interpret(program, value) for value in inputs], 2e-3)


def particles(run, rng):
    count, attractor, dt, top_speed = 50, [0.5, 0.25, -1.0], 0.25, 1.25
    rows = [[*row[:7], abs(row[7]) + 0.5] for row in vectors(rng, 64, 8)]
    rows[3][:3] = attractor
    moved = Resource(bytes(32 * 64))
    frame = Resource(pack("3f4xfIf", attractor, dt, count, top_speed), UNIFORM)
    run([1], {0: Resource(pack("f", rows)), 1: moved, 2: frame})
    expected = []
    for row in rows[:count]:
        position, velocity = row[:3], row[4:7]
        if (distance := math.dist(position, attractor)) > 1e-3:
            velocity = plus(velocity, unit(plus(attractor, position, -1)), dt / (distance**2 * row[7]))
        velocity = times(velocity, min(1, top_speed / math.hypot(*velocity)))
        position = plus(position, velocity, dt)
        if position[1] < 0:
            position[1], velocity[1] = -position[1], -velocity[1]
            velocity = times(velocity, 0.8)
        expected.append([position, row[3] + dt, velocity, row[7]])
    expect(unpack("f", moved), [expected, [0.0] * 8 * (64 - count)], 1e-4)


def scan(run, rng):
    groups = [[rng.getrandbits(20) for _ in range(256)] for _ in range(3)]
    data, totals = Resource(pack("I", groups)), Resource(bytes(12))
    run([3], {0: data, 1: totals})
    expect(unpack("I", data), [list(accumulate(group)) for group in groups])
    expect(unpack("I", totals), [sum(group) for group in groups])


def wave_reduce(run, rng):
    pixels = vectors(rng, 128, 4, 0.125, 2)
    stats = Resource(bytes(32))
    run([2], {0: Resource(pack("f", pixels)), 1: stats})
    expected = []
    for first in (0, 64):
        lights = [dot(pixel[:3], [0.2126, 0.7152, 0.0722]) for pixel in pixels[first : first + 64]]
        wave = lights[:WAVE_SIZE]
        expected.append([2 ** (sum(map(math.log2, lights)) / 64), max(wave), sum(x > 1 for x in wave), wave[0]])
    expect(unpack("f", stats), expected, 1e-4)


def sphere_tracer(run, _):
    spheres, albedo = [[-1, 0, 4, 1], [1.25, 0.5, 5, 1.5], [0, -21.5, 5, 20]], [0.25, 0.5, 1]
    far, light = 12, unit([1, 2, -2])
    picture = Resource(bytes(16 * 64))
    run([2, 2], {0: picture, 1: Resource(pack("12ff12xf12xff8x3f4x", spheres, albedo, far, light), UNIFORM)})
    expected = []
    for y, x in (divmod(place, 8) for place in range(64)):
        direction, shade, steps, travelled = unit([(x - 3.5) / 6, (y - 3.5) / 6, 1]), 0.0, 0, 0.0
        while steps < 24:
            at = times(direction, travelled)
            gap, nearest = min((math.dist(at, each[:3]) - each[3], place) for place, each in enumerate(spheres))
            if gap < 0.01:
                shade = albedo[nearest] * clamp(dot(unit(plus(at, spheres[nearest][:3], -1)), light), 0.0, 1.0)
                break
            if (travelled := travelled + gap) > far:
                break
            steps += 1
        expected.append([shade, nearest, steps, travelled])
    expect(unpack("f", picture), expected, 1e-3)


def tiled_product(run, rng):
    left, right, bias = vectors(rng, 8, 12), vectors(rng, 12, 8), [1.5, -4]
    columns = list(zip(*right, strict=True))
    for constants, factor in [({}, 1), ({7: pack("f", 2), 8: pack("I", 1)}, -2)]:
        product = Resource(bytes(4 * 64))
        inputs = {0: Resource(pack("f", left)), 1: Resource(pack("f", right))}
        run([2, 2], {0: product}, inputs, push=pack("IIff", 12, 8, bias), constants=constants)
        expect(
            unpack("f", product), [factor * (bias[y // 4] + dot(left[y], each)) for y in range(8) for each in columns]
        )


def skinning(run, rng):
    layout, bones = "3f4x4I4fI", [vectors(rng, 3, 4) for _ in range(5)]
    rows = [
        [position, [rng.randrange(5) for _ in range(4)], [rng.randrange(4) / 4 for _ in range(4)], 7]
        for position in vectors(rng, 13, 3)
    ]
    vertices, stretched, counter = Resource(pack(layout, rows)), Resource(bytes(64)), Resource(bytes(4))
    run([1], {0: Resource(pack("f", bones)), 1: vertices, 2: stretched, 3: counter})
    for place, row in enumerate(rows):
        position, chosen, weights, _ = row
        total = [0.0] * 3
        for bone, weight in list(zip(chosen, weights, strict=True))[: [*weights, 0].index(0)]:
            total = plus(total, [dot(each, [*position, 1]) for each in bones[bone]], weight)
        row[0], row[3], weights[place & 3] = total, int(total != position), len(rows)
    expect(unpack(layout, vertices), rows)
    [count] = unpack("I", counter)
    expect(sorted(unpack("I", stretched)[:count]), [place for place, row in enumerate(rows) if row[0][0] > 0])


def wave_buckets(run, rng):
    keys, results = [rng.randrange(5) for _ in range(32)], Resource(bytes(16 * 32))
    run([1], {0: Resource(pack("I", keys)), 1: results})
    size, expected = WAVE_SIZE, []
    for lane, key in enumerate(keys):
        wave = {other: keys[other] for other in range(32) if other // size == lane // size}
        alike, order = [other for other in wave if wave[other] == key], sorted(set(wave.values()))
        votes = sum(1 << other % size for other in wave if order.index(wave[other]) > 1)
        if key in (0, 2):
            votes += sum(each in (0, 2) for each in wave.values()) << 16
        else:
            votes += (key == 1) * (max(alike) - 40 << 16) + ((3 not in wave.values()) << 15)
        expected.append([sum(alike), votes & WORD, sum(wave.values()) + keys[lane ^ 1] * 256, size])
    expect(unpack("I", results), expected)


def bindless(run, rng):
    tables, shades = [[rng.randint(-99, 99) for _ in range(8)] for _ in range(3)], vectors(rng, 8, 4)
    palettes = [Resource(pack("i", each), UNIFORM_TEXELS, R32I) for each in tables]
    pairs = Resource(pack("I", list(range(20))), STORAGE_TEXELS, RG32UI)
    colours = Resource(pack("e", shades), STORAGE_TEXELS, RGBA16F)
    outputs, levels = [Resource(bytes(16)), Resource(bytes(16))], Resource(pack("i", tables[0]), STORAGE_TEXELS, R32I)
    run([1], {0: palettes, 1: pairs, 2: colours, 3: outputs, 5: levels})
    for parity, output in enumerate(outputs):
        expect(unpack("i", output), [tables[lane % 3][lane] for lane in range(parity, 8, 2)])
    expect(unpack("I", pairs), [[(2 * lane, 11) for lane in range(8)], 16, 17, 18, 19])
    expect(unpack("e", colours), [times(each[::-1], 2) for each in shades])
    expect(unpack("i", levels), [each - 5 for each in tables[0]])


def library_reals(row, a, b):
    x, y, z, w = row
    size, normal, ray = abs(x) + 0.5, [0, 0.6, 0.8], unit(row[:3])
    cosine = dot(normal, ray)
    return [
        *(f(x) for f in (math.tan, math.asin, math.acos, math.atan)), math.atan2(x, y),
        *(f(x) for f in (math.sinh, math.cosh, math.tanh)),
        math.log(size), math.log10(size), size**y, size**-0.5, 1 / size, math.fmod(9 * x, size),
        math.ceil(4 * x), math.trunc(4 * x), round(4 * x), math.degrees(x), math.radians(x), y >= x,
        x + (y - x) * z, (x > 0) - (x < 0),
        *plus(times(ray, 0.5), normal, -0.5 * cosine - math.sqrt(1 - 0.25 * (1 - cosine**2))),
        *times(normal, 1 if dot(row[:3], [w, z, y]) < 0 else -1),
        *cross(row[:3], normal),
        struct.unpack("<e", pack("H", a & 0xBFFF | 0x400))[0],
        3 * struct.unpack("<d", pack("II", a, 0x40000000 | b >> 12))[0],
    ]  # fmt: skip


def library_words(a, b):
    def low(x):
        return (x & -x).bit_length() - 1

    def high(x):
        return max(x, ~x).bit_length() - 1

    def bytes_dot(layout):
        return 5 + dot(*(struct.unpack(layout, pack("I", each)) for each in (a, b)))

    wide, [real] = a << 32 | b, struct.unpack("f", pack("I", a))
    return [each & WORD for each in [
        int(f"{a:032b}"[::-1], 2), low(a), high(a), high(signed(a)), low(wide), high(wide), high(signed(wide, 64)),
        clamp(signed(a), -1, 1), int(math.fmod(signed(a), 7)), abs((b >> 1) - 9),
        bytes_dot("4b"), bytes_dot("4B"), dot([a & 255, 2, -3], [4, b & 255, a >> 24]),
        3 + (a + b >> 32), clamp(a, 100, 1 << 20), bool(a and b), bool(a or b), math.isinf(real), math.isnan(real),
    ]]  # fmt: skip


def library(run, rng):
    rows = [[x + 1 / 1024, *rest] for x, *rest in vectors(rng, 16, 4, -0.9, 0.9)]
    pairs = [(0, 0), (0, 6), (WORD, WORD), (0x7F800000, 0), (0xFFC00000, 1), (500, 1 << 31)]
    pairs += [(rng.getrandbits(32), rng.getrandbits(32)) for _ in range(10)]
    reals, words = Resource(bytes(4 * 48 * 16)), Resource(bytes(4 * 48 * 16))
    run([1], {0: Resource(pack("f", rows)), 1: Resource(pack("I", pairs)), 2: reals, 3: words})
    expect(unpack("33f60x", reals), [library_reals(row, *pair) for row, pair in zip(rows, pairs, strict=True)], 1e-3)
    expect(unpack("19I116x", words), [library_words(*pair) for pair in pairs])


def transforms(run, rng):
    matrices, items, keys = vectors(rng, 6, 9), [1, 5, 0, 3, 4], [(0.5, 1), (1.5, 2), (4.0, 0)]
    frames, counter = Resource(pack("f", matrices)), Resource(pack("I", len(items)))
    blend = Resource(pack("8xII8xf4x", 0, 2, 0.5), UNIFORM)
    run([1], {0: blend, 1: frames, 2: Resource(pack("I", items)), 3: counter})
    for item in items[1:]:
        time, diagonal = keys[(item + 2) % 3]
        matrices[item] = times(matrices[item], 1.5)
        matrices[item][4 * diagonal] = time
    expect(unpack("f", frames), matrices)
    expect(unpack("I", counter), [1])
