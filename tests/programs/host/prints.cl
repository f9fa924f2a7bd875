// OpenCL's printf, which fills a buffer that the host prints afterwards.
// No string here has a multiple of four characters: LLVM 22 then leaves out its end, and misplaces what follows.
kernel void prints(global uint* out) {
  const int id = get_global_id(0);
  if (id % 3 == 1) return;
  out[id] = 1 + printf("%3d: %s %#lx %.2f %v4hld %.1v2hlf %c\n", id, "label", (ulong)(id + 1) << 36, id / 4.0F,
                       (int4)(id, -id, 2, 3), (float2)(id, 0.5F), 'a' + id % 26);
  if (id == 0) printf("first\n");
}
