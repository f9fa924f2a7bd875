// Sphere tracing: nested structs with methods, inout parameters, loops with three exits, arrays of structs in a cbuffer.
struct Ray {
  float3 origin;
  float3 direction;
  float3 at(float t) { return origin + direction * t; }
};
struct Hit { int object; uint steps; float distance; };
cbuffer Scene : register(b1) { float4 spheres[3]; float albedo[3]; float far; float3 light; }
RWStructuredBuffer<float4> picture : register(u0);

float nearest(float3 p, out int object) {
  float best = 1e9;
  object = -1;
  for (int i = 0; i < 3; ++i) {
    float d = length(p - spheres[i].xyz) - spheres[i].w;
    if (d >= best) continue;
    best = d;
    object = i;
  }
  return best;
}

bool march(Ray ray, inout Hit hit) {
  [loop] for (; hit.steps < 24; ++hit.steps) {
    float d = nearest(ray.at(hit.distance), hit.object);
    [branch] if (d < 0.01) return true;
    hit.distance += d;
    if (hit.distance > far) break;
  }
  return false;
}

[numthreads(4, 4, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Ray ray = {float3(0, 0, 0), normalize(float3((float2(id.xy) - 3.5) / 6, 1))};
  Hit hit = {-1, 0, 0};
  float shade = 0;
  if (march(ray, hit)) {
    float3 normal = normalize(ray.at(hit.distance) - spheres[hit.object].xyz);
    shade = albedo[hit.object] * saturate(dot(normal, light));
  }
  picture[id.y * 8 + id.x] = float4(shade, hit.object, hit.steps, hit.distance);
}
