"""Memory that the work-items of a group share, with no race.

Barriers cut time into phases. In each, every work-item has its own region, or every one has its neighbour's, or all
only read, or one alone writes. The same few pointers serve in all phases, so a value that is kept across a barrier is
stale, and a store that is overwritten two phases later has been read in between.
"""

from dataclasses import replace

from accesses import View
from launch import GLOBAL, LOCAL, REGION
from values import I1, I32, Tier

PHASES = ["own", "neighbour", "next", "next", "read", "read", "single"]


class Sharing:
    """A part of FunctionWriter."""

    def share(self, context):
        rng, has = self.rng, self.features.__contains__
        pointer_type, base, stride = LOCAL, "@shared", REGION
        if rng.random() < 0.5:
            buffer = rng.choice(["%out"] + ["%again"] * has("overlap"))
            start = self.binary("mul", I32, "%first", "%stride")
            pointer_type, base, stride = (
                GLOBAL,
                self.emit(f"getelementptr i8, {GLOBAL} {buffer}, i32 {start}"),
                "%stride",
            )
        left, self.program.budget = self.program.budget, 4
        if rng.random() < (0.5 if has("shared_noalias") else 0.2):

            def write(callee, inner):
                callee.phases(inner, View(pointer_type, "%regions"), "%stride")

            if base == "@shared" and not has("local_in_callee"):  # a constant could be moved into the callee
                base = self.offset_pointer(View(LOCAL, base), self.binary("lshr", I32, "%group", 8))
            parameters = [f"{pointer_type}{' noalias' * has('shared_noalias')} %regions", "i32 %stride", "i32 %id"]
            name = self.write_callee(context, parameters, write)
            self.call_callee(name, [f"{pointer_type} {base}", f"i32 {stride}", "i32 %id"])
        else:
            self.phases(context, View(pointer_type, base), stride)
        self.program.budget = left - 8

    def phases(self, context, regions, stride):
        rng, size = self.rng, self.program.group_size

        def view_of(item):
            return replace(regions, base=self.offset_pointer(regions, self.binary("mul nuw nsw", I32, item, stride)))

        self.tier = Tier.UNIFORM
        # Eight lanes in a row lie in one wave.
        is_in_wave = "lanes" in self.features and rng.random() < 0.4
        if is_in_wave:
            other = self.binary("xor", I32, "%id", rng.randint(1, 7))
            chosen = self.binary("or", I32, self.binary("and", I32, "%id", -8), self.below(8, 0))
        else:
            other = self.binary("urem", I32, self.binary("add", I32, "%id", rng.choice([1, 8, size - 1, 33])), size)
            chosen = self.below(size, 0)
        own, neighbour, common = view_of("%id"), view_of(other), view_of(chosen)
        is_chosen = self.binary("icmp eq", I32, "%id", chosen)
        place, last = (self.binary("and", I32, "%id", 7), 7) if is_in_wave else ("%id", size - 1)
        has_next = self.binary(
            "and", I1, self.binary("icmp ne", I32, place, last), self.binary("icmp ne", I32, "%id", size - 1)
        )
        inner = replace(context, converged=False, exits=())

        def phase(kind):
            self.tier = Tier.DIVERGENT
            if kind == "single" and rng.random() < 0.5:
                self.loop_if(inner, is_chosen, [common])
            elif kind == "single":
                then, end = self.fresh("then"), self.fresh("end")
                self.fork(is_chosen, then, end, then)
                self.run(inner, [common], rng.randint(1, 2))
                self.go(end)
            elif kind == "next":  # which one work-item alone can tell from its own, by the offset
                then, end = self.fresh("then"), self.fresh("end")
                following = replace(own, base=self.offset_pointer(own, stride))
                self.fork(has_next, then, end, then)
                self.run(inner, [following], rng.randint(2, 4))
                self.go(end)
            elif kind == "read":
                self.run(inner, [replace(each, is_writable=False) for each in (own, neighbour, common, common)], 3)
            else:
                self.run(inner, [own if kind == "own" else neighbour], rng.randint(1, 3))

        phase("own")
        if loops := context.loops < 2 and rng.random() < 0.4:
            self.tier, head, end = Tier.UNIFORM, self.fresh("head"), self.fresh("exit")
            rounds, counter = self.below(4, 0), self.declare(I32, Tier.UNIFORM, "0", is_counter=True)
            inner = replace(inner, loops=context.loops + 1, counter=counter)
            self.write(counter, 0)
            self.go(head)
        kinds = rng.choices(PHASES, k=rng.choice([1, 1, 2, 3]))
        for kind in [*kinds, *kinds[:1] * (len(kinds) == 2), "own"]:
            self.lines.append("call void @wave_barrier()" if is_in_wave else "call CALLED void @barrier()")
            phase(kind)
        if loops:
            self.fork(self.binary("icmp ult", I32, self.step(counter), rounds), head, end, end)
