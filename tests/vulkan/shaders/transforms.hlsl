// Matrices as values and in buffers, a queue that is consumed, a constant table of structs, and packoffset.
typedef matrix<float, 3, 3> float3x3;
struct Key { float time; int2 cell; };
static const Key keys[3] = {{0.5, int2(1, 2)}, {1.5, int2(2, 0)}, {4, int2(0, 1)}};
cbuffer Blend : register(b0) { float weight : packoffset(c1.z); uint2 shift : packoffset(c0.z); }
RWStructuredBuffer<float3x3> frames : register(u1);
ConsumeStructuredBuffer<uint> queue : register(u2);

[numthreads(4, 1, 1)]
void main() {
  uint item = queue.Consume();
  Key key = keys[(item + shift.y) % 3];
  float3x3 m = frames[item];
  m = m * weight + m;
  m[key.cell.x][key.cell.x] = key.time;
  frames[item] = m;
}
