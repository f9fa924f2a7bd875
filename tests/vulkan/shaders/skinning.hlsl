// Skinning: structs of arrays copied whole, run-time indices into members and vectors, implicit bindings.
struct Bone { float4 rows[3]; };
struct Vertex { float3 position; uint4 bones; float weights[4]; bool moved; };
StructuredBuffer<Bone> skeleton;
[[vk::binding(1)]] RWStructuredBuffer<Vertex> vertices;
AppendStructuredBuffer<uint> stretched;
static float3 total;

void add(Bone bone, float3 p, float weight) {
  for (uint row = 0; row < 3; ++row) total[row] += weight * dot(bone.rows[row], float4(p, 1));
}

[numthreads(16, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint count, stride;
  vertices.GetDimensions(count, stride);
  if (id.x >= count) return;
  Vertex v = vertices[id.x];
  for (uint i = 0; i < 4 && v.weights[i] != 0; ++i) add(skeleton[v.bones[i]], v.position, v.weights[i]);
  v.moved = any(bool3(total != v.position));
  v.position = total;
  v.weights[id.x & 3] = count;
  vertices[id.x] = v;
  if (total.x > 0) stretched.Append(id.x);
}
