"""The Python package, once installed."""

import os
import pickle
import tempfile
import threading
import unittest
from pathlib import Path

import burin
from support import AMDGPU, REFUSED, ROOT, SPIRV

TINYGRAD = (ROOT / "tests/programs/tinygrad/attention_00.ll").read_text()
CALLER = "declare void @f(ptr)\ndefine amdgpu_kernel void @k(ptr %p) {\ncall void @f(ptr %p)\nret void\n}"
LIBRARY = "define void @f(ptr %p) {\nstore i32 4660, ptr %p\nret void\n}"
LOADABLE, RELOCATABLE = 3, 1


def elf_type(code):
    assert code.startswith(b"\x7fELF")
    return code[16]


class Api(unittest.TestCase):
    def test_outputs(self):
        ir = AMDGPU[1].read_text()
        self.assertEqual(elf_type(burin.compile(ir, cpu="gfx1100")), LOADABLE)
        self.assertEqual(elf_type(burin.compile(ir.encode(), cpu="gfx1100", filetype="obj")), RELOCATABLE)
        self.assertIn(b"s_endpgm", burin.compile(ir, cpu="gfx1100", filetype="asm"))
        self.assertEqual(burin.compile(SPIRV[1].read_bytes())[:4], b"\x03\x02\x23\x07")

    def test_kernels(self):
        result = burin.build(AMDGPU[1].read_text(), cpu="gfx1101", filetype="asm")
        (kernel,) = result.kernels
        self.assertEqual((kernel.name, kernel.chip, kernel.scratch_bytes), ("saxpy", "gfx1101", 0))
        self.assertRegex(result.output.decode(), rf"\.vgpr_count: +{kernel.vgprs}\n")
        self.assertEqual((kernel.occupancy, kernel.limited_by), (16, "none"))

    def test_libraries(self):
        self.assertIn(b"0x1234", burin.compile(CALLER, cpu="gfx1100", filetype="asm", libraries=[LIBRARY]))

    def test_errors(self):
        with self.assertRaises(burin.InvalidError) as caught:
            burin.compile("\n  nonsense é", cpu="gfx1100")
        self.assertEqual([(each.line, each.column) for each in caught.exception.diagnostics], [(2, 3)])
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).diagnostics, caught.exception.diagnostics)
        with self.assertRaisesRegex(burin.UnsupportedError, "fp128"):
            burin.compile(REFUSED[1].read_text(), triple="spirv64")
        with self.assertRaisesRegex(burin.Error, "gfx1100"):
            burin.compile(TINYGRAD, cpu="gfx9999")
        self.assertRaises(TypeError, burin.compile, 5)

    def test_errors_are_told_from_warnings(self):
        with self.assertRaises(burin.UnsupportedError) as caught:
            burin.compile(TINYGRAD, cpu="gfx908")
        self.assertEqual([each.is_error for each in caught.exception.diagnostics], [True])
        unused = burin.build(AMDGPU[1].read_text() + LIBRARY, cpu="gfx1100")
        self.assertEqual([each.is_error for each in unused.warnings], [False])

    def test_other_threads_run_meanwhile(self):
        """burin waits for a library that only another Python thread can send."""
        with tempfile.TemporaryDirectory() as folder:
            pipe = Path(folder, "library.ll")
            os.mkfifo(pipe)
            sender = threading.Thread(target=pipe.write_text, args=[LIBRARY])
            sender.start()
            self.assertIn(b"0x1234", burin.compile(CALLER, cpu="gfx1100", filetype="asm", flags=[f"--link={pipe}"]))
            sender.join()


unittest.main()
