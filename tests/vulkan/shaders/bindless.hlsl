// Typed buffers: arrays of them with an index that differs between lanes, signed and half formats, one component stored.
[[vk::binding(0)]] Buffer<int> palettes[];
[[vk::binding(1)]] RWBuffer<uint2> pairs;
[[vk::binding(2)]] RWBuffer<half4> colours;
RWStructuredBuffer<int> outputs[2] : register(u3);
[[vk::binding(5)]] RWBuffer<int> levels;
[[vk::ext_builtin_input(24)]] static const uint3 groups;

void bump(RWBuffer<int> target, uint at) { target[at] = target[at] - 5; }

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint size;
  pairs.GetDimensions(size);
  outputs[NonUniformResourceIndex(id.x & 1)][id.x / 2] = palettes[NonUniformResourceIndex(id.x % 3)][id.x];
  pairs[id.x].y = size + groups.x;
  colours[id.x] = colours[id.x].wzyx * (half)2;
  bump(levels, id.x);
}
