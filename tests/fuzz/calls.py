"""Writes calls of intrinsics, with operands that make the result defined, and stores all that a call gives or changes.

The sweep and the random kernels share this. rows.py says what each intrinsic needs. A kernel must have these:

    %in, %own      the input, and a place in it that differs for each work-item
    %id, %item     the work-item's number in its group, and in the grid
    %row           its part of the output
    %counters      after CANVAS_START bytes, the canvas: SLOT bytes for each work-item to write
    @pad, %spare   SLOT bytes for each work-item in LDS, and in private memory
"""

from enum import Flag, auto

from launch import CANVAS_START, GLOBAL, LOCAL, SLOT
from signatures import bits, is_float, members, shape, vector, with_element
from values import interesting_int

PRIVATE, WHOLE_SLOT = "ptr addrspace(5)", vector(SLOT // 4, "i32")
# Most are inline constants of the hardware, which a compiler treats apart.
FLOATS = ["0.0", "0.0", "-0.0", "1.0", "1.0", "-1.0", "0.5", "2.0", "-2.0", "4.0", "3.0", "-0.375", "96.0"]
FUSIBLE = {
    "i32": [
        "add",
        "sub",
        "sub",
        "and",
        "or",
        "xor",
        "mul",
        "shl",
        "lshr",
        "ashr",
        "smin",
        "umax",
        "icmp ult",
        "icmp sge",
    ],
    "float": ["fadd", "fsub", "fmul", "fcmp olt"],
}


class Trait(Flag):
    NONE = 0
    LANES = auto()  # the result depends on which lanes are active
    WHOLE = auto()  # all lanes must be active
    QUIET = auto()  # signalling NaNs and the sign of a zero are left open
    NO_CONSTANTS = auto()  # folding may round otherwise than the instruction, or llc folds or encodes them wrongly
    LOOSE = auto()  # compilers may differ in the last bits
    UNSTABLE = auto()  # the result depends on the time or on the compiler
    ENDS = auto()  # lanes may not come back
    DOES_NOT_RUN = auto()  # it stops the wave, or needs a partner that is not there


class Caller:
    """`writer` gives emit, lines and rng. A random kernel also lends its variables, through `word` and `absorb`."""

    def __init__(self, writer, launch, family, word=None, absorb=None):
        self.writer, self.emit, self.rng = writer, writer.emit, writer.rng
        self.launch, self.family, self.word, self.absorb = launch, family, word, absorb
        self.recent = []  # of (type, value): operands and results that a later operand may repeat
        self.touched = {}  # this work-item's slots that the call has pointers to, by their type
        self.traits, self.uniformity, self.constancy = Trait.NONE, 0, 0

    def do(self, line):
        self.writer.lines.append(line)

    def op(self, name, type_, a, b):
        return self.emit(f"{name} {type_} {a}, {b}")

    def cast(self, name, source, value, target):
        return value if source == target else self.emit(f"{name} {source} {value} to {target}")

    def intrinsic(self, name, result, *operands):
        return self.emit(f"call {result} @llvm.{name}({', '.join(operands)})")

    def advance(self, type_, pointer, offset):
        return self.emit(f"getelementptr i8, {type_} {pointer}, i32 {offset}")

    @staticmethod
    def splat(type_, value):
        return f"splat ({shape(type_)[1]} {value})" if type_.startswith("<") else str(value)

    def resize(self, source, value, target):
        return self.cast("trunc" if bits(target) < bits(source) else "zext", source, value, target)

    # Operands.

    def constant(self, type_):
        count, element = shape(type_)

        def one():
            return self.rng.choice(FLOATS) if is_float(type_) else str(interesting_int(self.rng, bits(element)))

        if count == 1 or self.rng.random() < 0.4:
            return self.splat(type_, one())
        return "<" + ", ".join(f"{element} {one()}" for _ in range(count)) + ">"

    def loaded(self, type_, is_uniform):
        count, element = shape(type_)
        held = type_ if bits(element) % 8 == 0 else with_element(type_, f"i{max(8, 1 << bits(element).bit_length())}")
        place = self.advance(GLOBAL, "%in" if is_uniform else "%own", 4 * self.rng.randrange(160))
        return self.resize(held, self.emit(f"load {held}, {GLOBAL} {place}, align 4"), type_)

    def unknown(self, type_, is_uniform=None):
        """A value that no compiler can foresee."""
        is_uniform = self.rng.random() < self.uniformity if is_uniform is None else is_uniform
        if not self.word or bits(type_) > 32 or Trait.NO_CONSTANTS in self.traits or self.rng.random() < 0.5:
            return self.loaded(type_, is_uniform)
        whole = f"i{bits(type_)}"
        return self.cast("bitcast", whole, self.resize("i32", self.word(is_uniform), whole), type_)

    def data(self, type_, unknown=None, is_plain=False):
        """Any value: a constant, one used before, or an unknown one."""
        rng = self.rng
        if rng.random() < self.constancy and "fp128" not in type_:
            return self.constant(type_)
        alike = [each for each in self.recent if bits(each[0]) == bits(type_)]
        if alike and rng.random() < 0.35:
            value = self.cast("bitcast", *rng.choice(alike), type_)
        else:
            self.recent.append((type_, value := (unknown or self.unknown)(type_)))
        if is_float(type_) and Trait.QUIET in self.traits:
            value = self.tamed(type_, value, "0x7FF8000000000000")
        if is_float(type_) and shape(type_)[0] <= 2 and not is_plain and rng.random() < 0.25:  # which become modifiers
            value = self.intrinsic("fabs", type_, f"{type_} {value}") if rng.random() < 0.5 else value
            value = self.emit(f"fneg {type_} {value}") if rng.random() < 0.7 else value
        return value

    def masked(self, type_, mask, is_uniform=None):
        """Integers with no bits but the mask's."""
        if self.rng.random() < self.constancy:
            return self.splat(type_, self.rng.getrandbits(bits(shape(type_)[1])) & mask)
        mask %= 1 << bits(shape(type_)[1])
        return self.op("and", type_, self.unknown(type_, is_uniform), self.splat(type_, mask))

    def modest(self, type_, step="0.0625"):
        """Floats from 1 to 64 steps, whose sums are exact."""
        integers = with_element(type_, "i32")
        steps = self.op("add", integers, self.masked(integers, 63), self.splat(integers, 1))
        return self.op("fmul", type_, self.cast("uitofp", integers, steps, type_), self.splat(type_, step))

    def condition(self):
        return self.op("icmp ne", "i32", self.op("and", "i32", self.unknown("i32", False), self.rng.choice([1, 6])), 0)

    def canvas(self):
        return self.advance(GLOBAL, "%counters", CANVAS_START)

    def slot(self, type_):
        """This work-item's slot in LDS or private memory. It is filled now, and is read back after the call."""
        if type_ not in self.touched:
            place = "%spare" if type_ == PRIVATE else self.advance(LOCAL, "@pad", self.op("mul", "i32", "%id", SLOT))
            self.do(f"store {WHOLE_SLOT} {self.loaded(WHOLE_SLOT, False)}, {type_} {place}, align 16")
            self.touched[type_] = place
        return self.touched[type_]

    def pointer(self, type_):
        count, element = shape(type_)
        if count > 1:
            offsets = ", ".join(f"i32 {8 * lane % SLOT}" for lane in range(count))
            return self.emit(f"getelementptr i8, {element} {self.pointer(element)}, <{count} x i32> <{offsets}>")
        if type_ in (LOCAL, PRIVATE):
            return self.slot(type_)
        if type_ == "ptr" and (space := self.rng.choice([LOCAL, PRIVATE, GLOBAL])) != GLOBAL:
            return self.cast("addrspacecast", space, self.slot(space), type_)
        if type_ == "ptr addrspace(4)":
            return self.cast("addrspacecast", GLOBAL, self.advance(GLOBAL, "%in", self.masked("i32", 0x3F0)), type_)
        if type_ in ("ptr", GLOBAL):
            own = self.advance(GLOBAL, self.canvas(), self.op("mul", "i32", "%item", SLOT))
            return self.cast("addrspacecast", GLOBAL, own, type_)
        return self.emit(f"load {type_}, {GLOBAL} %in, align 4")

    def any_operand(self, type_, is_immediate):
        if is_immediate:
            return self.rng.choice("01") if type_ == "i1" else "zeroinitializer"
        if bits(type_):
            return self.data(type_)
        if shape(type_)[1].startswith("ptr"):
            return self.pointer(type_)
        if parts := members(type_):
            whole = "poison"
            for place, part in enumerate(parts):
                whole = self.emit(f"insertvalue {type_} {whole}, {part} {self.data(part)}, {place}")
            return whole
        return {"metadata": "!{}", "token": "none"}.get(type_, "poison")

    # Results.

    def tamed(self, type_, value, substitute="1.5"):
        is_nan, mask = self.op("fcmp uno", type_, value, value), with_element(type_, "i1")
        return self.emit(f"select {mask} {is_nan}, {type_} {self.splat(type_, substitute)}, {type_} {value}")

    def store(self, type_, value, description, tolerance=0):
        offset = self.launch.add_output(-(-bits(type_) // 32) * 4, description, tolerance)
        self.do(f"store {type_} {value}, {GLOBAL} {self.advance(GLOBAL, '%row', offset)}, align 4")

    def keep(self, type_, value, description):
        for place, part in enumerate(members(type_)):
            self.keep(part, self.emit(f"extractvalue {type_} {value}, {place}"), description)
        count, element = shape(type_)
        if element.startswith("ptr"):
            integers = with_element(type_, "i128" if "(8)" in element else "i64")
            type_, value = integers, self.cast("ptrtoint", type_, value, integers)
        if not bits(type_):
            return
        if is_float(type_) and Trait.LOOSE in self.traits:
            doubles, tolerance = with_element(type_, "double"), {"half": 2**-8, "bfloat": 2**-5}.get(element, 2**-19)
            self.store(doubles, self.cast("fpext", type_, value, doubles), description, tolerance)
            return
        if is_float(type_) and count <= 4:  # a NaN's bits depend on the order of operands, which only matrices fix
            value = self.tamed(type_, value)
            value = self.op("fadd", type_, value, "zeroinitializer") if Trait.QUIET in self.traits else value
        if bits(type_) % 32 or bits(shape(type_)[1]) % 8:
            integers = with_element(type_, f"i{bits(shape(type_)[1])}")
            wider = with_element(type_, f"i{-(-bits(shape(type_)[1]) // 32) * 32}")
            type_, value = wider, self.resize(integers, self.cast("bitcast", type_, value, integers), wider)
        self.store(type_, value, description)
        self.recent.append((type_, value))
        if self.absorb and bits(type_) == 32:
            self.absorb(self.cast("bitcast", type_, value, "i32"))

    def fuse(self, value):
        """Arithmetic on a word from another lane, which one instruction could do along with the move."""
        type_ = self.rng.choice(["i32", "i32", "float"])
        name, operands = self.rng.choice(FUSIBLE[type_]), [self.cast("bitcast", "i32", value, type_), self.data(type_)]
        self.rng.shuffle(operands)
        if name in ("smin", "umax"):
            return type_, self.intrinsic(name, type_, *(f"i32 {each}" for each in operands))
        if "sh" in name:
            operands[1] = self.op("and", type_, operands[1], 31)
        return "i1" if "cmp" in name else type_, self.op(name, type_, *operands)

    def call(self, call, row):
        rng, self.touched, self.traits = self.rng, {}, row.traits
        self.uniformity, self.constancy = rng.choice([0, 0, 0.5, 1]), rng.choice([0, 0.3, 0.3, 0.7])
        if Trait.NO_CONSTANTS in row.traits:
            self.constancy, self.recent = 0, []
        given = row.operands_of(self, call)
        values = [
            given[place] if place in given else self.any_operand(type_, place in call.immediates)
            for place, type_ in enumerate(call.parameters)
        ]
        fence = ['fence syncscope("wavefront") seq_cst'] * (LOCAL in self.touched and row.crosses)
        self.writer.lines += fence
        result = self.invoke(call, values)
        self.writer.lines += fence
        if result and Trait.UNSTABLE in row.traits:
            self.do(f"store volatile {call.result} {result}, {PRIVATE} %spare" if call.result != "token" else "")
            return
        if result:
            self.keep(*self.defined_part(call, row, values, result), str(call))
        for type_, place in self.touched.items():
            self.store(WHOLE_SLOT, self.emit(f"load {WHOLE_SLOT}, {type_} {place}, align 16"), f"memory after {call}")
        self.writer.lines += fence

    def invoke(self, call, values):
        operands = ", ".join(f"{type_} {value}" for type_, value in zip(call.parameters, values, strict=True))
        function_type = f" ({', '.join([*call.parameters, '...'])})" * call.is_variadic
        text = f"call {call.result}{function_type} @llvm.{call.name}({operands})"
        return self.do(text) if call.result == "void" else self.emit(text)

    def defined_part(self, call, row, values, result):
        if row.result:
            return row.result(self, call, values, result)
        if call.result in ("ptr", LOCAL, PRIVATE) and call.result in call.parameters:  # each compiler has its layout
            return "i1", self.op("icmp eq", call.result, result, values[call.parameters.index(call.result)])
        if row.crosses and call.result in FUSIBLE and self.rng.random() < 0.6:
            return self.fuse(self.cast("bitcast", call.result, result, "i32"))
        return call.result, result

    def calls(self, calls):
        """Takes pairs of a call and its row. Sometimes only some lanes make them."""
        self.recent = []
        is_masked = not any(Trait.WHOLE in row.traits for _, row in calls) and self.rng.random() < 0.35
        if is_masked:
            some, all_ = self.writer.fresh("some"), self.writer.fresh("all")
            self.do(f"br i1 {self.condition()}, label %{some}, label %{all_}\n{some}:")
        for call, row in calls:
            self.call(call, row)
        if is_masked:
            self.do(f"br label %{all_}\n{all_}:")
