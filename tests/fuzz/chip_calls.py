"""Which of a chip's own intrinsics a random kernel calls."""

from calls import Trait
from rows import GROUPS, signatures_by_row

# The kernel could not go on, or its result would not be the same with every compiler.
UNFIT = Trait.LOOSE | Trait.ENDS | Trait.DOES_NOT_RUN


class Repertoire:
    """A few rows of each group that the kernel has, so that calls of one kind meet."""

    def __init__(self, rng, features, build, family, wave):
        self.rng, self.rows, signatures = rng, [], signatures_by_row(build)
        for feature, rows in GROUPS.items():
            fit = [row for row in rows if family in row.families and not row.traits & UNFIT]
            if feature in features and fit:
                # A row of many intrinsics comes up more often, but does not drown the others.
                weights = [min(len(signatures[row]), 8) ** 0.5 * row.weight for row in fit]
                self.rows += rng.choices(fit, weights, k=rng.choice([1, 2, 4, 8]))
        self.signatures, self.family, self.wave = signatures, family, wave

    def choose(self, is_converged):
        """Some calls to make in a row, each with its row. Lanes meet only where no compiler has a choice of which."""
        rng, calls = self.rng, []
        rows = [row for row in self.rows if is_converged or not row.crosses]
        for row in rng.choices(rows, k=rng.choice([1, 1, 2, 3])) if rows else ():
            if overloads := row.calls(rng.choice(self.signatures[row]), self.family, self.wave):
                calls.append((rng.choice(overloads), row))
        return calls
