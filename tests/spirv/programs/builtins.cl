// A sample of each family of builtins that PoCL can run.
#define ID (get_global_id(1) * get_global_size(0) + get_global_id(0))

kernel void work_items(global ulong* out, int dimension) {
  out += ID * 8;
  out[0] = get_global_id(dimension - 1) + 100 * get_local_size(dimension + 5) + 1000 * get_global_id(7);
  out[1] = get_local_id(0) + 10 * get_group_id(1) + 100 * get_num_groups(0) + 1000 * get_work_dim();
  out[2] = get_global_linear_id() + 1000 * get_local_linear_id() + get_global_offset(0);
}

kernel void numbers(global float4* reals, global int4* whole, global uchar4* bytes) {
  const float4 x = reals[ID] * 9 - 4;
  const int4 n = whole[ID] - 3;
  float4 part;
  int4 exponent;
  reals[ID] = fract(x, &part) + part + frexp(x, &exponent) + clamp(x, -1.0f, 2.0f) + mix(x, x.wzyx, 0.25f) +
              ldexp(x, 2) + step(0.5f, x) + dot(x, x) + max(x, 1.0f) + shuffle(x, as_uint4(n) & 3);
  whole[ID] = exponent + isgreater(x, x.yxwz) + signbit(x) * 2 + any(n) * 4 + all(n) * 8 + isnan(x.x) +
              as_int4(abs(n) + max(as_uint4(n), 2u) + abs_diff(n, n.wzyx)) + mul_hi(n, (int4)(1 << 30)) +
              select(n, -n, n) + clz(n) + rotate(n, n) + convert_int4_rtn(x) + 16 * convert_int4_rte(x);
  bytes[ID] = convert_uchar4_sat(n * 100) + convert_uchar4_sat_rtp(x * 100) +
              as_uchar4(convert_char4_sat(as_uint4(n)) + convert_char4_sat(n * 90)) + add_sat(bytes[ID], (uchar4)252);
}

kernel void vector_accesses(global float* out, global const float* in, global ushort* halves) {
  const float3 x = vload3(ID, in) * 1000;
  vstorea_half3_rtz(x, ID, (global half*)halves);
  vstore_half_rtp(x.x, ID * 4 + 3, (global half*)halves);
  vstore4(vload_half4(ID, (global half*)halves) + vloada_half3(ID, (global half*)halves).z, ID, out);
}

kernel void atomics(global int* old, global uint* unsigned_, global atomic_int* modern, local int* shared) {
  if (get_local_linear_id() == 0) *shared = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(shared);
  work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
  atomic_add(old, *shared);
  atomic_min(old + 1, 100 - (int)ID);
  atomic_max(unsigned_, 100 - (uint)ID);
  atomic_cmpxchg(old + 2 + ID, 3, 99);
  int expected = 4;
  const bool swapped = atomic_compare_exchange_strong(modern + 1 + ID, &expected, 77);
  atomic_fetch_add_explicit(modern, expected + swapped, memory_order_relaxed, memory_scope_device);
  unsigned_[1 + ID] = atomic_load(modern + 1 + ID);
}

kernel void copies(global float2* out, global const float2* in, local float2* tile) {
  event_t event = async_work_group_strided_copy(tile, in, 16, 3, 0);
  wait_group_events(1, &event);
  out[ID] = tile[15 - get_local_linear_id()];
}

kernel void images(read_only image2d_t in, read_only image3d_t volume, write_only image2d_t out, sampler_t given) {
  const sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float4 texel = read_imagef(in, at) + read_imagef(in, given, at - 3) + read_imagef(in, smooth, convert_float2(at) / 7) +
                       read_imagef(volume, given, (int4)(at, 2, 0)) + convert_float4(get_image_dim(volume));
  write_imagef(out, at, texel + get_image_height(in) + get_image_channel_order(in) + get_image_channel_data_type(in));
}
