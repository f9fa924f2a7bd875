// Waves that split: operations before a break see the lanes that leave in that round, and those after the loop see all.
RWStructuredBuffer<uint> keys : register(u0);
RWStructuredBuffer<uint4> results : register(u1);

[numthreads(32, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint key = keys[id.x], alike = 0, rounds = 0;
  while (true) {
    if (WaveActiveMin(key) == key) {
      alike = WaveActiveSum(id.x);
      break;
    }
    ++rounds;
  }
  uint votes = WaveActiveBallot(rounds > 1).x;
  switch (key) {
  case 0:
  case 2: votes += WaveActiveCountBits(true) << 16; break;
  case 1: votes += WaveActiveMax(int(id.x) - 40) << 16; // falls through
  default: votes += WaveActiveAllTrue(key != 3) << 15;
  }
  uint64_t wide = WaveActiveSum(uint64_t(key) << 32);
  results[id.x] = uint4(alike, votes, uint(wide >> 32) + WaveReadLaneAt(key, WaveGetLaneIndex() ^ 1) * 256, WaveGetLaneCount());
}
