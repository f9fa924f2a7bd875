"""Ordinary Triton kernels, which know nothing of burin, and a way to compile them where there is no card."""

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


@triton.jit
def gemm(a, b, c, m, n, k, ROWS: tl.constexpr, COLUMNS: tl.constexpr, DEPTH: tl.constexpr):
    """c[m, n] = a[m, k] @ b[k, n]"""
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for start in range(0, k, DEPTH):
        depth = start + tl.arange(0, DEPTH)
        left = tl.load(a + rows * k + depth[None, :], (rows < m) & (depth[None, :] < k), 0.0)
        right = tl.load(b + depth[:, None] * n + columns, (depth[:, None] < k) & (columns < n), 0.0)
        total = tl.dot(left, right, total)
    tl.store(c + rows * n + columns, total, (rows < m) & (columns < n))


@triton.jit
def attention(q, k, v, out, scale, QUERIES: tl.constexpr, KEYS: tl.constexpr, WIDTH: tl.constexpr):
    """Causal attention for one head, a block of keys at a time. The length is a multiple of QUERIES and of KEYS."""
    rows = tl.program_id(0) * QUERIES + tl.arange(0, QUERIES)[:, None]
    across = tl.arange(0, WIDTH)
    queries = tl.load(q + rows * WIDTH + across[None, :])
    highest = tl.full((QUERIES,), float("-inf"), tl.float32)
    weight = tl.zeros((QUERIES,), tl.float32)
    total = tl.zeros((QUERIES, WIDTH), tl.float32)
    for start in range(0, (tl.program_id(0) + 1) * QUERIES, KEYS):
        keys = start + tl.arange(0, KEYS)
        scores = tl.dot(queries, tl.load(k + keys[None, :] * WIDTH + across[:, None])) * scale
        scores = tl.where(keys[None, :] <= rows, scores, float("-inf"))
        new_highest = tl.maximum(highest, tl.max(scores, 1))
        decay, shares = tl.exp(highest - new_highest), tl.exp(scores - new_highest[:, None])
        values = tl.load(v + keys[:, None] * WIDTH + across[None, :])
        total = tl.dot(shares.to(values.dtype), values, total * decay[:, None])
        highest, weight = new_highest, weight * decay + tl.sum(shares, 1)
    tl.store(out + rows * WIDTH + across[None, :], total / weight[:, None])


@triton.jit
def softmax(x, out, width, BLOCK: tl.constexpr):
    """Of each row."""
    columns = tl.arange(0, BLOCK)
    places = tl.program_id(0) * width + columns
    row = tl.load(x + places, columns < width, float("-inf"))
    shares = tl.exp(row - tl.max(row, 0))
    tl.store(out + places, shares / tl.sum(shares, 0), columns < width)


@triton.jit
def saxpy(x, y, factor, count, BLOCK: tl.constexpr):
    """y += factor * x"""
    places = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = places < count
    tl.store(y + places, factor * tl.load(x + places, inside) + tl.load(y + places, inside), inside)


# The types of each kernel's arguments.
TYPES = {
    gemm: "*fp16 *fp16 *fp16 i32 i32 i32",
    attention: "*fp16 *fp16 *fp16 *fp16 fp32",
    softmax: "*fp32 *fp32 i32",
    saxpy: "*fp32 *fp32 fp32 i32",
}


def compile_for(chip, kernel, types=None, aligned=True, **settings):
    """Compiles as a launch on that chip would. The settings are the kernel's constants and Triton's options.

    If `aligned`, pointers and integers are multiples of 16 and tensors are under 2 GiB, as in most launches.
    """
    types = (types or TYPES[kernel]).split()
    constants = {name: settings.pop(name) for name in kernel.arg_names[len(types) :]}
    signature = dict(zip(kernel.arg_names, types + ["constexpr"] * len(constants), strict=True))
    hints = {"*": [["tt.divisibility", 16], ["tt.pointer_range", 32]], "i": [["tt.divisibility", 16]]}
    attributes = {(index,): hints.get(kind[0], []) for index, kind in enumerate(types) if aligned}
    source = triton.compiler.ASTSource(kernel, signature, constants, attributes)
    return triton.compile(source, GPUTarget("hip", chip, 64 if chip.startswith("gfx9") else 32), settings)
