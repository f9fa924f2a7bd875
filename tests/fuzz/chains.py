"""Deep chains of small functions that work on their callers' objects, as C++ templates give before any inlining.

Each link has `this`. It may also take a reference, which may be to the same object, a copy (byval), or a closure that
holds pointers, and it may give an object back (sret).
"""

from dataclasses import dataclass

from statements import GENERIC, PRIVATE
from values import I16, I32, I64

OBJECT, OBJECT_BYTES = "{i32, {i16, i16}, [4 x i32], i64}", 32
CLOSURE = f"{{{GENERIC}, {GENERIC}}}"
MEMBERS = [("i32 0", I32)] * 4 + [("i32 1, i32 0", I16), ("i32 1, i32 1", I16), ("i32 2, i32 1", I32), ("i32 3", I64)]
PARAMETERS = {
    "result": f"{PRIVATE} noalias sret({OBJECT}) align 8",
    "this": f"{GENERIC} noundef align 8 dereferenceable({OBJECT_BYTES})",
    "reference": f"{GENERIC} noundef",
    "copy": f"{PRIVATE} byval({OBJECT}) align 8",
    "closure": f"{GENERIC} noundef",
}
MOST_CALLS = 14  # that one call of a link leads to


@dataclass(frozen=True)
class Link:
    name: str
    takes: tuple  # of the names in PARAMETERS
    calls: int  # itself, and all that it leads to

    @property
    def result(self):
        return "void" if "result" in self.takes else "i32"


class Chains:
    """A part of FunctionWriter. `objects` are generic pointers to objects that are alive and filled."""

    def as_object(self, address):
        return self.cast("addrspacecast", PRIVATE, address, GENERIC)

    def lifetime(self, event, address):
        self.lines.append(f"call void @llvm.lifetime.{event}({PRIVATE} {address})")

    def copy_object(self, to, source):
        self.lines.append(
            f"call void @llvm.memcpy({GENERIC} align 8 {to}, {GENERIC} align 8 {source}, i64 {OBJECT_BYTES}, i1 false)"
        )

    def new_object(self, source=None, is_filled=True):
        address = self.slot(OBJECT, alignment=8)
        self.lifetime("start", address)
        if source:
            self.copy_object(self.as_object(address), source)
        elif is_filled:
            fill = f"i8 {self.rng.choice([0, 0, 7])}, i64 {OBJECT_BYTES}"
            self.lines.append(f"call void @llvm.memset({PRIVATE} align 8 {address}, {fill}, i1 false)")
        return address

    def use_member(self, objects, reads=False):
        path, type_ = self.rng.choice(MEMBERS)
        if self.rng.random() < 0.04:
            path, type_ = f"i32 2, i32 {self.below(4, 0)}", I32
        member = self.emit(f"getelementptr inbounds {OBJECT}, {GENERIC} {self.rng.choice(objects)}, i32 0, {path}")
        if reads or self.rng.random() < 0.5:
            self.note(type_, self.emit(f"load {type_}, {GENERIC} {member}, align {type_.size}"))
        else:
            self.lines.append(f"store {type_} {self.new_contents(type_)}, {GENERIC} {member}, align {type_.size}")

    def closure_member(self, closure, place):
        return self.emit(f"getelementptr inbounds {CLOSURE}, {GENERIC} {closure}, i32 0, i32 {place}")

    def call_link(self, link, objects):
        rng, values, temporaries = self.rng, {}, []
        for name in link.takes:
            values[name] = rng.choice(objects)
            if name in ("result", "copy"):
                values[name] = self.new_object(values[name] if name == "copy" else None, is_filled=False)
                temporaries.append(values[name])
            elif name == "closure":
                values[name] = self.as_object(self.slot(CLOSURE, alignment=8))
                for place in range(2):
                    self.lines.append(
                        f"store {GENERIC} {rng.choice(objects)}, {GENERIC} {self.closure_member(values[name], place)}"
                    )
        number = self.read(self.digest) if rng.random() < 0.7 else rng.randrange(4)
        arguments = ", ".join(f"{PARAMETERS[name]} {value}" for name, value in values.items())
        call = f"call CALLED {link.result} {link.name}({arguments}, i32 {number})"
        if "result" in values:
            self.lines.append(call)
            self.copy_object(rng.choice(objects), self.as_object(values["result"]))
        else:
            self.note(I32, self.emit(call))
        if "copy" in values:  # which the callee's stores must not have reached
            self.use_member([self.as_object(values["copy"])], reads=True)
        for address in temporaries:
            self.lifetime("end", address)

    def call_link_at_times(self, link, objects):
        then, end = self.fresh("then"), self.fresh("end")
        self.fork(self.binary("icmp ne", I32, self.binary("and", I32, self.leaf(I32), 3), 0), then, end, then)
        self.call_link(link, objects)
        self.go(end)

    def add_link(self):
        rng, links, writer = self.rng, self.program.links, type(self)(self.program, is_kernel=False)
        takes = tuple(name for name in PARAMETERS if name == "this" or rng.random() < 0.3)
        callees = links[-1:]
        if links and rng.random() < 0.4:
            callees += [each for each in [rng.choice(links)] if each.calls + links[-1].calls < MOST_CALLS]
        link = Link(self.program.fresh_name("link"), takes, 1 + sum(each.calls for each in callees))
        writer.start_callee()
        objects = [writer.as_object("%copy")] if "copy" in takes else []
        for name in [each for each in takes if each in ("this", "reference")]:
            objects.append(writer.emit(f"load {GENERIC}, {PRIVATE} {writer.slot(GENERIC, f'%{name}', 8)}"))
        for place in range(2 * ("closure" in takes)):
            objects.append(writer.emit(f"load {GENERIC}, {GENERIC} {writer.closure_member('%closure', place)}"))
        if "result" in takes:
            writer.copy_object(result := writer.as_object("%result"), rng.choice(objects))
            objects.append(result)
        body = [writer.statement(writer.use_member, objects) for _ in range(rng.randint(0, 3))]
        for callee in callees:
            call = writer.call_link if rng.random() < 0.8 else writer.call_link_at_times
            body.insert(rng.randint(0, len(body)), writer.statement(call, callee, objects))
        writer.lines.append(body)
        attributes = (
            rng.choice(["", "", "", "inlinehint", "inlinehint", "alwaysinline"]) if rng.random() < 0.93 else "noinline"
        )
        parameters = [f"{PARAMETERS[name]} %{name}" for name in takes]
        writer.finish_callee(link.name, parameters, attributes, link.result)
        links.append(link)

    def call_chain(self, _):
        rng, links = self.rng, self.program.links
        for _ in range(0 if links else rng.randint(3, 10)):
            self.add_link()
        addresses = [self.new_object() for _ in range(rng.randint(1, 2))]
        objects = [self.as_object(each) for each in addresses]
        body = [self.statement(self.use_member, objects) for _ in range(2)]
        body += [self.statement(self.call_link, rng.choice([links[-1], rng.choice(links)]), objects)]
        self.lines.append(body + [self.statement(self.use_member, objects, True) for _ in range(4)])
        for address in addresses:
            self.lifetime("end", address)
        self.program.budget -= 6
