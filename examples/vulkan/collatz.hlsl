// Replaces each number by the steps that 3n + 1 takes from it to 1, or by 0 if the way there overflows.
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> numbers;

uint steps(uint n) {
  for (uint count = 0;; ++count) {
    if (n <= 1) return count;
    if (n % 2 == 0) {
      n /= 2;
      continue;
    }
    if (n > 0x55555554) return 0;
    n = 3 * n + 1;
  }
}

[numthreads(32, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { numbers[id.x] = steps(numbers[id.x]); }
