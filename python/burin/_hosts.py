"""What burin does alike in each host: the fallback to LLVM, the counts, the cache's key and the check of the seam."""

import atexit
import functools
import hashlib
import os
import shutil
import sys
import tempfile
import threading
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from . import FallbackWarning, UnsupportedError


class Counts(NamedTuple):
    """How many kernels each compiler has made. Those that came from a cache are not counted."""

    burin: int
    llvm: int


@functools.cache
def build_key() -> str:
    """Differs between any two builds of burin, even of one version."""
    package, digest = Path(__file__).parent, hashlib.sha256()
    for path in sorted([*package.glob("*.py"), package / "libburin.so"]):
        digest.update(path.read_bytes())
    return f"burin_{digest.hexdigest()[:16]}"


def causes_of(refusal: UnsupportedError) -> list[str]:
    return [each.cause for each in refusal.diagnostics if each.is_error] or [str(refusal)]


class Ledger:
    """Counts events for a process and its workers. Each kind of event is a file, which grows by a byte each time.

    A worker may be killed at any moment, so it can keep no count of its own to hand in at its end.
    """

    def __init__(self) -> None:
        self._folder = ""
        self._keeper = os.getpid()
        self._renew_lock()
        os.register_at_fork(before=self.folder, after_in_child=self._renew_lock)
        atexit.register(self._close)

    @property
    def is_kept_here(self) -> bool:
        return self._keeper == os.getpid()

    def folder(self) -> str:
        """Made at the first need, and again if a cleaner of temporary files has taken it."""
        with self._lock:
            if not os.path.isdir(self._folder):
                self._folder, self._keeper = tempfile.mkdtemp(prefix="burin-"), os.getpid()
            return self._folder

    def join(self, folder: str) -> None:
        """Writes to another process's ledger from now on, if that is still open and this one is unused."""
        if not self._folder and os.path.isdir(folder):
            self._folder, self._keeper = folder, 0

    def add(self, event: str) -> int:
        """Gives the count with this event. No two processes get the same."""
        with open(self._file(event), "ab", buffering=0) as tally:
            tally.write(b".")
            return tally.tell()

    def count(self, event: str) -> int:
        tally = self._file(event)
        return tally.stat().st_size if tally.exists() else 0

    def _renew_lock(self) -> None:
        self._lock = threading.Lock()

    def _close(self) -> None:
        if self._folder and self.is_kept_here:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _file(self, event: str) -> Path:
        return Path(self.folder(), hashlib.sha256(ascii(event).encode()).hexdigest())


class Host:
    def __init__(self, name: str, releases: str) -> None:
        """`releases` says which of the host's are known to work."""
        self.name, self.releases = name, releases
        self.ledger = Ledger()
        self._causes_seen: set[str] = set()  # spares the ledger

    def moved_seam(self, lack: str) -> ImportError:
        import importlib.metadata  # slow, and seldom needed

        try:
            host = f"{self.name} {importlib.metadata.version(self.name)}"
        except importlib.metadata.PackageNotFoundError:
            host = f"this {self.name}"
        return ImportError(f"burin cannot take LLVM's place in {host}: {lack}. It works with {self.releases}.")

    def count(self, compiler: Literal["burin", "llvm"]) -> None:
        self.ledger.add(compiler)

    def counts(self) -> Counts:
        """How many kernels burin and LLVM have made, in this process and its workers."""
        return Counts(*map(self.ledger.count, Counts._fields))

    def allow_fallback(self, causes: Sequence[str], refusal: UnsupportedError | None = None) -> None:
        """Warns once of each cause for which LLVM gets a kernel. Raises instead if the user has forbidden that."""
        if os.environ.get("BURIN_FALLBACK") == "0":
            text, diagnostics = (str(refusal), refusal.diagnostics) if refusal else ("\n".join(causes), ())
            raise UnsupportedError(f"{text}\nBURIN_FALLBACK=0 keeps this kernel from LLVM.", diagnostics) from None
        for cause in causes:
            is_new = cause not in self._causes_seen and self.ledger.add(f"refused: {cause}") == 1
            self._causes_seen.add(cause)
            if is_new:
                warnings.warn(f"burin leaves a kernel of {self.name}'s to LLVM: {cause}", FallbackWarning, stacklevel=2)

    def report_at_exit(self) -> None:
        """For when burin is in place: the counts of a failed switch would leave out all of LLVM's kernels."""
        atexit.register(self._report)

    def _report(self) -> None:
        if self.ledger.is_kept_here and os.environ.get("BURIN_REPORT", "") not in ("", "0"):
            ours, theirs = self.counts()
            print(f"burin: kernels compiled for {self.name}: {ours} by burin, {theirs} by LLVM", file=sys.stderr)
