"""True promises about aliasing: `noalias` parameters, alias scopes, types and invariant loads.

Each is true only as far as it must be. The pointers that are apart in one call, or one round of a loop, change places
in the next.
"""

from dataclasses import replace
from functools import cached_property

from accesses import View
from launch import GLOBAL, INPUT_BYTES, REGION
from statements import GENERIC
from values import F32, I8, I16, I32, I64, Tier

LEAST_DIVIDED = 16  # bytes
# Every region is an Outer, all through a kernel. As "any pointer" is for clang, "int" is the parent of another scalar.
SCALARS = {"int": (I32, "char"), "index": (I32, "int"), "float": (F32, "char"), "short": (I16, "char"),
           "long": (I64, "char")}  # fmt: skip
STRUCTS = {
    "Inner": {0: "int", 4: "float", 8: "short", 10: "short", 12: "index"},
    "Other": {0: "int", 4: "int", 8: "long"},
    "Outer": {0: "Inner", 16: "Inner", 32: "Other", 48: "char"},  # the last is a union
}
UNION = [(48, I32), (48, I64), (48, I16), (50, I16), (49, I8), (52, I32)]


def places_of(name, within="Outer"):
    """The offsets at which a struct holds the type."""
    if within == name:
        return [0]
    return [start + each for start, member in STRUCTS.get(within, {}).items() for each in places_of(name, member)]


class TypeTree:
    """The nodes for !tbaa."""

    def __init__(self, program):
        self.node = program.node

    def type_node(self, name):
        if name in STRUCTS:
            members = [f"{self.type_node(member)}, i64 {offset}" for offset, member in STRUCTS[name].items()]
            return self.node(f'!"{name}"', *members)
        parent = self.node('!"types"') if name == "char" else self.type_node(SCALARS[name][1])
        return self.node(f'!"{name}"', parent, "i64 0")

    def tag(self, base, scalar=None, offset=0):
        return self.node(self.type_node(base), self.type_node(scalar or base), f"i64 {offset}")

    @cached_property
    def wild_tags(self):
        """These may alias anything: char, and a type of another language's tree."""
        foreign = self.node('!"int"', self.node('!"other types"'), "i64 0")
        return self.tag("char"), self.tag("char"), self.node(foreign, foreign, "i64 0")

    def fields(self, name):
        """As a View has them. An access may name any struct on the way to its scalar."""
        if name in SCALARS:
            type_, parent = SCALARS[name]
            return ((0, type_, (self.tag(name),) + (self.tag(parent),) * (parent != "char")),)
        found = [(offset, type_, (self.tag("char"),)) for offset, type_ in UNION if name == "Outer"]
        for start, member in STRUCTS[name].items():
            for offset, type_, tags in self.fields(member) if member != "char" else ():
                own = self.tag(name, STRUCTS[member][offset] if member in STRUCTS else member, start + offset)
                found += [(start + offset, type_, (own, own, own, *tags))] * (1 if offset else 3)
        return tuple(found)


class Promises:
    """A part of FunctionWriter."""

    def promise_weights(self, context, nests):
        has, plain = self.features.__contains__, [each for each in context.views if not each.fields]
        divides = nests and any(each.size >= LEAST_DIVIDED for each in plain)
        is_typed = len(plain) < len(context.views)
        return {
            self.call_with_views: (4 if has("noalias") else 1) * (1 + context.loops) * divides,
            self.scoped_run: 4 * (1 + context.loops) * (divides and has("scopes")),
            self.typed_run: 6 * (nests and has("tbaa") and not is_typed and any(each.size == REGION for each in plain)),
        }

    def divisible_view(self, context):
        return self.rng.choice([each for each in context.views if each.size >= LEAST_DIVIDED and not each.fields])

    def choose_parts(self, view):
        """Gives the number of parts of a view, and the part of each of some pointers. Those that share one overlap."""
        count = self.rng.choice([2, 2, 4] if view.size >= 2 * LEAST_DIVIDED else [2])
        return count, self.rng.choice([[0, 1], [0, 1], [0, 1, 1], [0, 1, count - 1], [0, 0, 1, 1]])

    def divide(self, view, count, parts, turn):
        """A view for each of `parts`. `turn` is an i32 below `count`, which says how they change places."""
        size = 1 << (view.size // count).bit_length() - 1
        made = []
        for part in parts:
            pointer = self.offset_pointer(view, self.binary("xor", I32, turn, part), size)
            piece = replace(view, base=pointer, size=size, alignment=min(view.alignment, size), tags=())
            made.append(self.shifted_view(piece, 4) if parts.count(part) > 1 else piece)
        return made

    def some_turn(self, context, count):
        if context.counter and self.rng.random() < 0.7:
            return self.binary("and", I32, self.read(context.counter), count - 1)
        return self.below(count, 0)

    def with_scopes(self, views, parts, is_declared):
        domain = self.program.distinct_node()
        scopes = {part: self.program.distinct_node(domain) for part in parts}
        for scope in scopes.values() if is_declared else ():
            self.lines.append(f"call void @llvm.experimental.noalias.scope.decl(metadata {self.program.node(scope)})")
        return [
            replace(
                view,
                scopes=(*view.scopes, scopes[part]),
                apart=(*view.apart, *(scope for other, scope in scopes.items() if other != part)),
            )
            for view, part in zip(views, parts, strict=True)
        ]

    def scoped_run(self, context):
        """A scope that is not declared holds over all rounds of the loops around it, so its part must stay put."""
        view = self.divisible_view(context)
        count, parts = self.choose_parts(view)
        is_declared = self.rng.random() < 0.6 or (context.loops and view.size < REGION)
        turn = self.some_turn(context, count) if is_declared or not context.loops else self.rng.randrange(count)
        views = self.with_scopes(self.divide(view, count, parts, turn), parts, is_declared)
        self.run(context, views + [view] * (self.rng.random() < 0.2))

    def call_with_views(self, context):
        rng, has, view = self.rng, self.features.__contains__, self.divisible_view(context)
        count, parts = self.choose_parts(view)
        promise = rng.choice([""] + ["noalias"] * 5 * has("noalias") + ["scopes"] * 3 * has("scopes"))
        # What is only read may be the same bytes, whatever is promised.
        only_reads = not view.is_writable or rng.random() < 0.1
        is_generic = [view.pointer_type == GENERIC or (has("generic") and rng.random() < 0.6) for _ in parts]
        # Views from outside a divided one would not be apart from it, but those of a callee's parameters are.
        outside = [each for each in self.apart_views if each.base != view.base and each in context.views]
        extra = [rng.choice(outside)] if outside and view in self.apart_views else []

        def arguments(turn):
            views = self.divide(view, count, parts, turn)
            views = [self.as_generic(each) if cast else each for each, cast in zip(views, is_generic, strict=True)]
            if only_reads and parts[:2] == [0, 1] == parts and is_generic[0] == is_generic[1]:
                views[1] = views[0]
            return [replace(each, is_writable=False) if only_reads else each for each in views] + extra

        turn = self.some_turn(context, count)
        given, all_parts = arguments(turn), parts + [count] * len(extra)
        taken = [replace(each, base=f"%p{place}", scopes=(), apart=()) for place, each in enumerate(given)]
        is_alone = [all_parts.count(part) == 1 for part in all_parts]
        parameters = [
            each.pointer_type
            + " noalias" * (promise == "noalias" and alone and rng.random() < 0.85)
            + " readonly" * (not each.is_writable and rng.random() < 0.5)
            + f" {each.base}"
            for each, alone in zip(taken, is_alone, strict=True)
        ]

        def write(callee, inner):
            views = taken
            if promise == "scopes":
                views = callee.with_scopes(taken, all_parts, is_declared=context.loops or rng.random() < 0.5)
            callee.apart_views = [each for each, alone in zip(views, is_alone, strict=True) if alone]
            callee.run(inner, views)

        name = self.write_callee(context, parameters, write)
        first = given
        for again in range(rng.choice([1, 2, 3, 3])):
            if again == 1 and rng.random() < 0.3:
                self.run(context, context.views, 1)
            if again:  # the third call has the very pointers of the first, so it may seem to know what they point to
                given = arguments(self.binary("xor", I32, turn, 1)) if again == 1 else first
            marks = self.scope_marks(view) if not extra and rng.random() < 0.5 else ""
            self.call_callee(name, [f"{each.pointer_type} {each.base}" for each in given], marks)

    def typed_run(self, context):
        rng, tree, views = self.rng, self.program.type_tree, []
        wholes = [each for each in context.views if each.size == REGION and not each.fields]
        for name in rng.choices([*SCALARS, *STRUCTS, "int", "int", "Inner", "Inner"], k=rng.randint(2, 4)):
            whole, places = rng.choice(wholes), places_of(name) + places_of("index") * (name == "int")
            # The offsets are packed into one number, so that only the types say where the pointer may lead.
            chosen = [places[0], *rng.choices(places, k=3)]
            shift = self.binary("shl", I32, self.below(rng.choice([2, 4]), 0), 3)
            packed = self.binary("lshr", I32, int.from_bytes(bytes(chosen), "little"), shift)
            pointer = self.offset_pointer(whole, self.binary("and", I32, packed, 255))
            fields = [
                (at, type_ if type_ in self.types else type_.as_int, tags) for at, type_, tags in tree.fields(name)
            ]
            size = max(offset + type_.size for offset, type_, _ in fields)
            alignment = SCALARS[name][0].size if name in SCALARS else 16
            views.append(replace(whole, base=pointer, size=size, alignment=alignment, fields=tuple(fields), tags=()))
        untyped = replace(rng.choice(wholes), tags=tree.wild_tags)
        self.run(context, views + [untyped] * (rng.random() < 0.4), rng.randint(5, 8))

    def invariant_load(self, context):
        """From the input, by a pointer that may hide that."""
        self.tier = self.rng.choice([Tier.MIXED, Tier.DIVERGENT])
        view = View(GLOBAL, "%in", INPUT_BYTES)
        view = self.as_generic(view) if "generic" in self.features and self.rng.random() < 0.3 else view
        index = self.read(context.counter) if context.counter and self.rng.random() < 0.5 else self.below(3, 0)
        pointer = f"{view.pointer_type} {self.offset_pointer(view, index, 4)}"
        for _ in range(2):
            self.note(I32, self.emit(f"load i32, {pointer}, align 4, !invariant.load {self.program.node()}"))
            self.nested(context)
