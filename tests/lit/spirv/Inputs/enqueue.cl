// What PoCL cannot run, and spirv-val alone checks: pipes, device-side enqueue and the generic address space.
kernel void pipes(read_only pipe int in, write_only pipe int out, global int* counts) {
  int value;
  counts[0] = read_pipe(in, &value) + write_pipe(out, &value) + get_pipe_num_packets(in) + get_pipe_max_packets(out);
  const reserve_id_t reading = work_group_reserve_read_pipe(in, 2), writing = reserve_write_pipe(out, 2);
  if (is_valid_reserve_id(reading)) counts[1] = read_pipe(in, reading, 1, &value) + write_pipe(out, writing, 1, &value);
  work_group_commit_read_pipe(in, reading);
  commit_write_pipe(out, writing);
}

kernel void launches(global int* data, int count) {
  const size_t sizes[2] = {4, count};
  clk_event_t first, second;
  void (^fill)(void) = ^{ data[get_global_id(0)] = count; };
  void (^idle)(void) = ^{};
  const queue_t queue = get_default_queue();
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), idle);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(sizes, sizes), 0, 0, &first, fill);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1, count, 2), 1, &first, &second,
                 ^(local void* scratch) { *(local int*)scratch = *data; }, 16U);
  data[0] = get_kernel_work_group_size(fill) + get_kernel_preferred_work_group_size_multiple(fill);
  release_event(first);
  fill();
}

kernel void spaces(global int* data, local int* shared, int choice) {
  int own = 3;
  int* any = choice == 0 ? (int*)data : choice == 1 ? (int*)shared : &own;
  data[1] = (to_global(any) != 0) + (to_local(any) != 0) + *to_private(any) + get_fence(any);
  printf("%s %v2d %f\n", "text", (int2)(choice, 2), 1.5f);
}
