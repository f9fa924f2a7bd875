// A matrix product in tiles: two-dimensional groupshared arrays, push constants, a specialisation constant.
struct Sizes { uint inner; uint columns; float bias[2]; };
[[vk::push_constant]] Sizes sizes;
[[vk::constant_id(7)]] const float scale = 1;
[[vk::constant_id(8)]] const bool negates = false;
[[vk::binding(0, 1)]] StructuredBuffer<float> left;
[[vk::binding(1, 1)]] StructuredBuffer<float> right;
[[vk::binding(0, 0)]] RWStructuredBuffer<float> product;
groupshared float leftTile[4][4], rightTile[4][4];

[numthreads(4, 4, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 local : SV_GroupThreadID, uint3 group : SV_GroupID) {
  float sum = sizes.bias[group.y];
  for (uint tile = 0; tile < sizes.inner; tile += 4) {
    leftTile[local.y][local.x] = left[id.y * sizes.inner + tile + local.x];
    rightTile[local.y][local.x] = right[(tile + local.y) * sizes.columns + id.x];
    GroupMemoryBarrierWithGroupSync();
    [unroll] for (uint k = 0; k < 4; ++k) sum = mad(leftTile[local.y][k], rightTile[k][local.x], sum);
    GroupMemoryBarrierWithGroupSync();
  }
  product[id.y * sizes.columns + id.x] = (negates ? -scale : scale) * sum;
}
