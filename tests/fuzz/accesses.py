"""Runs of loads and stores that keep hitting the same few bytes, so that a wrong forward or a lost store shows.

A run sees memory through a few views, which may overlap. All that it loads goes into its function's digest.
promises.py and sharing.py make runs through views of their own.
"""

from dataclasses import dataclass, replace
from math import gcd

from launch import GLOBAL, LOCAL, REGION
from statements import GENERIC
from values import F32, I1, I8, I16, I32, I64, Tier, Type

PUNNED = [I8, I8, I16, I16, I64, I64, Type(8, lanes=4), Type(16, lanes=2), Type(32, lanes=2), Type(32, lanes=4)]
FAR = 1 << 28  # bytes, which leave any buffer
RUN_BUDGET = 7  # statements, after which a run nests no more


@dataclass(frozen=True)
class View:
    pointer_type: str
    base: str
    size: int = REGION  # one of this size is a whole region
    alignment: int = 16
    is_writable: bool = True
    scopes: tuple = ()  # for !alias.scope: one of each domain
    apart: tuple = ()  # for !noalias
    fields: tuple = ()  # of (offset, type, choices of a !tbaa tag). If there are any, nothing else is accessed.
    tags: tuple = ()  # choices of a !tbaa tag that are true of any access


class Accesses:
    """A part of FunctionWriter."""

    def access_weights(self, context, nests):
        has, views = self.features.__contains__, context.views
        writes = any(each.is_writable for each in views)
        return {
            self.peek: 7,
            self.poke: 6 * writes,
            self.update: (3 + 3 * context.loops) * writes,
            self.put_back: writes,
            self.copy_bytes: 2 * (writes and has("punning")),
            self.ordered: 2 * (writes and has("ordered")),
            self.guard_pointer: 0.5 * (nests and context.loops < 2),
            self.assign: 0.5,
            self.branch: 3 * nests,
            self.switch: 0.5 * (nests and has("switches")),
            self.loop: 1.5 * (nests and context.loops < 2),
            self.counted_loop: 1.5 * (nests and context.loops < 2),
            self.tangle: 0.5 * (nests and has("irreducible") and context.loops < 1),
            self.jump: 1.5 * (bool(context.exits) and context.loops > 0),
        } | self.promise_weights(context, nests)

    def run(self, context, views, count=None, **changes):
        inner = replace(context, depth=min(context.depth + 1, 3), views=tuple(views), **changes)
        self.lines.append(self.body(inner, count or self.rng.randint(3, 6)))

    def access_memory(self, context):
        regions = self.rng.choices(self.regions, k=self.rng.choice([1, 1, 2, 3]))
        if "overlap" in self.features and self.rng.random() < 0.6:
            regions = [each for each in self.regions if each.base in ("%row", "%same_row")]
        views = [View(each.pointer_type, self.base(each)) for each in regions]
        if "generic" in self.features and self.rng.random() < 0.5:
            views.append(self.as_generic(views[0]))
        if self.rng.random() < 0.5:
            views.append(self.shifted_view(self.rng.choice(views), 8))
        left, self.program.budget = self.program.budget, RUN_BUDGET
        self.run(context, views, self.rng.randint(4, 8))
        if "local_in_callee" in self.features and LOCAL in (each.pointer_type for each in views):
            self.call_without_pointer(context)
            self.run(context, views, 2)
        self.program.budget = left - 5
        for view in views[:2]:
            self.peek(replace(context, views=(view,)))

    def call_without_pointer(self, context):
        """The callee finds the work-item's local memory by itself."""

        def write(callee, inner):
            base = callee.emit(f"getelementptr [{REGION} x i8], {LOCAL} @shared, i32 %id")
            callee.run(inner, [View(LOCAL, base)], 2)

        self.call_callee(self.write_callee(context, ["i32 %id"], write), ["i32 %id"])

    # Views.

    def as_generic(self, view):
        pointer = self.cast("addrspacecast", view.pointer_type, view.base, GENERIC)
        return replace(view, pointer_type=GENERIC, base=pointer)

    def offset_pointer(self, view, index, scale=1):
        flag = self.rng.choice(["", "inbounds ", "inbounds nuw "])
        element = "i8" if scale == 1 else f"[{scale} x i8]"
        return self.emit(f"getelementptr {flag}{element}, {view.pointer_type} {view.base}, i32 {index}")

    def shifted_view(self, view, most):
        """One that starts up to `most` bytes later."""
        pointer = self.offset_pointer(view, self.below(most // 4 + 1, 0), 4)
        return replace(view, base=pointer, size=view.size - most, alignment=4)

    def some_view(self, context, writes):
        """One of the context's, at times by a way that hides where it came from."""
        rng = self.rng
        fitting = [each for each in context.views if each.is_writable or not writes]
        view, other, chance = rng.choice(fitting), rng.choice(fitting), rng.random()
        type_ = view.pointer_type
        is_alike = other.pointer_type == type_ and len(other.scopes) == len(view.scopes) and other.fields == view.fields
        if chance < 0.08 and is_alike:
            return replace(
                view,
                base=self.emit(f"select i1 {self.value(I1, 1)}, {type_} {view.base}, {type_} {other.base}"),
                size=min(view.size, other.size),
                alignment=min(view.alignment, other.alignment),
                scopes=tuple(dict.fromkeys(view.scopes + other.scopes)),
                apart=tuple(each for each in view.apart if each in other.apart),
            )
        if chance > 0.97:
            held, volatile = self.slot(type_), "volatile " * ("ordered" in self.features)
            self.lines.append(f"store {volatile}{type_} {view.base}, {self.private} {held}")
            return replace(view, base=self.emit(f"load {volatile}{type_}, {self.private} {held}"))
        if chance > 0.95 and type_ == GLOBAL:
            number = self.cast("ptrtoint", GLOBAL, view.base, I64)
            return replace(view, base=self.cast("inttoptr", I64, number, GLOBAL))
        return view

    def scope_marks(self, view):
        lists = (("alias.scope", view.scopes), ("noalias", view.apart))
        return "".join(f", !{kind} {self.program.node(*scopes)}" for kind, scopes in lists if scopes)

    # Places.

    def near_offset(self, view, size):
        step = 4
        if "punning" in self.features and self.rng.random() < 0.5:
            step = min(size, self.rng.choice([1, 2, 4]))
        offset = self.rng.choice([0, 0, 0, 0, 1, 1, 2, 3]) * step
        if view.size > 16 and self.rng.random() < 0.15:  # where the parts of a divided view start
            offset += self.rng.choice([8, 16, view.size // 2]) & -4
        return min(offset, (view.size - size) // step * step)

    def place(self, context, writes, type_=None):
        """Gives a type, and the rest of an access to it: the pointer, its alignment and its metadata."""
        rng, view = self.rng, self.some_view(context, writes)
        if view.fields:
            offset, type_, tags = rng.choice(view.fields)
            pointer, alignment = self.offset_pointer(view, offset), gcd(view.alignment, offset)
        else:
            if not type_ and "punning" in self.features and rng.random() < 0.5:
                type_ = rng.choice(
                    [each for each in PUNNED + [F32] * 2 * (F32 in self.types) if each.size <= view.size]
                )
            type_, tags = type_ or I32, view.tags
            pointer, alignment = self.near_pointer(context, view, type_.size)
        marks = self.scope_marks(view) if rng.random() < 0.9 else ""
        if tags and rng.random() < 0.9:
            marks += f", !tbaa {rng.choice(tags)}"
        return type_, f"{view.pointer_type} {pointer}, align {alignment}{marks}"

    def near_pointer(self, context, view, size):
        rng, offset = self.rng, self.near_offset(view, size)
        room, alignment = view.size - size - offset, gcd(view.alignment, offset)
        index, limit = context.index if context.index and rng.random() < 0.4 else (None, 2)
        strides = [each for each in (1, 2, 4, 8, 12) if each * (limit - 1) <= room]
        strides = [each for each in strides if each % 4 == 0 or "punning" in self.features]
        if strides and (index or rng.random() < 0.15):
            stride = rng.choice(strides)
            if index and rng.random() < 0.25:
                index = self.binary("sub nsw", I32, limit - 1, index)
            view = replace(view, base=self.offset_pointer(view, index or self.below(limit, 0), stride))
            alignment = gcd(alignment, stride)
        return self.offset_pointer(view, offset) if offset or rng.random() < 0.2 else view.base, alignment

    # Statements.

    def new_contents(self, type_):
        """Mostly what no other store has written."""
        if type_.is_float:
            return self.tame(type_, self.operand(type_, 0))
        if type_.lanes > 1 or self.rng.random() < 0.4:
            return self.operand(type_, 0)
        return self.resize(I32, self.binary("add", I32, self.read(self.digest), self.rng.getrandbits(31)), type_)

    def peek(self, context):
        type_, place = self.place(context, writes=False)
        value = self.emit(f"load {type_}, {place}")
        self.note(type_, self.quiet(type_, value) if type_.is_float else value)

    def poke(self, context):
        type_, place = self.place(context, writes=True)
        self.lines.append(f"store {type_} {self.new_contents(type_)}, {place}")

    def update(self, context):
        type_, place = self.place(context, writes=True)
        type_ = type_.as_int
        changed = self.binary("add", type_, self.emit(f"load {type_}, {place}"), self.operand(type_, 0))
        self.lines.append(f"store {type_} {changed}, {place}")

    def put_back(self, context):
        """A store of what was loaded from there, which is needed only if something between wrote to it."""
        type_, place = self.place(context, writes=True)
        old = self.emit(f"load {type_.as_int}, {place}")
        self.run(context, context.views, self.rng.randint(1, 2))
        self.lines.append(f"store {type_.as_int} {old}, {place}")

    def copy_bytes(self, context):
        rng, to, source = self.rng, self.some_view(context, writes=True), self.some_view(context, writes=False)
        if to.fields or source.fields:
            return
        name = rng.choice(["memset", "memmove", "memcpy"])
        source = to if name == "memcpy" else source
        most = min(to.size, source.size) // (2 if name == "memcpy" else 1)
        size = min(most, rng.choice([1, 2, 3, 4, 4, 6, 8, 8, 12, 16]))
        offsets = [self.near_offset(each, size) for each in (to, source)]
        if name == "memcpy":  # whose ranges are the same or apart
            offsets = rng.choice([(0, size), (size, 0), (0, to.size - size), (to.size - size, 0), (0, 0)])
        first, second = (
            f"{view.pointer_type} align {gcd(view.alignment, offset)} {self.offset_pointer(view, offset)}"
            for view, offset in zip((to, source), offsets, strict=True)
        )
        if name == "memset":
            second = f"i8 {self.operand(I8, 0)}"
        length = size if rng.random() < 0.8 else self.below(size + 1, 0)
        marks = self.scope_marks(to) if name != "memmove" else ""
        self.lines.append(f"call void @llvm.{name}({first}, {second}, i32 {length}, i1 false){marks}")

    def ordered(self, context):
        rng, view = self.rng, self.some_view(context, writes=True)
        kinds = ["volatile load", "volatile store", "fence"]
        if view.pointer_type in (GLOBAL, LOCAL):
            kinds += ["load", "store", "atomicrmw", "atomicrmw", "cmpxchg"]
        offset = self.near_offset(view, 4) & -4
        if view.size < 4 or view.alignment < 4:
            return
        pointer, value = f"{view.pointer_type} {self.offset_pointer(view, offset)}", f"i32 {self.new_contents(I32)}"
        scope, rest = rng.choice(["", 'syncscope("workgroup") ']), f", align 4{self.scope_marks(view)}"
        order = scope + rng.choice(["monotonic", "seq_cst"])
        match rng.choice(kinds):
            case "volatile load":
                self.note(I32, self.emit(f"load volatile i32, {pointer}{rest}"))
            case "volatile store":
                self.lines.append(f"store volatile {value}, {pointer}{rest}")
            case "fence":
                self.lines.append(f"fence {scope}{rng.choice(['acquire', 'release', 'seq_cst'])}")
            case "load":
                self.note(I32, self.emit(f"load atomic i32, {pointer} {order}{rest}"))
            case "store":
                self.lines.append(f"store atomic {value}, {pointer} {order}{rest}")
            case "atomicrmw":
                op = rng.choice(["add", "xor", "xchg", "umax"])
                self.note(I32, self.emit(f"atomicrmw {op} {pointer}, {value} {order}{rest}"))
            case "cmpxchg":
                present = self.emit(f"load i32, {pointer}, align 4")
                expected = self.binary("add", I32, present, self.below(2, 0))
                pair = self.emit(f"cmpxchg {pointer}, i32 {expected}, {value} {order} monotonic{rest}")
                self.note(I32, self.emit(f"extractvalue {{i32, i1}} {pair}, 0"))

    def guard_pointer(self, context):
        """A pointer that is wild where it is not used. A load that is hoisted past its guard then faults."""
        view = self.some_view(context, writes=False)
        self.choose_tier(context, "guard")
        is_valid = self.value(I1, 1)
        offset = self.select(is_valid, I32, 0, FAR)
        pointer = self.emit(f"getelementptr i8, {view.pointer_type} {view.base}, i32 {offset}")
        self.loop_if(context, is_valid, [replace(view, base=pointer)])

    def loop_if(self, context, condition, views):
        """A loop with a run in it. Where the condition is false, it has no rounds, or each round skips the run."""
        head, check, inside, latch, end = (self.fresh(stem) for stem in ("head", "check", "body", "latch", "exit"))
        counter, rounds = self.declare(I32, Tier.MIXED, "0", is_counter=True), self.below(4, 0)
        if self.rng.random() < 0.5:
            rounds, condition = self.select(condition, I32, rounds, 0), "true"
        self.write(counter, 0)
        self.go(head)
        self.fork(self.binary("icmp ult", I32, self.read(counter), rounds), check, end, check)
        self.fork(condition, inside, latch, inside)
        count, loops = self.rng.randint(1, 3), context.loops + 1
        self.run(context, views, count, converged=False, loops=loops, counter=counter, exits=((end, False),))
        self.go(latch)
        self.step(counter)
        self.go(head, end)
