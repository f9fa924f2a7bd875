// RUN: %opencl -O1 %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags='--max-sgprs=44 --max-vgprs=44'
// RUN: %same-as-llc %t.ll --burin-flags=-O0
// RUN: %check-amdgpu-output %t.ll

#define UNIFORM(x) __builtin_amdgcn_readfirstlane(x)
#define UNIFORM64(x) ((ulong)(uint)UNIFORM((ulong)(x) >> 32) << 32 | (uint)UNIFORM((ulong)(x)))

KERNEL arithmetic(global uint* out, uint same) {
  uint x = ID, scalar, carry;
  float f;
  ulong wide;
  __asm("s_lshl_b32 %0, %1, %2 ; a comment\n\ts_xor_b32 %0, %0, 0xabcd1234" : "=s"(scalar) : "s"(UNIFORM(same)), "n"(3) : "scc");
  __asm("v_fma_f32 %0, -%1, |%2|, 0.5\n v_mul_f32_e64 %0, 1.25, %0" : "=&v"(f) : "v"((float)x), "v"(-3.0f));
  __asm("v_add_co_u32 %0, vcc_lo, %0, %2\n v_add_co_ci_u32 %1, vcc_lo, 0, -1, vcc_lo" : "+v"(x), "=v"(carry) : "s"(scalar) : "vcc");
  __asm("v_lshlrev_b64 %0, 7, %1" : "=v"(wide) : "v"((ulong)x << 9));
  __asm("v_pk_add_u16 %0, %0, %1 op_sel:[0,1] op_sel_hi:[1,0] clamp" : "+v"(x) : "v"(ID * 0x10003));
  out[ID] = x + carry + AS(uint, f) + wide + (wide >> 32);
}

// The widest tied operand is updated in place, though it is also another input, and is needed afterwards.
KERNEL tied(global uint* out) {
  const uint x = ID * 77;
  uint narrow = x, other;
  ulong wide = scramble64(x);
  const ulong before = wide;
  __asm("v_mov_b32 %0, 5\n v_add_nc_u32 %1, %1, %0\n v_lshlrev_b64 %2, 3, %2\n v_lshrrev_b64 %2, %0, %3"
        : "=&v"(other), "+&v"(narrow), "+&v"(wide)
        : "v"(before));
  for (uint i = 0; i < ID % 3; ++i) __asm("v_add_nc_u32 %0, %0, %1\n v_xor_b32 %0, %0, %1" : "+&v"(narrow) : "v"(x));
  out[ID] = narrow + other + wide + (wide >> 32) + (before >> 7) + x;
}

typedef uint uint2 __attribute__((ext_vector_type(2)));
KERNEL memory(global uint* out, global uint2* in) {
  uint2 pair;
  uint same;
  __asm volatile("global_load_dwordx2 %0, %1, off offset:8 glc\n s_waitcnt vmcnt(0)" : "=v"(pair) : "v"(in + ID) : "memory");
  __asm volatile("s_load_b32 %0, %1, 0x10\n s_waitcnt lgkmcnt(0) & vmcnt(0)" : "=s"(same) : "s"(UNIFORM64(in)) : "memory");
  __asm volatile("global_store_b32 %0, %1, %2" : : "v"(ID * 4), "v"(pair.x * 3 + pair.y + same), "s"(UNIFORM64(out)) : "memory");
}

KERNEL lanes(global uint* out) {
  uint x = ID * ID;
  __asm volatile("v_add_nc_u32_dpp %0, %0, %0 row_shr:1 row_mask:0xf bank_mask:0xd bound_ctrl:0" : "+v"(x));
  out[ID] = x;
}

// A scalar output that lanes take out of a loop on different rounds.
KERNEL loop(global uint* out) {
  uint last = 0;
  for (uint i = 0; i <= ID % 5; ++i) __asm volatile("s_mul_i32 %0, %1, 77" : "=s"(last) : "s"(i));
  out[ID] = last;
}

__attribute__((noinline)) static uint clobbers(uint x) {
  __asm volatile("v_mov_b32 v0, 0\n v_mov_b32 v32, 0\n s_mov_b64 s[0:1], 0" : : : "v0", "v32", "s0", "s1");
  return x + 1;
}
KERNEL named(global uint* out) {
  uint kept, sum;
  __asm volatile("v_mov_b32 v32, %1" : "={v32}"(kept) : "v"(ID));
  const uint more = clobbers(ID * 3);
  __asm volatile("v_sub_nc_u32 %0, v32, v1" : "=v"(sum) : "{v32}"(more), "{v1}"(kept));
  out[ID] = sum + kept;
}
