kernel void hypotenuses(global float* sides) {
  size_t i = get_global_id(0);
  sides[i] = hypot(sides[i], 12.0f);
}
