#!/usr/bin/env python3
"""Run a test with Intel's CPU runtime in PoCL's place: scripts/with-judges on_intel.py TEST.py ARGUMENT..."""

import os
import sys

import driver

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if "BURIN_INTEL_VENDORS" not in os.environ:
        print("skipped: Intel's runtime comes from scripts/with-judges")
        sys.exit(driver.SKIPPED)
    os.environ["OCL_ICD_VENDORS"] = os.environ["BURIN_INTEL_VENDORS"]
    os.environ["BURIN_SPIRV_OPTIONS"] = "-cl-std=CL2.0"  # or it has no atomics on generic pointers
    os.execv(sys.executable, [sys.executable, "-B", *sys.argv[1:]])
