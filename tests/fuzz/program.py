"""Random kernels with one defined result, as LLVM IR.

A kernel is a tree of statements over variables in stack slots; LLVM's mem2reg makes the phis. Any statement can be
deleted and the rest stays well defined, which is how a failure is reduced.
launch.py describes its parameters and its results.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, replace
from math import prod

from arguments import choose_parameters, mix_in, with_out_again
from calls import Caller
from chip_calls import Repertoire
from for_optimiser import OPTIMISER_FEATURES, ForOptimiser, choose_features
from launch import COUNTER_OPS, GLOBAL, INPUT_BYTES, LOCAL, REGION, SLOT, Launch, make_input
from promises import TypeTree
from statements import NEVER, PRIVATE, Context, Statement, render
from values import F16, F32, F64, I1, I8, I16, I32, I64, Expressions, Tier, Type, Variable, literal, with_bfloat

# Each kernel uses a random subset of these, with the given chance for each.
FEATURES = {
    "branches": 0.85, "loops": 0.7, "jumps": 0.6, "switches": 0.4, "irreducible": 0.25, "calls": 0.3,
    "narrow": 0.4, "long": 0.5, "odd": 0.25, "wide": 0.12, "floats": 0.5, "half": 0.35, "bfloat": 0.35, "double": 0.3,
    "vectors": 0.35, "aggregates": 0.2, "intrinsics": 0.5, "division": 0.35,
    "global": 0.6, "private": 0.35, "local": 0.3, "generic": 0.2, "transfers": 0.25, "barriers": 0.25, "atomics": 0.25,
    "pressure": 0.1, "recursion": 0.3, "indirect": 0.3, "lanes": 0.25, "frem": 0.1,
}  # fmt: skip
# These are drawn apart, so that without them a seed gives the kernel that planted_faults.py was measured on.
AMDGPU_FEATURES = {"arguments": 0.3, "dimensions": 0.3, "generic_atomics": 0.06, "expansions": 0.15}
# With any of these, llc's code is the reference: see rows.py. Such a kernel lacks what llc may get wrong.
CHIP_FEATURES = {"buffers": 0.07, "images": 0.06, "crossings": 0.1, "products": 0.08, "rows": 0.08}
NOT_FOR_LLC = {"odd", "wide", "bfloat", "frem", "recursion", "indirect", "irreducible", "expansions", "generic_atomics"}
TABLE_WORDS = 32
# Work-groups whose size is a multiple of 8, as the shuffles need, and grids that keep the work-items few.
GROUP_SHAPES = [(4, 2, 2), (2, 3, 4), (1, 8, 3), (8, 1, 2), (3, 8, 1), (1, 1, 16), (5, 4, 2), (32, 2, 1), (3, 3, 8)]
WAVE_SHAPES = [(32, 2, 1), (32, 1, 2), (4, 4, 4), (16, 2, 2), (1, 8, 8), (2, 1, 32), (64, 1, 1)]
GRIDS = [(1, 2, 1), (1, 1, 2), (2, 1, 2), (1, 2, 2), (2, 3, 1), (1, 2, 3), (2, 2, 2)]
MOST_ITEMS = 144
OWN_ATOMIC_OPS = [*COUNTER_OPS, "xchg", "and", "nand", "max", "umin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"]
# Each lane reads the one whose number is its own, xor this.
FIXED_SHUFFLES = {"swap_pairs": 1, "reverse_quads": 3, "swap_quads": 4, "reverse_eights": 7}
LEANINGS = [(1, 1, 2), (1, 1, 2), (6, 1, 0), (0, 0, 1)]  # how often a condition is of each tier


@dataclass(frozen=True)
class Region:
    """REGION bytes that only this work-item writes."""

    pointer_type: str
    base: str
    is_held: bool = False  # `base` is then a variable that holds the pointer


@dataclass(frozen=True)
class Helper:
    name: str
    result: Type
    params: list
    takes: str  # how a region is passed: "", "pointer" or "copy"
    recurses: bool  # as deep as its last parameter says
    twin: str = ""  # another with the same signature, for calls through a pointer


class FunctionWriter(Expressions, ForOptimiser):
    """The IR names its address spaces PRIVATE, GENERIC and CONSTANT, for a target to replace."""

    def __init__(self, program, is_kernel):
        super().__init__(program.rng, program.features, program.types, PRIVATE, program.favourites)
        self.program, self.is_kernel = program, is_kernel
        self.entry, self.regions, self.records = [], [], []
        self.has_barriers = is_kernel and "barriers" in self.features
        self.calls_chip = is_kernel and bool(program.family)
        self.stays_together = self.has_barriers or self.calls_chip  # so no lane may jump out of converged code alone

    def slot(self, type_, initial=None, alignment=16):
        address = "%" + self.fresh("v")
        self.entry.append(f"{address} = alloca {type_}, align {alignment}, addrspace(PRIVATE)")
        if initial:
            self.entry.append(f"store {type_} {initial}, {self.private} {address}")
        return address

    def declare(self, type_, tier, initial=None, is_counter=False):
        self.variables.append(Variable(self.slot(type_, initial or self.constant(type_)), type_, tier, is_counter))
        return self.variables[-1]

    def statement(self, write, *arguments):
        outer, self.lines, self.tier = self.lines, [], Tier.DIVERGENT
        write(*arguments)
        made, self.lines = Statement(self.lines), outer
        return made

    def body(self, context, count):
        return [self.statement(self.pick(context), context) for _ in range(count)]

    def nested(self, context, **changes):
        inner = replace(context, depth=context.depth + 1, **changes)
        self.lines.append(self.body(inner, self.rng.choice([0, 1, 1, 2, 2, 3, 4])))

    def pick(self, context):
        has = self.features.__contains__
        self.program.budget -= 1
        nests = self.program.budget > 0 and context.depth < 5
        if context.views:
            return self.choose(self.access_weights(context, nests))
        weights = {
            self.assign: 8,
            self.branch: (3 + 2 * context.loops) * (nests and has("branches")),
            self.loop: 2 * (nests and has("loops") and context.loops < 3),
            self.switch: nests and has("switches"),
            self.tangle: nests and has("irreducible") and context.loops < 2,
            self.jump: (2 + 2 * context.loops) * (has("jumps") and context.depth > 0),
            self.masked: has("vectors") and has("intrinsics") and bool(self.regions),
            self.shuffle: 2 * (self.has_barriers and context.converged and has("lanes")),
            self.load: 2 * bool(self.regions),
            self.store: 2 * bool(self.regions),
            self.look_up: has("global") and self.is_kernel,
            self.repoint: any(region.is_held for region in self.regions),
            self.transfer: 2 * (has("transfers") and bool(self.regions)),
            self.atomic: has("atomics") and self.is_kernel,
            self.exchange: 2 * (self.has_barriers and context.converged),
            self.record: 2 * bool(self.records),
            self.call: 2 * (bool(self.program.helpers) and context.loops < 2),
        }
        if self.calls_chip:
            weights[self.chip_calls] = 8
        if "generic_atomics" in self.features and self.regions:
            weights[self.generic_atomic] = 4
        if self.digest:
            weights |= self.optimiser_weights(context, nests)
        return self.choose(weights)

    # Values.

    def target(self, least):
        return self.rng.choice([each for each in self.variables if each.tier >= least and not each.is_counter])

    def assign(self, context):
        variable = self.target(Tier.UNIFORM if context.converged else Tier.MIXED)
        self.tier = variable.tier
        self.write(variable, self.value(variable.type, self.rng.choice([1, 2, 2, 3])))

    def absorb(self, type_, value, least=Tier.DIVERGENT):
        """Puts a value into some variable, often mixed with the old one so that neither is lost."""
        fitting = [each for each in self.variables if each.tier >= least and not each.is_counter]
        alike = [each for each in fitting if each.type.lanes == type_.lanes]
        if not alike:
            return self.absorb(
                type_.element,
                self.emit(f"extractelement {type_} {value}, i32 {self.rng.randrange(type_.lanes)}"),
                least,
            )
        variable = self.rng.choice([each for each in alike if each.type == type_] or alike)
        value = self.convert(type_, value, variable.type)
        if self.rng.random() < 0.5:
            value = self.binary("fadd" if variable.type.is_float else "xor", variable.type, self.read(variable), value)
        return self.write(variable, value)

    def record(self, _):
        address, members = self.rng.choice(self.records)
        type_, pair = record_type(members), self.rng.randrange(2)
        path, member = self.rng.choice([("0", members[0]), (f"1, {pair}", members[1]), ("2", members[2])])
        whole = self.emit(f"load {type_}, {self.private} {address}")
        if self.rng.random() < 0.4:
            return self.absorb(member, self.emit(f"extractvalue {type_} {whole}, {path}"))
        changed = self.emit(f"insertvalue {type_} {whole}, {member} {self.value(member, 1)}, {path}")
        if self.rng.random() < 0.4:
            changed = self.emit(f"select i1 {self.value(I1, 1)}, {type_} {changed}, {type_} {whole}")
        return self.lines.append(f"store {type_} {changed}, {self.private} {address}")

    def call(self, _, helper=None, depth=None):
        helper = helper or self.rng.choice(self.program.helpers)
        arguments = [f"{type_} {self.operand(type_, 1)}" for type_ in helper.params]
        if helper.takes:
            fitting = [each for each in self.regions if helper.takes == "pointer" or each.pointer_type == self.private]
            if not fitting:
                return
            region = self.rng.choice(fitting)
            pointer = self.generic(region) if helper.takes == "pointer" else self.base(region)
            arguments.append(f"{region_parameter(helper.takes)} {pointer}")
        if helper.recurses:
            arguments.append(f"i32 {depth or self.below(3)}")
        callee = f"@{helper.name}"
        if helper.twin:
            self.tier = self.rng.choice(list(Tier))
            callee = self.emit(f"select i1 {self.value(I1, 1)}, ptr {callee}, ptr @{helper.twin}")
        self.absorb(helper.result, self.emit(f"call CALLED {helper.result} {callee}({', '.join(arguments)})"))

    def recurse(self, helper):
        deeper, back = self.fresh("deeper"), self.fresh("back")
        self.fork(self.binary("icmp ne", I32, "%depth", 0), deeper, back, deeper)
        self.call(None, helper, self.binary("sub", I32, "%depth", 1))
        self.go(back)

    # Control flow.

    def choose_tier(self, context, statement):
        """Sets the tier of a condition. Gives whether the work-group stays together behind it."""
        self.tier = self.rng.choices(list(Tier), self.program.leanings[statement])[0]
        return context.converged and self.tier == Tier.UNIFORM

    def go(self, label, then=None):
        self.lines += [f"br label %{label}", f"{then or label}:"]

    def fork(self, condition, taken, other, then):
        self.lines += [f"br i1 {condition}, label %{taken}, label %{other}", f"{then}:"]

    def branch(self, context):
        converged = self.choose_tier(context, "branch")
        then, otherwise, end = (self.fresh(stem) for stem in ("then", "else", "end"))
        has_else = self.rng.random() < 0.5
        self.fork(self.value(I1, 2), then, otherwise if has_else else end, then)
        self.nested(context, converged=converged)
        if has_else:
            self.go(end, otherwise)
            self.nested(context, converged=converged)
        self.go(end)

    def jump(self, context):
        converged = self.choose_tier(context, "jump")
        exits = [label for label, together in context.exits if converged or not together]
        if not exits:
            return
        label, leave, stay = self.rng.choice(exits + exits[-2:] * 2), self.fresh("leave"), self.fresh("stay")
        if context.counter and self.rng.random() < 0.4:  # on one round alone, and so with some lanes ahead of others
            condition = self.binary("icmp eq", I32, self.read(context.counter), self.below(3, 0))
        else:
            condition = self.binary("and", I1, self.value(I1, 2), self.value(I1, 1))
        if self.rng.random() < 0.5:
            self.fork(condition, label, stay, stay)
        else:
            self.fork(condition, leave, stay, leave)
            self.nested(context, converged=converged)
            self.go(label, stay)

    def step(self, counter):
        count = self.binary("add", I32, self.read(counter), 1)
        self.write(counter, count)
        return count

    def loop(self, context):
        converged = self.choose_tier(context, "loop")
        tier, together = self.tier, converged and self.stays_together
        counter = self.declare(I32, Tier.UNIFORM if together else Tier.MIXED, "0", is_counter=True)
        head, inside, latch, end = (self.fresh(stem) for stem in ("head", "body", "latch", "exit"))
        tests_first = self.rng.random() < 0.4
        bound = self.below(6) if self.rng.random() < 0.7 else self.rng.randrange(6)
        self.write(counter, 0)
        self.go(head)
        if tests_first:
            self.fork(self.binary("icmp ule", I32, self.step(counter), bound), inside, end, inside)
        again = head if tests_first else latch
        self.nested(
            context,
            converged=together,
            loops=context.loops + 1,
            counter=counter,
            exits=(*context.exits, (again, together), (end, together)),
        )
        if tests_first:
            self.go(head, end)
        else:
            self.go(latch)
            self.tier = tier
            bound = bound if self.rng.random() < 0.7 else self.below(6)
            self.fork(self.binary("icmp ult", I32, self.step(counter), bound), head, end, end)

    def switch(self, context):
        converged = self.choose_tier(context, "switch")
        type_ = self.rng.choice([each for each in self.types if each == each.element.as_int and 4 <= each.bits <= 64])
        labels = [self.fresh("case") for _ in range(self.rng.randint(1, 4))] + [self.fresh("end")]
        spread = self.rng.choice([0, 0, type_.bits - 4])
        selector = self.binary("shl", type_, self.binary("and", type_, self.value(type_, 1), 15), spread)
        numbers = self.rng.sample(range(16), self.rng.choice([16, *range(1, 12)]))
        default = "never" if len(numbers) == 16 else self.rng.choice(labels)
        cases = " ".join(f"{type_} {number << spread}, label %{self.rng.choice(labels)}" for number in numbers)
        self.lines += [f"switch {type_} {selector}, label %{default} [{cases}]", f"{labels[0]}:"]
        for following in labels[1:]:
            self.nested(context, converged=converged)
            self.go(following if self.rng.random() < 0.3 else labels[-1], following)

    def tangle(self, context):
        """Blocks that branch to each other at random. Each edge backwards burns fuel."""
        fuel = self.declare(I32, Tier.MIXED, "0", is_counter=True)
        labels = [self.fresh("knot") for _ in range(self.rng.randint(2, 5))] + [self.fresh("end")]
        self.write(fuel, 0)
        self.choose_tier(context, "tangle")
        self.fork(self.value(I1, 2), labels[0], self.rng.choice(labels[1:-1]), labels[0])
        for place, following in enumerate(labels[1:]):
            self.nested(context, converged=False, loops=context.loops + 1, exits=(*context.exits, (labels[-1], False)))
            self.choose_tier(context, "tangle")
            condition, taken = self.value(I1, 2), self.rng.randrange(len(labels))
            if taken <= place:
                condition = self.binary("and", I1, condition, self.binary("icmp ult", I32, self.step(fuel), 6))
            self.fork(condition, labels[taken], self.rng.choice([following, *labels[place + 1 :]]), following)

    # Memory.

    def base(self, region):
        return self.emit(f"load {region.pointer_type}, {self.private} {region.base}") if region.is_held else region.base

    def generic(self, region):
        return self.cast("addrspacecast", region.pointer_type, self.base(region), "ptr addrspace(GENERIC)")

    def memory_type(self):
        type_ = self.rng.choice(self.types)
        fits = type_.bits % 8 == 0 and (type_.lanes == 1 or type_.stored == type_.as_int) and type_.size <= REGION
        return type_ if fits else I32

    def address(self, pointer_type, base, size, limit=REGION):
        """Gives a pointer to `size` of the `limit` bytes at `base`, and its alignment."""
        alignment = min(self.rng.choice([16, 16, 16, 4, 4, 2, 1]), 1 << (size - 1).bit_length())
        places = (limit - size) // alignment + 1
        index = self.below(places) if self.rng.random() < self.program.indexing else self.rng.randrange(places)
        index_type = self.rng.choice([I32, I64])
        index = self.resize(I32, index, index_type, self.rng.choice(["zext", "sext"]))
        if self.rng.random() < 0.3:  # a detour, for the folding of offsets
            detour = self.rng.randrange(places)
            base = self.emit(f"getelementptr inbounds i8, {pointer_type} {base}, i32 {detour * alignment}")
            index = self.binary("sub", index_type, index, detour)
        if pointer_type == GLOBAL and self.rng.random() < 0.1:
            base = self.cast("inttoptr", I64, self.cast("ptrtoint", GLOBAL, base, I64), GLOBAL)
        flag = self.rng.choice(["", "inbounds "])
        return self.emit(
            f"getelementptr {flag}[{alignment} x i8], {pointer_type} {base}, {index_type} {index}"
        ), alignment

    def fetch(self, type_, pointer_type, base, limit=REGION, volatile=""):
        pointer, alignment = self.address(pointer_type, base, type_.size, limit)
        value = self.emit(f"load {volatile}{type_}, {pointer_type} {pointer}, align {alignment}")
        return self.quiet(type_, value) if type_.is_float else value

    def volatility(self):
        return "volatile " if self.rng.random() < 0.03 else ""

    def load(self, _):
        region, type_ = self.rng.choice(self.regions), self.memory_type()
        self.absorb(type_, self.fetch(type_, region.pointer_type, self.base(region), volatile=self.volatility()))

    def store(self, _):
        region, type_ = self.rng.choice(self.regions), self.memory_type()
        value = self.operand(type_, 1)
        value = self.tame(type_, value) if type_.is_float else value
        pointer, alignment = self.address(region.pointer_type, self.base(region), type_.size)
        self.lines.append(
            f"store {self.volatility()}{type_} {value}, {region.pointer_type} {pointer}, align {alignment}"
        )

    def masked(self, _):
        region, element = self.rng.choice(self.regions), self.rng.choice([I8, I16, I32, I64])
        type_ = element._replace(lanes=self.rng.choice([2, 3, 4]))
        pointer, alignment = self.address(region.pointer_type, self.base(region), type_.size)
        place = f"{region.pointer_type} align {alignment} {pointer}, {type_.mask} {self.value(type_.mask, 1)}"
        data = f"{type_} {self.operand(type_, 1)}"
        if self.rng.random() < 0.5:
            self.lines.append(f"call void @llvm.masked.store({data}, {place})")
        else:
            self.absorb(type_, self.emit(f"call {type_} @llvm.masked.load({place}, {data})"))

    def look_up(self, _):
        self.tier = self.rng.choice([Tier.MIXED, Tier.DIVERGENT])
        source = self.rng.choice([(GLOBAL, "%in", INPUT_BYTES), ("ptr addrspace(CONSTANT)", "@table", 4 * TABLE_WORDS)])
        type_ = self.memory_type()
        self.absorb(type_, self.fetch(type_, *source), self.tier)

    def repoint(self, _):
        held = self.rng.choice([region for region in self.regions if region.is_held])
        is_generic = "GENERIC" in held.pointer_type
        fitting = [each for each in self.regions if is_generic or each.pointer_type == held.pointer_type]
        a, b = ((self.generic if is_generic else self.base)(self.rng.choice(fitting)) for _ in range(2))
        type_ = held.pointer_type
        if self.rng.random() < 0.2:
            self.absorb(I1, self.binary("icmp eq", type_, a, b))
        if self.rng.random() < 0.5:
            a = self.emit(f"select i1 {self.value(I1, 1)}, {type_} {a}, {type_} {b}")
        self.lines.append(f"store {type_} {a}, {self.private} {held.base}")

    def transfer(self, _):
        name = self.rng.choice(["memset", "memmove", "memmove"] + ["memcpy"] * self.is_kernel)
        size = self.rng.choice([1, 3, 4, 8, 12, 16, 20, 32, 45, REGION] + [32, 40, 45, 48] * 3 * (name == "memmove"))
        length = size
        if self.rng.random() < 0.6:  # often nearly all, so that the two ranges of a move overlap
            length = self.binary("sub", I32, size, self.below(self.rng.choice([size + 1, min(size + 1, 4)])))

        def pointer(pointer_type, base, limit=REGION):
            address, alignment = self.address(pointer_type, base, size, limit)
            return f"{pointer_type} align {alignment} {address}"

        to = self.rng.choice(self.regions)
        source = self.rng.choice([to, self.rng.choice(self.regions)])
        if name == "memset":
            second = f"i8 {self.operand(I8, 1)}"
        else:
            second = (
                pointer(GLOBAL, "%in", INPUT_BYTES)
                if name == "memcpy"
                else pointer(source.pointer_type, self.base(source))
            )
        self.lines.append(
            f"call void @llvm.{name}({pointer(to.pointer_type, self.base(to))}, {second}, i32 {length}, i1 false)"
        )

    def atomic(self, _):
        rng = self.rng
        order = rng.choice(["", 'syncscope("workgroup") ']) + rng.choice(
            ["monotonic", "monotonic", "acq_rel", "seq_cst"]
        )
        own = [each for each in self.regions if each.pointer_type in (GLOBAL, LOCAL)]
        if not own or rng.random() < 0.4:
            self.tier, place = rng.choice(list(Tier)), rng.randrange(len(COUNTER_OPS))
            counter = self.emit(f"getelementptr i32, {GLOBAL} %counters, i32 {place}")
            self.emit(f"atomicrmw {COUNTER_OPS[place]} {GLOBAL} {counter}, i32 {self.value(I32, 1)} monotonic")
            return
        region = rng.choice(own)
        self.own_atomic(
            region, rng.choice([each for each in (I8, I16, I32, I64, F16, F32, F64) if each in self.types]), order
        )

    def generic_atomic(self, _):
        """Through a pointer whose space is known only at run time, and may be private."""
        type_ = "ptr addrspace(GENERIC)"
        a, b = (self.generic(self.rng.choice(self.regions)) for _ in range(2))
        held = self.slot(type_)
        pointer = self.emit(f"select i1 {self.value(I1, 1)}, {type_} {a}, {type_} {b}")
        if self.rng.random() < 0.5:
            self.lines.append(f"store volatile {type_} {pointer}, {self.private} {held}")
            pointer = self.emit(f"load volatile {type_}, {self.private} {held}")
        order = self.rng.choice(["", 'syncscope("agent") ']) + self.rng.choice(["monotonic", "seq_cst"])
        self.own_atomic(Region(type_, pointer), self.rng.choice([I64, I64, I32] + [F64] * (F64 in self.types)), order)

    def own_atomic(self, region, type_, order):
        rng = self.rng
        pointer = self.emit(
            f"getelementptr {type_}, {region.pointer_type} {self.base(region)}, i32 {self.below(REGION // type_.size)}"
        )
        if type_.is_float:
            self.float_atomic(type_, f"{region.pointer_type} {pointer}", order)
            return
        operands = f"{region.pointer_type} {pointer}, {type_} {self.operand(type_, 1)}"
        if rng.random() < 0.75:
            self.absorb(type_, self.emit(f"atomicrmw {rng.choice(OWN_ATOMIC_OPS)} {operands} {order}"))
            return
        present = self.emit(f"load atomic {type_}, {region.pointer_type} {pointer} monotonic, align {type_.size}")
        expected = self.select(self.value(I1, 1), type_, present, self.leaf(type_))
        operands = f"{region.pointer_type} {pointer}, {type_} {expected}, {type_} {self.value(type_, 1)}"
        pair = self.emit(f"cmpxchg {operands} {order} monotonic")
        for place, member in enumerate((type_, I1)):
            self.absorb(member, self.emit(f"extractvalue {{{type_}, i1}} {pair}, {place}"))

    def float_atomic(self, type_, pointer, order):
        """No NaN is left in memory, nor a zero whose sign is open."""

        def put(value):
            plain = self.binary("fadd", type_, self.tame(type_, self.flushed(type_, value)), literal(type_, 0.0))
            self.lines.append(f"store {type_} {plain}, {pointer}")

        put(self.value(type_, 1))
        op = self.rng.choice(["fadd", "fadd", "fsub", "fmin", "fmax", "xchg"])
        old = self.emit(f"atomicrmw {op} {pointer}, {type_} {self.operand(type_, 1)} {order}")
        put(self.emit(f"load {type_}, {pointer}"))
        self.absorb(type_, old)

    def shuffle(self, _):
        """Reads another lane of the same eight, which lie in one wave and are all there."""
        name = self.rng.choice(["permute", *FIXED_SHUFFLES])
        operands = f"i32 {self.value(I32, 1)}" + (f", i32 {self.below(8)}" if name == "permute" else "")
        self.absorb(I32, self.emit(f"call i32 @{name}({operands})"))

    def chip_calls(self, context):
        def word(is_uniform):
            self.tier = Tier.UNIFORM if is_uniform else Tier.DIVERGENT
            return self.value(I32, 1)

        caller = Caller(self, self.program, self.program.family, word, lambda value: self.absorb(I32, value))
        caller.calls(self.program.repertoire.choose(context.converged))

    def exchange(self, _):
        """Reads another work-item's local memory, between barriers."""
        other, type_ = self.below(self.program.group_size), self.memory_type()
        self.lines.append("call CALLED void @barrier()")
        value = self.fetch(type_, LOCAL, self.emit(f"getelementptr [{REGION} x i8], {LOCAL} @shared, i32 {other}"))
        self.lines.append("call CALLED void @barrier()")
        self.absorb(type_, value)

    def add_region(self, pointer_type, base):
        self.regions.append(Region(pointer_type, base))
        if self.rng.random() < 0.25:
            self.regions.append(Region(pointer_type, self.slot(pointer_type, base), is_held=True))

    def add_private_regions(self):
        for _ in range(self.rng.randint(1, 2) * ("private" in self.features)):
            shapes = [f"[{REGION // 4} x i32]", f"[{REGION} x i8]", f"[{REGION // 16} x {{i16, i8, float, i64}}]"]
            base = self.slot(self.rng.choice(shapes))
            fill = f"i8 {self.rng.choice([0, 0, 90])}, i32 {REGION}"
            self.entry.append(f"call void @llvm.memset({self.private} align 16 {base}, {fill}, i1 false)")
            self.add_region(self.private, base)
        if self.regions and "generic" in self.features:
            self.lines = self.entry
            pointer = self.generic(self.rng.choice(self.regions))
            self.regions.append(
                Region("ptr addrspace(GENERIC)", self.slot("ptr addrspace(GENERIC)", pointer), is_held=True)
            )

    def add_records(self):
        if "aggregates" in self.features:
            members = [
                self.rng.choice([each for each in self.types if each.lanes == 1 or each == each.stored])
                for _ in range(3)
            ]
            self.records.append((self.slot(record_type(members), "zeroinitializer"), members))


def record_type(members):
    return f"{{{members[0]}, [2 x {members[1]}], {members[2]}}}"


def region_parameter(passing):
    return (
        "ptr addrspace(GENERIC)"
        if passing == "pointer"
        else f"ptr addrspace(PRIVATE) byval([{REGION // 4} x i32]) align 16"
    )


class Program(Launch):
    def __init__(self, seed, without=(), family="", build=None, forced=()):
        """Only a kernel for a family of chips may have the features that are not in FEATURES."""
        self.rng = rng = random.Random(seed)
        self.features = {"denormals", *(name for name, chance in FEATURES.items() if rng.random() < chance)}
        self.features = (self.features | FEATURES.keys() & forced) - set(without)
        other_rng = random.Random(f"{seed} for a chip")
        if family:
            self.add_features(other_rng, without, family, build, forced)
        if not self.family:
            self.features |= choose_features(random.Random(f"{seed} for the optimiser"), without, forced)
        self.favourites = defaultdict(lambda: 6 if rng.random() < 0.15 else 1)
        self.leanings = defaultdict(lambda: rng.choice(LEANINGS))  # for each kind of statement
        self.types = self.choose_types()
        self.group_size = rng.choice([32, 40, 64, 72])
        self.choose_launch(other_rng)
        self.indexing = rng.choice([0, 0.3, 0.8])  # how often an address has a run-time index
        self.arguments = [rng.choice([rng.randrange(8), rng.getrandbits(bits)]) for bits in (32, 64)]
        self.seed, self.input = seed, make_input(seed)
        self.outputs = []  # of (offset in the row, description)
        self.row = REGION
        self.helpers, self.links = [], []
        self.nodes, self.names = {}, 0  # each node of metadata has its name under its text
        self.type_tree = TypeTree(self)
        self.budget = 0  # of statements
        table = ", ".join(f"i32 {rng.getrandbits(32)}" for _ in range(TABLE_WORDS))
        self.parts = [
            f"@table = internal addrspace(CONSTANT) constant [{TABLE_WORDS} x i32] [{table}], align 16",
            f"@shared = internal addrspace(3) global [{self.group_size * REGION // 4} x i32] undef, align 16",
        ]
        for _ in range(rng.randint(1, 3) * ("calls" in self.features)):
            self.add_helper()
        self.write_kernel()

    def add_features(self, rng, without, family, build, forced):
        drawn = {name for name, chance in (AMDGPU_FEATURES | CHIP_FEATURES).items() if rng.random() < chance}
        if not OPTIMISER_FEATURES.keys().isdisjoint(forced):
            drawn -= CHIP_FEATURES.keys()
        drawn |= (AMDGPU_FEATURES | CHIP_FEATURES).keys() & forced
        self.features |= drawn - set(without) - ({"images"} if family.startswith("gfx9") else set())
        if "generic_atomics" in self.features:
            self.features |= {"private", "long"}
        if not self.features.isdisjoint(CHIP_FEATURES):
            self.features -= NOT_FOR_LLC
            self.family, self.wave = family, 64 if family.startswith("gfx9") else rng.choice([32, 32, 64])
            self.repertoire = Repertoire(rng, self.features, build, family, self.wave)

    def choose_launch(self, rng):
        if self.family:
            self.group_size = 64  # whole waves
        if "dimensions" in self.features:
            self.group_shape = rng.choice(WAVE_SHAPES if self.family else GROUP_SHAPES)
            self.group_size = prod(self.group_shape)
            self.grid = rng.choice([each for each in GRIDS if prod(each) * self.group_size <= MOST_ITEMS])
        if "arguments" in self.features:
            self.parameters = choose_parameters(rng)
        if "overlap" in self.features:
            self.parameters = with_out_again(self.parameters)

    def fresh_name(self, stem):
        self.names += 1
        return f"@{stem}{self.names}"

    def node(self, *operands):
        return self.nodes.setdefault(f"!{{{', '.join(operands)}}}", f"!{len(self.nodes)}")

    def distinct_node(self, *operands):
        """Its first operand is itself."""
        name = f"!{len(self.nodes)}"
        return self.nodes.setdefault(f"distinct !{{{', '.join([name, *operands])}}}", name)

    def text(self):
        nodes = [f"{name} = {node}" for node, name in self.nodes.items()]
        text = "\n".join(render(self.parts, []) + nodes) + "\n"
        return with_bfloat(text) if "bfloat" in self.features else text

    def choose_types(self):
        rng, has = self.rng, self.features.__contains__
        types = [I32, I32, I32, I1] + [I8, I16] * has("narrow") + [I64, I64] * has("long")
        types += [Type(rng.choice([2, 3, 7, 12, 17, 24, 31, 33, 48, 63])) for _ in range(2 * has("odd"))]
        types += [Type(rng.choice([65, 96, 128, 128]))] * has("wide")
        types += ([F32, F32, F32] + [F16] * has("half") + [F64] * has("double")) * has("floats")
        elements = [each for each in types if each.bits <= 64]
        return types + [
            rng.choice(elements)._replace(lanes=rng.choice([2, 2, 3, 4, 4, 5, 8])) for _ in range(3 * has("vectors"))
        ]

    def add_helper(self):
        rng, has = self.rng, self.features.__contains__
        passing = rng.choice([""] + ["pointer"] * has("generic") + ["copy"] * has("private"))
        params = rng.choices(self.types, k=rng.choice([1, 2, 3, 4, 4, 30]))
        recurses = has("recursion") and rng.random() < 0.7
        helper = Helper(f"helper{len(self.helpers)}", rng.choice(self.types), params, passing, recurses)
        self.write_helper(helper)
        if has("indirect") and rng.random() < 0.7:
            self.write_helper(replace(helper, name=f"{helper.name}.twin"))
            helper = replace(helper, twin=f"{helper.name}.twin")
        self.helpers.append(helper)

    def write_helper(self, helper):
        rng, writer = self.rng, FunctionWriter(self, is_kernel=False)
        params = [f"{type_} %p{place}" for place, type_ in enumerate(helper.params)]
        for place, type_ in enumerate(helper.params):
            writer.declare(type_, Tier.DIVERGENT, f"%p{place}")
        writer.declare(I32, Tier.DIVERGENT)
        if helper.takes:
            params.append(f"{region_parameter(helper.takes)} %region")
            writer.add_region("ptr addrspace(GENERIC)" if helper.takes == "pointer" else writer.private, "%region")
        writer.add_private_regions()
        writer.add_records()
        self.budget = 6
        body = writer.body(Context(loops=1, converged=False, exits=(("early", False),)), rng.randint(1, 4))
        if helper.recurses:
            params.append("i32 %depth")
            body.insert(rng.randint(0, len(body)), writer.statement(writer.recurse, helper))

        def give(depth):
            writer.lines.append(f"ret {helper.result} {writer.value(helper.result, depth)}")

        ends = [*writer.statement(give, 2).parts, "early:", *writer.statement(give, 0).parts, *NEVER]
        attributes = rng.choice(["", "noinline "])
        self.parts += [
            f"define internal CALLED {helper.result} @{helper.name}({', '.join(params)}) {attributes}{{",
            *writer.entry,
            body,
            *ends,
            "}",
        ]

    def initialize(self, writer, variable):
        type_ = variable.type
        stored = type_ if type_.is_float else type_.stored
        source = "%own" if variable.tier == Tier.DIVERGENT else "%in"
        pointer = writer.emit(f"getelementptr i32, {GLOBAL} {source}, i32 {self.rng.randrange(200)}")
        value = writer.emit(f"load {stored}, {GLOBAL} {pointer}, align 4")
        writer.write(variable, writer.quiet(type_, value) if type_.is_float else writer.resize(stored, value, type_))

    def output(self, writer, variable):
        stored = variable.type.stored
        alignment = min(16, 1 << (stored.size - 1).bit_length())
        offset = -(-self.row // alignment) * alignment
        self.row = offset + stored.size
        self.outputs.append((offset, f"{variable.type} at byte {offset}"))
        value = writer.to_stored(variable.type, writer.read(variable))
        pointer = writer.emit(f"getelementptr inbounds i8, {GLOBAL} %row, i32 {offset}")
        writer.lines.append(f"store {stored} {value}, {GLOBAL} {pointer}, align {alignment}")

    def write_kernel(self):
        rng, writer, has = self.rng, FunctionWriter(self, is_kernel=True), self.features.__contains__
        count = rng.randint(40, 80 if self.family else 220) if has("pressure") else rng.randint(3, 12)
        tiers = rng.choice([list(Tier) + [Tier.DIVERGENT], list(Tier) + [Tier.UNIFORM] * 3])
        loaded = [writer.declare(rng.choice(self.types), rng.choice(tiers)) for _ in range(count)]
        writer.declare(I32, Tier.DIVERGENT, "%id")
        writer.declare(I32, Tier.UNIFORM, "%a")
        writer.declare(I32, Tier.UNIFORM, "%group")
        if has("long"):
            writer.declare(I64, Tier.UNIFORM, "%b")
        for axis in "xyz" * has("dimensions"):
            writer.entry.append(f"%{axis} = call i32 @local_{axis}()")
            writer.declare(I32, Tier.DIVERGENT, f"%{axis}")
        if self.family:
            self.parts.append(f"@pad = internal addrspace(3) global [{self.group_size * SLOT} x i8] poison, align 16")
            writer.entry.append(f"%spare = alloca [{SLOT} x i8], align 16, addrspace(PRIVATE)")
        if has("global"):
            writer.add_region(GLOBAL, "%row")
        if has("overlap"):
            writer.entry.append(
                f"%row_start = mul i32 %item, %stride\n%same_row = getelementptr i8, {GLOBAL} %again, i32 %row_start"
            )
            writer.add_region(GLOBAL, "%same_row")
        if has("local") or has("barriers"):
            writer.entry.append(f"%local = getelementptr [{REGION} x i8], {LOCAL} @shared, i32 %id")
            for offset in range(0, REGION, 16):
                writer.lines = writer.entry
                source = writer.emit(f"getelementptr i8, {GLOBAL} %own, i32 {offset}")
                words = writer.emit(f"load <4 x i32>, {GLOBAL} {source}, align 4")
                place = writer.emit(f"getelementptr i8, {LOCAL} %local, i32 {offset}")
                writer.entry.append(f"store <4 x i32> {words}, {LOCAL} {place}, align 16")
            writer.add_region(LOCAL, "%local")
        writer.add_private_regions()
        writer.add_records()

        body = [writer.statement(self.initialize, writer, each) for each in loaded if rng.random() < 0.9]
        mixed = [writer.declare(I32, Tier.UNIFORM) for _ in range(2 * has("arguments"))]
        used = [each for each in self.parameters if each.contents and rng.random() < 0.8]
        body += [writer.statement(mix_in, writer, each, rng.choice(mixed)) for each in used]
        self.budget = rng.choice([6, 12, 20] if self.family else [8, 20, 40, 60])
        exits = (("finish", writer.stays_together), ("abandon", writer.stays_together))
        context, opening = Context(exits=exits), []
        if not self.features.isdisjoint(OPTIMISER_FEATURES):
            writer.start_digest("%item")
            opening = writer.opening_statements(context)
            self.budget = max(self.budget // 2, 4)
        statements = writer.body(context, rng.randint(3, 4 + self.budget // 3))
        for each in opening:
            statements.insert(rng.randint(0, len(statements)), each)
        body += statements
        results = [
            writer.statement(self.output, writer, each)
            for each in writer.variables + [writer.digest] * bool(writer.digest)
            if not each.is_counter or rng.random() < 0.7
        ]
        self.row = -(-self.row // 16) * 16
        buffer = GLOBAL + rng.choice(["", " noalias"])
        out = buffer
        if has("overlap") or has("sharing"):
            out = GLOBAL + " noalias" * (has("shared_noalias") and not has("overlap"))
        promise = ""
        if has("dimensions") and rng.random() < 0.5:
            promise = "!reqd_work_group_size !{{i32 {}, i32 {}, i32 {}}} ".format(*self.group_shape)
        self.parts += [
            f"define KERNEL void @kernel({out} %out, {buffer} %in, {GLOBAL} %counters, i32 %a, i64 %b) {promise}{{",
            "%id = call CALLED i32 @local_id()",
            "%group = call CALLED i32 @group_id()",
            f"%first = mul i32 %group, {literal(I32, self.group_size)}",
            "%item = add i32 %first, %id",
            f"%row = getelementptr inbounds [{self.row} x i8], {GLOBAL} %out, i32 %item",
            f"%own = getelementptr inbounds [5 x i32], {GLOBAL} %in, i32 %item",
            *[f"%stride = add i32 {self.row}, 0"] * bool(writer.digest),
            *writer.entry, body, "br label %finish", "finish:", results, "ret void",
            "abandon:", "ret void", *NEVER, "}",
        ]  # fmt: skip
