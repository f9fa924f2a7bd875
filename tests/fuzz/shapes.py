"""Kernels that grow in one direction, to find costs that grow faster than the input.

They have the random kernels' parameters and one defined result, so the host can judge them too. Most keep their state
in the stack slot %state. A loop seldom goes round twice, so that a deep nest ends.
"""

import random

from launch import GLOBAL, INPUT_BYTES, LOCAL, Launch

PRIVATE, CONSTANT, GENERIC = (f"ptr addrspace({space})" for space in ("PRIVATE", "CONSTANT", "GENERIC"))
SHAPES = {}  # name: (function, a size that compiles in some tens of milliseconds)


def shape(size):
    def register(function):
        SHAPES[function.__name__] = function, size
        return function

    return register


class Shape(Launch):
    """Stands where a Program does."""

    group_size, row, arguments, outputs, features = 32, 16, (3, 5), (), ()
    input = random.Random(0).randbytes(INPUT_BYTES)

    def __init__(self, name, size):
        self.before, self.slots, self.lines, self.names = [], [], [], 0
        SHAPES[name][0](self, size)

    def text(self):
        return "\n".join([
            *self.before,
            f"define KERNEL void @kernel({GLOBAL} %out, {GLOBAL} %in, {GLOBAL} %counters, i32 %a, i64 %b) {{",
            "entry:", "%state = alloca i32, addrspace(PRIVATE)", *self.slots,
            "%id = call CALLED i32 @local_id()", "%group = call CALLED i32 @group_id()",
            "%first = shl i32 %group, 5", "%item = add i32 %first, %id",
            f"%row = getelementptr [4 x i32], {GLOBAL} %out, i32 %item",
            f"%spare = getelementptr i32, {GLOBAL} %row, i32 1",
            f"%own = getelementptr i32, {GLOBAL} %in, i32 %item",
            f"%x = load i32, {GLOBAL} %own", f"store i32 %x, {PRIVATE} %state",
            *self.lines,
            "br label %end", "end:",
            f"%result = load i32, {PRIVATE} %state", f"store i32 %result, {GLOBAL} %row", "ret void", "}", "",
        ])  # fmt: skip

    def __call__(self, *lines):
        self.lines += lines

    def emit(self, text):
        self.names += 1
        self(f"%t{self.names} = {text}")
        return f"%t{self.names}"

    def slot(self, name, type_="i32"):
        self.slots.append(f"%{name} = alloca {type_}, addrspace(PRIVATE)")
        return f"%{name}"

    def get(self, slot="%state"):
        return self.emit(f"load i32, {PRIVATE} {slot}")

    def put(self, value, slot="%state"):
        self(f"store i32 {value}, {PRIVATE} {slot}")

    def mix(self, value, slot="%state"):
        product = self.emit(f"mul i32 {self.get(slot)}, 1664525")
        self.put(self.emit(f"add i32 {product}, {value}"), slot)

    def word(self, index):
        pointer = self.emit(f"getelementptr i32, {GLOBAL} %own, i32 {index % 900}")
        return self.emit(f"load i32, {GLOBAL} {pointer}")

    def effect(self):
        """Keeps a branch from becoming a select."""
        self(f"store i32 {self.get()}, {GLOBAL} %spare")

    def chance(self, odds, slot="%state"):
        """A condition that holds once in so many times."""
        self.mix(1013904223, slot)
        return self.emit(f"icmp ult i32 {self.get(slot)}, {2**32 // odds}")

    def go(self, label, then=None):
        self(f"br label %{label}", f"{then or label}:")

    def fork(self, condition, taken, other, then=None):
        self(f"br i1 {condition}, label %{taken}, label %{other}", f"{then or other}:")


# Straight code.


@shape(1000)
def straight(k, n):
    for i in range(n):
        k.mix(k.word(i))


@shape(500)
def pressure(k, n):
    values = [k.emit(f"mul i32 {k.word(i)}, {2 * i + 3}") for i in range(n)]
    for value in values + values[::-1]:
        k.mix(value)


@shape(1000)
def scalar_pressure(k, n):
    """At ten times the size, more than the lanes of all vector registers hold."""
    uniform, values = k.slot("uniform"), []
    k.put("%a", uniform)
    for i in range(n):
        k.mix(i, uniform)
        values.append(k.get(uniform))
    for value in values[::-1]:
        k.mix(value, uniform)
    k.mix(k.get(uniform))


@shape(500)
def loop_pressure(k, n):
    slots = [k.slot(f"v{i}") for i in range(n)]
    for i, slot in enumerate(slots):
        k.put(i, slot)
    k.go("loop")
    for i, slot in enumerate(slots):
        k.mix(k.get(slots[i - 1] if i else "%state"), slot)
    k.fork(k.chance(2), "loop", "done")
    for slot in slots:
        k.mix(k.get(slot))


@shape(1000)
def memory(k, n):
    k.before.append(f"@shared = internal addrspace(3) global [{32 * 64} x i32] undef")
    base = k.emit(f"getelementptr [64 x i32], {LOCAL} @shared, i32 %id")
    for i in range(n):
        k(f"store i32 {k.word(i)}, {LOCAL} " + k.emit(f"getelementptr i32, {LOCAL} {base}, i32 {i % 64}"))
        k.mix(k.emit(f"load i32, {LOCAL} " + k.emit(f"getelementptr i32, {LOCAL} {base}, i32 {i % 64 // 2}")))


@shape(500)
def barriers(k, n):
    for i in range(n):
        k.mix(k.word(i))
        k.effect()
        k("call CALLED void @barrier()")


@shape(300)
def atomics(k, n):
    """Each becomes a loop, in the middle of one block."""
    for _ in range(n):
        k.mix(k.emit(f"atomicrmw nand {GLOBAL} %spare, i32 {k.get()} monotonic"))


@shape(500)
def members(k, n):
    """A long chain of inserts into a record."""
    type_, record = "{i32, [7 x i32]}", "zeroinitializer"
    for i in range(n):
        record = k.emit(f"insertvalue {type_} {record}, i32 {k.word(i)}, 1, {i % 7}")
        k.mix(k.emit(f"extractvalue {type_} {record}, " + ("0" if i % 2 else f"1, {i * 3 % 7}")))


@shape(200)
def wide_record(k, n):
    type_, record = f"[{n} x i32]", "zeroinitializer"
    for i in range(n):
        record = k.emit(f"insertvalue {type_} {record}, i32 {k.word(i)}, {i}")
    for i in range(n):
        k.mix(k.emit(f"extractvalue {type_} {record}, {i}"))


@shape(1000)
def offsets(k, n):
    pointer = "%own"
    for i in range(n):
        pointer = k.emit(f"getelementptr i32, {GLOBAL} {pointer}, i32 {-2 if i % 2 else 2}")
        k.mix(k.emit(f"load volatile i32, {GLOBAL} {pointer}"))


# Control flow in sequence.


@shape(400)
def diamonds(k, n):
    for i in range(n):
        k.fork(k.chance(2), f"else{i}", f"then{i}")
        k.mix(k.word(i))
        k.go(f"join{i}", f"else{i}")
        k.effect()
        k.go(f"join{i}")


@shape(300)
def live_through(k, n):
    """Many values, each live through many blocks."""
    values = [k.emit(f"mul i32 {k.word(i)}, {k.get()}") for i in range(n)]
    for value in values:
        k.mix(value)
    diamonds(k, n)
    for value in values:
        k.mix(value)


@shape(300)
def variables(k, n):
    """Many variables, each set in one of many branches."""
    slots = [k.slot(f"v{i}") for i in range(n)]
    for slot in slots:
        k.put(0, slot)
    for i, slot in enumerate(slots):
        k.fork(k.chance(2), f"join{i}", f"then{i}")
        k.put(k.word(i), slot)
        k.go(f"join{i}")
    for slot in slots:
        k.mix(k.get(slot))


@shape(500)
def exits(k, n):
    for i in range(n):
        k.effect()
        k.fork(k.chance(n), "end", f"next{i}")


@shape(1000)
def dead_exits(k, n):
    """Branches on constants, each of which takes an operand from one phi."""
    for i in range(n):
        k.mix(i)
        k.fork(k.emit(f"icmp eq i32 {i}, -1"), "end", f"next{i}")


@shape(500)
def returns(k, n):
    for i in range(n):
        k.effect()
        k.fork(k.chance(n), f"leave{i}", f"next{i}", f"leave{i}")
        k("ret void", f"next{i}:")


@shape(400)
def continues(k, n):
    k.go("loop")
    for i in range(n):
        k.effect()
        k.fork(k.chance(n), "end" if i % 2 else "loop", f"next{i}")


@shape(300)
def loops(k, n):
    for i in range(n):
        k.go(f"loop{i}")
        k.mix(k.word(i))
        k.fork(k.chance(2), f"loop{i}", f"done{i}")


@shape(200)
def counted_loops(k, n):
    """Each can be unrolled."""
    for i in range(n):
        counter = k.slot(f"counter{i}")
        k.put(0, counter)
        k.go(f"loop{i}")
        k.mix(k.word(i))
        k.put(count := k.emit(f"add i32 {k.get(counter)}, 1"), counter)
        k.fork(k.emit(f"icmp ult i32 {count}, 3"), f"loop{i}", f"done{i}")


@shape(600)
def switch(k, n):
    cases = " ".join(f"i32 {i}, label %case{i}" for i in range(n))
    k(f"switch i32 {k.emit(f'urem i32 %x, {n + 1}')}, label %done [{cases}]", "case0:")
    for i in range(n):
        k.mix(k.emit(f"mul i32 {k.word(i)}, {2 * i + 3}"))
        k.go("done", f"case{i + 1}" if i + 1 < n else "done")


@shape(600)
def fall_through(k, n):
    cases = " ".join(f"i32 {i}, label %case{i}" for i in range(n))
    k(f"switch i32 {k.emit(f'urem i32 %x, {n}')}, label %end [{cases}]", "case0:")
    for i in range(n):
        k.mix(k.word(i))
        k.go(f"case{i + 1}")


@shape(300)
def switches(k, n):
    for i in range(n):
        k.mix(i)
        k(f"switch i32 {k.get()}, label %next{i} [i32 1, label %end i32 7, label %case{i}]", f"case{i}:")
        k.effect()
        k.go(f"next{i}")


@shape(300)
def pointers(k, n):
    """A chain of selects and phis of generic pointers."""
    slot = k.slot("pointer", GENERIC)
    other = k.emit(f"addrspacecast {GLOBAL} %row to {GENERIC}")
    k(f"store {GENERIC} {k.emit(f'addrspacecast {GLOBAL} %spare to {GENERIC}')}, {PRIVATE} {slot}")
    for i in range(n):
        old = k.emit(f"load {GENERIC}, {PRIVATE} {slot}")
        new = k.emit(f"select i1 {k.chance(n)}, {GENERIC} {other}, {GENERIC} {old}")
        k.fork(k.chance(2), f"join{i}", f"then{i}")
        k(f"store i32 {i}, {GENERIC} {new}", f"store {GENERIC} {new}, {PRIVATE} {slot}")
        k.go(f"join{i}")


# Nests.


def nest(k, n, leave, enter=lambda i: None):
    for i in range(n):
        k.go(f"head{i}")
        k.mix(k.word(i))
        enter(i)
    for i in reversed(range(n)):
        leave(i)


@shape(400)
def if_nest(k, n):
    def leave(i):
        k.go(f"join{i}")
        k.mix(i)

    nest(k, n, leave, lambda i: k.fork(k.chance(n), f"join{i}", f"then{i}"))


@shape(300)
def held_nest(k, n):
    """Each level holds a value while the inner ones run."""
    held = []

    def enter(i):
        held.append(k.get())
        k.fork(k.chance(n), f"join{i}", f"then{i}")

    def leave(i):
        k.go(f"join{i}")
        k.mix(held.pop())

    nest(k, n, leave, enter)


@shape(400)
def else_chain(k, n):
    def enter(i):
        k.fork(k.chance(n), f"then{i}", f"else{i}", f"then{i}")
        k.effect()
        k.go(f"join{i}", f"else{i}")

    def leave(i):
        k.go(f"join{i}")
        k.mix(i)

    nest(k, n, leave, enter)


@shape(300)
def do_nest(k, n):
    nest(k, n, lambda i: k.fork(k.chance(4 * n), f"head{i}", f"done{i}"))


@shape(300)
def uniform_nest(k, n):
    uniform = k.slot("uniform")
    k.put("%a", uniform)
    nest(k, n, lambda i: k.fork(k.chance(4 * n, uniform), f"head{i}", f"done{i}"))


@shape(200)
def for_nest(k, n):
    """Each level has its own counter, and goes round once."""
    once = k.emit("lshr i32 %a, 1")

    def leave(i):
        k.put(k.emit(f"add i32 {k.get(f'%counter{i}')}, 1"), f"%counter{i}")
        k.go(f"test{i}", f"done{i}")

    def enter(i):
        k.put(0, k.slot(f"counter{i}"))
        k.go(f"test{i}")
        k.fork(k.emit(f"icmp uge i32 {k.get(f'%counter{i}')}, {once}"), f"done{i}", f"body{i}")

    nest(k, n, leave, enter)


@shape(300)
def break_nest(k, n):
    """Each level may leave all of them."""
    nest(
        k,
        n,
        lambda i: k.fork(k.chance(4 * n), f"head{i}", f"done{i}"),
        lambda i: k.fork(k.chance(4 * n), "end", f"stay{i}"),
    )


@shape(200)
def irreducible_nest(k, n):
    """Each loop has a second entry, at its end."""

    def enter(i):
        k.fork(k.chance(4 * n), f"tail{i}", f"loop{i}")
        k.mix(i)

    def leave(i):
        k.go(f"tail{i}")
        k.fork(k.chance(4 * n), f"loop{i}", f"done{i}")

    nest(k, n, leave, enter)


@shape(300)
def irreducible_ring(k, n):
    """One loop that may be entered at any block."""
    fall_through(k, n)
    k.fork(k.chance(4), "case0", "done")


@shape(300)
def ladder(k, n):
    """Each block may go back one: a nest of loops that share their blocks."""
    k.go("step0")
    for i in range(n):
        k.effect()
        k.fork(k.chance(4), f"step{max(i - 1, 0)}", f"step{i + 1}")


@shape(200)
def two_way_ladder(k, n):
    """The same, entered at both ends."""
    k.fork(k.chance(2), f"step{n - 1}", "start")
    ladder(k, n)


# Many symbols.


def helper(name, body):
    return f"define internal CALLED i32 @{name}(i32 %v) {{\n{body}\nret i32 %r\n}}"


@shape(500)
def call_chain(k, n):
    k.before.append(helper("f0", "%r = add i32 %v, 1"))
    for i in range(n):
        k.before.append(
            helper(f"f{i + 1}", f"%w = call CALLED i32 @f{i}(i32 %v)\n%m = mul i32 %w, 3\n%r = xor i32 %m, {i}")
        )
    k.mix(k.emit(f"call CALLED i32 @f{n}(i32 %x)"))


@shape(500)
def calls(k, n):
    arms = "%c = icmp ult i32 %v, 99999\nbr i1 %c, label %t, label %j\nt:\n%d = udiv i32 77777, %e\nbr label %j\n"
    k.before.append(helper("f", f"s:\n%e = or i32 %v, 1\n{arms}j:\n%r = phi i32 [%v, %s], [%d, %t]"))
    for _ in range(n):
        k.mix(k.emit(f"call CALLED i32 @f(i32 {k.get()})"))


@shape(200)
def recursion(k, n):
    """A ring of functions, which stay calls."""
    for i in range(n):
        deeper = f"%w = lshr i32 %v, 9\n%d = call CALLED i32 @f{(i + 1) % n}(i32 %w)\n%s = add i32 %d, %v"
        test = "e:\n%c = icmp eq i32 %v, 0\nbr i1 %c, label %j, label %t"
        k.before.append(helper(f"f{i}", f"{test}\nt:\n{deeper}\nbr label %j\nj:\n%r = phi i32 [{i}, %e], [%s, %t]"))
    k.mix(k.emit("call CALLED i32 @f0(i32 %x)"))


@shape(300)
def kernels(k, n):
    """Each has its own local variable and table."""
    for i in range(n):
        k.before += [
            f"@local{i} = internal addrspace(3) global i32 undef",
            f"@table{i} = internal addrspace(CONSTANT) constant [2 x i32] [i32 {i}, i32 1]",
            f"define KERNEL void @k{i}({GLOBAL} %out, i32 %a) {{",
            f"%p = getelementptr i32, {CONSTANT} @table{i}, i32 %a\n%v = load i32, {CONSTANT} %p",
            f"%w = atomicrmw add {LOCAL} @local{i}, i32 %v monotonic\nstore i32 %w, {GLOBAL} %out\nret void\n}}",
        ]


@shape(500)
def tables(k, n):
    index = k.emit("and i32 %x, 1")
    for i in range(n):
        k.before.append(f"@table{i} = internal addrspace(CONSTANT) constant [2 x i32] [i32 {i}, i32 {7 * i}]")
        k.mix(k.emit(f"load i32, {CONSTANT} " + k.emit(f"getelementptr i32, {CONSTANT} @table{i}, i32 {index}")))


@shape(20000)
def table(k, n):
    items = ", ".join(f"i32 {i * 2654435761 % 2**31}" for i in range(n))
    k.before.append(f"@table = internal addrspace(CONSTANT) constant [{n} x i32] [{items}]")
    index = k.emit(f"urem i32 %x, {n}")
    k.mix(
        k.emit(f"load i32, {CONSTANT} " + k.emit(f"getelementptr [{n} x i32], {CONSTANT} @table, i32 0, i32 {index}"))
    )


# For the optimiser.


@shape(500)
def reloads(k, n):
    """Each load could look back past all the others."""
    for i in range(2 * n):
        k.mix(k.word(i * 7 % n))
        k.effect()


@shape(300)
def flags(k, n):
    """A phi of constants decides each branch."""
    for i in range(n):
        k.fork(k.chance(3), f"set{i}", f"clear{i}")
        k.effect()
        k.go(f"test{i}", f"set{i}")
        k.go(f"test{i}")
        k.fork(k.emit(f"phi i1 [true, %set{i}], [false, %clear{i}]"), f"next{i}", f"work{i}")
        k.mix(i)
        k.effect()
        k.go(f"next{i}")


@shape(300)
def bounds(k, n):
    """Ever more is known of one value."""
    for i in range(n):
        k.fork(k.emit(f"icmp eq i32 %x, {i}"), "end", f"next{i}")
        k.mix(k.emit(f"call i32 @llvm.umin.i32(i32 %x, i32 {i + 99})"))
        k.effect()
