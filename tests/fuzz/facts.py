"""What an optimiser may learn from branches, assumptions and ranges, and tests that lie just beside what it learns."""

import struct
from dataclasses import dataclass, replace

from launch import GLOBAL
from values import F32, FLOAT_PREDICATES, I1, I8, I16, I32, I64, INT_PREDICATES, Tier, Type, interesting_int, literal

NEAR = range(-2, 3)


def signed(number, bits):
    return (number + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def holds(predicate, a, b, bits):
    a, b = (signed(each, bits) if predicate[0] == "s" else each % (1 << bits) for each in (a, b))
    return {"eq": a == b, "ne": a != b, "lt": a < b, "le": a <= b, "gt": a > b, "ge": a >= b}[predicate[-2:]]


def edge(rng, bits):
    return rng.choice([0, 0, 1, -1, 1 << bits - 1, 1 << bits - 1, 1 << bits // 2, 127, interesting_int(rng, bits)])


@dataclass(frozen=True)
class Subject:
    """Two values that are mostly within two of the pivot."""

    type: Type
    value: str
    other: str
    pivot: int
    tier: Tier


class Facts:
    """A part of FunctionWriter."""

    def fact_weights(self, context, nests):
        if not context.subject:
            return {self.learn: 4 * nests, self.ask_if_constant: 0.5, self.compare_floats: 0.5 * (F32 in self.types)}
        return {self.test_again: 25, self.decide: 8 * nests}

    def near_value(self, type_, pivot):
        step = self.resize(I32, self.binary("urem", I32, self.value(I32, 0), len(NEAR)), type_)
        return self.binary("add", type_, step, literal(type_, pivot + NEAR[0]))

    def learn(self, context):
        rng = self.rng
        self.choose_tier(context, "learn")
        subject = rng.choice([self.open_subject] * 3 + [self.ranged_subject] + [self.known_subject] * self.is_kernel)()
        left, self.program.budget = self.program.budget, 5
        self.decide(replace(context, subject=subject, depth=min(context.depth, 2)))
        self.program.budget = left - 4

    def open_subject(self):
        """Nothing but branches says where it lies."""
        type_ = self.rng.choice([I32, I32, I32, I8, I16, I64])
        pivot = edge(self.rng, type_.bits)

        def make():
            is_far = self.binary("icmp eq", I32, self.binary("and", I32, self.value(I32, 0), 7), 5)
            return self.select(is_far, type_, self.value(type_, 0), self.near_value(type_, pivot))

        return Subject(type_, make(), make(), pivot, self.tier)

    def ranged_subject(self):
        """With a range, which may wrap, on a load, a parameter or a result."""
        type_ = self.rng.choice([I32, I32, I8, I64])
        pivot = edge(self.rng, type_.bits)
        value, low, high = self.near_value(type_, pivot), *(literal(type_, pivot + each) for each in (-2, 3))
        if self.rng.random() < 0.4:
            held, volatile = self.slot(type_), self.rng.choice(["", "volatile "])
            self.lines.append(f"store {volatile}{type_} {value}, {self.private} {held}")
            node = self.program.node(f"{type_} {low}", f"{type_} {high}")
            value = self.emit(f"load {volatile}{type_}, {self.private} {held}, !range {node}")
        else:
            name, attribute = self.program.fresh_name("same"), f"range({type_} {low}, {high})"
            result, parameter, call = (attribute * (self.rng.random() < 0.6) for _ in range(3))
            self.program.parts.append(
                f"define internal CALLED {result} {type_} {name}({type_} {parameter} %v) "
                f"{self.rng.choice(['', 'noinline'])} {{\nret {type_} %v\n}}"
            )
            value = self.emit(f"call CALLED {call} {type_} {name}({type_} {value})")
        end = self.rng.choice([-2, 0, 2])
        return Subject(type_, value, self.near_value(type_, pivot + end), pivot + end, self.tier)

    def known_subject(self):
        """Its values are known here, and the compiler is told something true of them."""
        rng, program, index = self.rng, self.program, self.rng.randrange(200)
        numbers = struct.unpack_from("<2I", program.input, 4 * index)
        pointer = self.emit(f"getelementptr i32, {GLOBAL} %in, i32 {self.binary('add', I32, self.below(2, 0), index)}")
        low, high = rng.sample(numbers, 2)
        marks = ""
        if (high + 1 - low) % 2**32 and rng.random() < 0.6:
            marks = ", !range " + program.node(f"i32 {low}", f"i32 {literal(I32, high + 1)}")
        choices = [(self.emit(f"load i32, {GLOBAL} {pointer}, align 4{marks}"), numbers), ("%a", program.arguments[:1])]
        choices += [("%id", range(program.group_size))] * (self.tier == Tier.DIVERGENT)
        value, numbers = rng.choice(choices)
        pivot = rng.choice([min(numbers), max(numbers)])
        claims = [(each, pivot + step) for each in INT_PREDICATES for step in (-1, 0, 1)]
        if true := [(test, bound) for test, bound in claims if all(holds(test, each, bound, 32) for each in numbers)]:
            test, bound = rng.choice(true)
            self.assume(self.binary(f"icmp {test}", I32, value, literal(I32, bound)))
        return Subject(I32, self.emit(f"add i32 {value}, 0"), self.near_value(I32, pivot), pivot, self.tier)

    def assume(self, condition):
        self.lines.append(f"call void @llvm.assume(i1 {condition})")

    def comparison(self, subject):
        rng, type_, a = self.rng, subject.type, subject.value
        bound, chance = subject.pivot + rng.choice([-1, 0, 0, 0, 1, rng.choice(NEAR)]), rng.random()
        b = literal(type_, bound)
        if chance < 0.25:
            b = subject.other
        elif chance < 0.33:
            a = subject.other
        elif chance < 0.43:  # as a test of a range is written
            a, b = self.binary("sub", type_, a, b), rng.randrange(4)
        elif chance < 0.48:
            mask = rng.choice([1, 3, -2, -4])
            a, b = self.binary("and", type_, a, literal(type_, mask)), literal(type_, bound & mask)
        elif chance < 0.58:
            other, extend = rng.choice([I8, I16, I32, I64]), rng.choice(["zext", "sext"])
            bound = signed(bound, type_.bits) if extend == "sext" else bound % (1 << type_.bits)
            type_, a, b = other, self.resize(type_, a, other, extend), literal(other, bound)
        a, b = (b, a) if rng.random() < 0.2 else (a, b)
        return self.binary(f"icmp {rng.choice(INT_PREDICATES)}", type_, a, b)

    def condition(self, subject):
        first, chance = self.comparison(subject), self.rng.random()
        if chance < 0.7:
            return first
        if chance < 0.75:
            return self.binary("xor", I1, first, "true")
        second = self.comparison(subject)
        if chance < 0.9:
            return self.binary(self.rng.choice(["and", "or"]), I1, first, second)
        return self.select(first, I1, *self.rng.choice([(second, "false"), ("true", second)]))

    def decide(self, context):
        """A branch or a switch on the subject, which is tested again in each arm and after them."""
        rng, subject, end = self.rng, context.subject, self.fresh("end")
        labels, truths = [self.fresh("arm") for _ in range(rng.choice([1, 2, 2]))], {}
        if rng.random() < 0.25:
            type_, labels = subject.type, [*labels, self.fresh("arm")]
            cases = " ".join(
                f"{type_} {literal(type_, subject.pivot + step)}, label %{rng.choice([*labels, end])}"
                for step in rng.sample(NEAR, rng.randint(1, 4))
            )
            self.lines.append(f"switch {type_} {subject.value}, label %{rng.choice([*labels, end])} [{cases}]")
        else:
            condition, targets = self.condition(subject), rng.sample([*labels, end][:2], 2)
            truths = {targets[0]: condition, targets[1]: self.binary("xor", I1, condition, "true")}
            self.lines.append(f"br i1 {condition}, label %{targets[0]}, label %{targets[1]}")
        self.lines.append(f"{labels[0]}:")
        for label, following in zip(labels, [*labels[1:], end], strict=True):
            if label in truths and rng.random() < 0.25:
                self.assume(truths[label])
            self.lines.append([self.statement(self.test_again, context)])
            self.nested(context, converged=context.converged and subject.tier == Tier.UNIFORM)
            falls_through = rng.random() < 0.15
            self.go(following if falls_through else end, following)
            if falls_through:
                truths.pop(following, None)
        self.lines.append([self.statement(self.test_again, context)])

    def test_again(self, context):
        rng, subject = self.rng, context.subject
        type_, value = subject.type, subject.value
        for _ in range(rng.randint(1, 3)):
            self.note(I1, self.condition(subject))
        bound = rng.choice([subject.other, literal(type_, subject.pivot + rng.choice(NEAR))])
        match rng.randrange(8):
            case 0:
                self.note(type_, value)
            case 1:
                self.note(
                    type_, self.intrinsic(rng.choice(["smin", "smax", "umin", "umax"]), type_, type_, value, bound)
                )
            case 2:
                self.note(
                    type_,
                    self.binary(rng.choice(["sdiv", "srem", "urem", "ashr"]), type_, value, rng.choice([2, 3, 4])),
                )
            case 3:
                self.note(
                    I64, self.resize(type_, self.binary("add", type_, value, 1), I64, rng.choice(["sext", "zext"]))
                )
            case 4:
                self.note(type_, self.intrinsic("abs", type_, type_, value, extra=", i1 false"))

    def compare_floats(self, _):
        """Equal floats may differ in their sign, and the opposite of a comparison admits NaN."""
        rng, then, end = self.rng, self.fresh("then"), self.fresh("end")
        zeros = self.select(self.value(I1, 1), F32, literal(F32, 0.0), literal(F32, -0.0))
        value, bound = (
            self.select(self.value(I1, 1), F32, zeros, self.value(F32, 0)),
            literal(F32, rng.choice([0.0, -0.0])),
        )
        test = rng.choice(["oeq", "une", rng.choice(FLOAT_PREDICATES)])
        self.fork(self.binary(f"fcmp {test}", F32, value, bound), *rng.sample([then, end], 2), then)
        self.note(F32, value)
        self.note(I1, self.binary(f"fcmp {rng.choice(FLOAT_PREDICATES)}", F32, value, bound))
        self.go(end)

    def ask_if_constant(self, _):
        """Both arms give three times the value."""
        value, (known, unknown, end) = self.operand(I32, 1), (self.fresh(stem) for stem in ("known", "unknown", "end"))
        self.fork(self.intrinsic("is.constant", I1, I32, value), known, unknown, known)
        self.note(I32, self.binary("mul", I32, value, 3))
        self.go(end, unknown)
        self.note(I32, self.binary("add", I32, self.binary("shl", I32, value, 1), value))
        self.go(end)

    def branch_on_flag(self, context):
        """Arms set a flag to constants, and a later branch tests it. Between them, all lanes may have to meet."""
        rng, type_ = self.rng, self.rng.choice([I1, I32, I32, I8])
        flag, converged = self.slot(type_, "0"), self.choose_tier(context, "flag")
        tier, join = self.tier, self.fresh("join")
        if type_ == I1 and rng.random() < 0.6:  # as in `flag = a || b`
            condition, rest = self.value(I1, 1), self.fresh("rest")
            self.lines.append(f"store i1 {condition}, {self.private} {flag}")
            self.fork(condition, *rng.sample([join, rest], 2), rest)
        for is_last in [False] * rng.choice([1, 1, 2]) + [True]:
            arm, following, self.tier = self.fresh("arm"), self.fresh("next"), tier
            if not is_last:
                self.fork(self.value(I1, 1), arm, following, arm)
            if rng.random() < 0.9:  # or it keeps its value from the round before
                value = literal(type_, rng.randrange(3)) if rng.random() < 0.85 else self.value(type_, 0)
                self.lines.append(f"store {type_} {value}, {self.private} {flag}")
            if rng.random() < 0.4:
                self.nested(context, converged=converged)
            self.note(I32, rng.getrandbits(16))
            self.go(join, join if is_last else following)
        self.tier = Tier.DIVERGENT
        if self.has_barriers and context.converged and rng.random() < 0.7:
            meet = rng.choice([self.exchange] + [self.shuffle] * 2 * ("lanes" in self.features))
            self.lines.append([self.statement(meet, context)])
        passed_on = self.binary("xor", I32, self.read(self.digest), 1) if rng.random() < 0.5 else 1
        value = self.emit(f"load {type_}, {self.private} {flag}")
        then, otherwise, end = (self.fresh(stem) for stem in ("then", "else", "end"))
        if type_ != I1 and rng.random() < 0.4:
            cases = f"{type_} 0, label %{then} {type_} {rng.randint(1, 2)}, label %{otherwise}"
            self.lines += [f"switch {type_} {value}, label %{end} [{cases}]", f"{then}:"]
        else:
            test = f"icmp {rng.choice(INT_PREDICATES)}"
            self.fork(
                value if type_ == I1 else self.binary(test, type_, value, rng.randrange(3)), then, otherwise, then
            )
        for following in (otherwise, end):
            self.note(I32, self.binary("add", I32, passed_on, rng.getrandbits(16)))
            if rng.random() < 0.5:
                self.nested(context, converged=converged)
            self.go(end, following)
        self.note(I32, passed_on)
