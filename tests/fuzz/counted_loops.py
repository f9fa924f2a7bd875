"""Loops as clang writes them: tested at the top, with their variables on the stack, and with unroll pragmas.

Each loop is first run here, from each start and to each bound that it may have. That shows that it ends, and which of
nsw and nuw are true of its steps.
"""

from dataclasses import dataclass
from itertools import product

from facts import edge, holds, signed
from values import I8, I16, I32, I64, INT_PREDICATES, Tier, Type, literal

TYPES = [I32, I32, I32, I32, I64, I64, I16, I8]
STEPS = [1, 1, 1, 1, -1, -1, 2, 3, 4, -2, -3, 32]
PRAGMAS = ['full"', 'full"', 'enable"', 'enable"', 'disable"', *(f'count", i32 {count}' for count in (1, 2, 3, 4, 8))]


@dataclass(frozen=True)
class Induction:
    type: Type
    starts: range
    step: int

    def rounds(self, start, test, bound, tests_first, most):
        """None if there are more than `most`."""
        ends = (
            n for n in range(not tests_first, most + 1) if not holds(test, start + n * self.step, bound, self.type.bits)
        )
        return next(ends, None)

    def true_flags(self, op, rounds):
        """`rounds` gives the most that there are from each start."""
        bits, flags = self.type.bits, {"nsw", "nuw"}
        for start, count in rounds.items():
            for value in (start + n * self.step for n in range(count)):
                if signed(value, bits) + self.step != signed(value + self.step, bits):
                    flags.discard("nsw")
                change = self.step % (1 << bits) if op == "add" else -(-self.step % (1 << bits))
                if not 0 <= value % (1 << bits) + change < 1 << bits:
                    flags.discard("nuw")
        return sorted(flags)


def choose_induction(rng):
    type_, step = rng.choice(TYPES), rng.choice(STEPS)
    start = rng.choice([0, 0, 1, edge(rng, type_.bits) - step * rng.randrange(6)])
    return Induction(type_, range(start, start + rng.choice([1, 1, 1, 2, 4])), step)


def choose_control(rng, tests_first, most):
    """Gives the variable that ends a loop, its test, its bounds, and the most rounds from each start."""
    while True:
        induction, test = choose_induction(rng), rng.choice([*INT_PREDICATES, "slt", "slt", "ult", "ne"])
        first = induction.starts[0] + induction.step * rng.randrange(-1, most) + rng.choice([0, 0, 0, 1, -1])
        bounds, rounds = range(first, first + rng.choice([1, 1, 2, 4, 8])), {}
        for start, bound in product(induction.starts, bounds):
            if (count := induction.rounds(start, test, bound, tests_first, most)) is None:
                break
            rounds[start] = max(count, rounds.get(start, 0))
        else:
            if max(rounds.values()) > 1 or rng.random() < 0.05:
                return induction, test, bounds, rounds


class CountedLoops:
    """A part of FunctionWriter."""

    def one_of(self, type_, numbers):
        first = literal(type_, numbers[0])
        if len(numbers) == 1:
            return first
        return self.binary("add", type_, self.resize(I32, self.below(len(numbers), 0), type_), first)

    def start_induction(self, induction):
        address = self.slot(induction.type, alignment=induction.type.size)
        self.lines.append(
            f"store {induction.type} {self.one_of(induction.type, induction.starts)}, {self.private} {address}"
        )
        return address

    def step_induction(self, induction, address, rounds):
        type_, op = induction.type, "sub" if induction.step < 0 and self.rng.random() < 0.5 else "add"
        flags = [each for each in induction.true_flags(op, rounds) if self.rng.random() < 0.8]
        old = self.emit(f"load {type_}, {self.private} {address}")
        new = self.binary(" ".join([op, *flags]), type_, old, induction.step if op == "add" else -induction.step)
        self.lines.append(f"store {type_} {new}, {self.private} {address}")

    def note_induction(self, induction, address):
        type_, value = induction.type, self.emit(f"load {induction.type}, {self.private} {address}")
        if self.rng.random() < 0.3:
            bound = literal(type_, induction.starts[0] + induction.step * self.rng.randrange(4))
            value = self.select(
                self.binary(f"icmp {self.rng.choice(INT_PREDICATES)}", type_, value, bound), type_, 3, value
            )
        wide = self.resize(type_, value, I64, self.rng.choice(["sext", "zext"]))
        self.note(I64, self.binary("mul", I64, wide, self.rng.choice([1, 4, 12])))

    def loop_marks(self):
        hints = ['!"llvm.loop.mustprogress"'] + [f'!"llvm.loop.unroll.{self.rng.choice(PRAGMAS)}'] * (
            self.rng.random() < 0.7
        )
        return f", !llvm.loop {self.program.distinct_node(*map(self.program.node, hints))}"

    def counted_loop(self, context):
        rng, together = self.rng, self.choose_tier(context, "loop") and self.stays_together
        tests_first = rng.random() < 0.85
        main, test, bounds, rounds = choose_control(rng, tests_first, 4 if context.loops else rng.choice([4, 6, 11]))
        most = max(*rounds.values(), 1)
        others = [choose_induction(rng) for _ in range(rng.choice([0, 0, 1, 2]))]
        addresses = [self.start_induction(each) for each in (main, *others)]
        inductions = list(zip((main, *others), addresses, strict=True))
        bound = self.one_of(main.type, bounds)
        counter = self.declare(I32, Tier.UNIFORM if together else Tier.MIXED, "0", is_counter=True)
        head, inside, latch, end = (self.fresh(f"for.{stem}") for stem in ("cond", "body", "inc", "end"))

        def goes_on():
            return self.binary(
                f"icmp {test}", main.type, self.emit(f"load {main.type}, {self.private} {addresses[0]}"), bound
            )

        self.write(counter, 0)
        self.go(head)
        if tests_first:
            self.fork(goes_on(), inside, end, inside)
        index = self.read(counter), most
        if main.type == I32 and main.step == 1 and main.starts[0] == 0:
            index = self.emit(f"load i32, {self.private} {addresses[0]}"), main.starts[-1] + most
        for each in inductions:
            if rng.random() < (0.3 if context.views else 0.8):
                self.note_induction(*each)
        exits = (*context.exits, (latch, together), (end, together))
        self.nested(context, converged=together, loops=context.loops + 1, counter=counter, exits=exits, index=index)
        self.go(latch)
        self.step(counter)
        for induction, address in inductions:
            self.step_induction(
                induction, address, rounds if induction is main else dict.fromkeys(induction.starts, most)
            )
        back = f"br label %{head}" if tests_first else f"br i1 {goes_on()}, label %{head}, label %{end}"
        self.lines += [back + self.loop_marks(), f"{end}:"]
        for each in inductions:
            if rng.random() < 0.5:
                self.note_induction(*each)
