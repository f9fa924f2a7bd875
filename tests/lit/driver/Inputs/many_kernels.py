"""Prints a module that is large enough for several threads. Takes a triple and a calling convention."""

import sys

triple, convention = sys.argv[1:]
print(f'target triple = "{triple}"')
for kernel in range(100):
    steps = 50 + kernel
    print(f"define {convention} void @k{kernel}(ptr addrspace(1) %p, i32 %x0) {{")
    for step in range(steps):
        print(f"%y{step} = mul i32 %x{step}, %x{step}\n%x{step + 1} = xor i32 %y{step}, {kernel + step}")
    print(f"store i32 %x{steps}, ptr addrspace(1) %p\nret void\n}}")
