"""The features of a random kernel that are aimed at the optimiser, and what their statements have in common."""

from accesses import Accesses
from chains import Chains
from counted_loops import CountedLoops
from facts import Facts
from promises import Promises
from sharing import Sharing
from statements import NEVER, Context
from values import I32, I64, Tier, Variable

# The chance of each, in a kernel that has any.
OPTIMISER_FEATURES = {
    "aliasing": 0.3, "punning": 0.3, "ordered": 0.15, "overlap": 0.2, "noalias": 0.25, "scopes": 0.2, "tbaa": 0.2,
    "invariant": 0.1, "sharing": 0.2, "shared_noalias": 0.08, "facts": 0.3, "threading": 0.2, "counted": 0.3,
    "chains": 0.15, "local_in_callee": 0.1,
}  # fmt: skip
SHARE_OF_KERNELS = 0.85  # of those that the host judges
NEEDS = {
    **dict.fromkeys(["aliasing", "punning", "ordered", "overlap", "noalias", "scopes", "tbaa"], {"aliasing", "global"}),
    **dict.fromkeys(["sharing", "shared_noalias"], {"sharing", "barriers"}),
    "local_in_callee": {"aliasing", "global", "local"},
}


def choose_features(rng, without, forced):
    drawn = [name for name, chance in OPTIMISER_FEATURES.items() if rng.random() < chance]
    names = {*drawn * (rng.random() < SHARE_OF_KERNELS), *OPTIMISER_FEATURES.keys() & forced}
    groups = [{name, *NEEDS.get(name, ())} for name in names]
    return set().union(*(each for each in groups if each.isdisjoint(without)))


class ForOptimiser(Accesses, Promises, Sharing, Facts, CountedLoops, Chains):
    """A part of FunctionWriter."""

    digest = None  # a variable that all noted values are mixed into, so that none is lost
    apart_views = ()  # those of a callee's parameters that overlap no other

    def optimiser_weights(self, context, nests):
        has = self.features.__contains__
        return {
            self.access_memory: 8 * (nests and has("aliasing")),
            self.invariant_load: 2 * (nests and has("invariant")),
            self.share: 6 * (nests and has("sharing") and context.converged),
            self.branch_on_flag: 4 * (nests and has("threading")),
            self.counted_loop: 4 * (nests and has("counted") and context.loops < 2),
            self.call_chain: 3 * (nests and has("chains") and context.loops < 2),
        } | (self.fact_weights(context, nests) if has("facts") else {})

    def opening_statements(self, context):
        """One of each kind that the kernel has, so that no feature is left to chance."""
        kinds = [write for write, weight in self.optimiser_weights(context, True).items() if weight >= 2]
        return [self.statement(write, context) for write in kinds]

    def start_digest(self, initial):
        self.digest = Variable(self.slot(I32, initial), I32, Tier.DIVERGENT)

    def note(self, type_, value):
        if type_.is_float:
            type_, value = type_.as_int, self.to_stored(type_, value)
        if type_.lanes > 1:
            for lane in range(type_.lanes):
                self.note(type_.element, self.emit(f"extractelement {type_} {value}, i32 {lane}"))
            return
        if type_ == I64:
            value = self.binary("add", I64, value, self.binary("mul", I64, self.binary("lshr", I64, value, 32), 5))
        mixed = self.binary("mul", I32, self.read(self.digest), 33)
        self.write(self.digest, self.binary("add", I32, mixed, self.resize(type_, value, I32)))

    # A callee's last parameter starts its digest, and it gives its digest back.

    def start_callee(self):
        self.start_digest("%digest")
        self.declare(I32, Tier.DIVERGENT, "%digest")

    def finish_callee(self, name, parameters, attributes, result="i32"):
        self.lines.append("ret void" if result == "void" else f"ret i32 {self.read(self.digest)}")
        signature = f"{result} {name}({', '.join([*parameters, 'i32 %digest'])})"
        head = f"define internal CALLED {signature} convergent nounwind {attributes} {{"
        self.program.parts += [head, *self.entry, *self.lines, *NEVER, "}"]

    def write_callee(self, context, parameters, write):
        """For one statement to call. It counts the loops around that statement as its own."""
        name, callee = self.program.fresh_name("callee"), type(self)(self.program, is_kernel=False)
        callee.start_callee()
        callee.declare(I32, Tier.UNIFORM, "%uniform")
        write(callee, Context(depth=context.depth + 1, loops=context.loops, converged=False))
        attributes = self.rng.choice(["", "", "alwaysinline", "noinline"])
        callee.finish_callee(name, [*parameters, "i32 %uniform"], attributes)
        return name

    def call_callee(self, name, arguments, marks=""):
        self.tier = Tier.UNIFORM
        arguments = [*arguments, f"i32 {self.leaf(I32)}", f"i32 {self.read(self.digest)}"]
        self.tier = Tier.DIVERGENT
        self.write(self.digest, self.emit(f"call CALLED i32 {name}({', '.join(arguments)}){marks}"))
