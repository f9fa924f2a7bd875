// Each .bc beside this is what that release of clang makes of it: see docs/testing.md.
typedef float float4 __attribute__((ext_vector_type(4)));
typedef struct {
  float scale;
  int steps[3];
} Plan;

__attribute__((overloadable)) unsigned long get_local_id(unsigned dimension);
__attribute__((overloadable)) void barrier(unsigned fences);

constant float kWeights[4] = {0.1f, -2.5f, 1e-20f, 3.0f};

kernel void blend(global float4* out, global const Plan* plan, volatile global int* count, local int* shared) {
  const unsigned id = get_local_id(0);
  float4 sum = out[id];
  shared[id] = plan->steps[id % 3];
  barrier(1);
  for (int step = 0; step < shared[id ^ 1]; ++step) sum = sum.yzwx * plan->scale + kWeights[step & 3];
  switch (__sync_fetch_and_add(count, 1)) {
  case 1: sum = -sum; break;
  case 7: sum.x = kWeights[2]; break;
  }
  out[id] = sum;
}
