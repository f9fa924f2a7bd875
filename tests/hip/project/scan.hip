// rocPRIM's scan and reduction, beside the standard library's.
#include "arrays.h"

#include <numeric>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>

int main() {
  constexpr size_t kCount = 10'007; // several work-groups, and the last not full

  std::vector<double> doubles = randomNumbers<double>(kCount);
  double *terms = upload(doubles), *sums = upload(doubles);
  withRoom([&](void* room, size_t& bytes) { return rocprim::inclusive_scan(room, bytes, terms, sums, kCount); });
  std::partial_sum(doubles.begin(), doubles.end(), doubles.begin());
  compare("scan", sums, doubles);

  const std::vector<int> integers = randomNumbers<int>(kCount);
  int *parts = upload(integers), *total = upload(std::vector<int>(1));
  withRoom([&](void* room, size_t& bytes) { return rocprim::reduce(room, bytes, parts, total, kCount); });
  compare("reduce", total, {std::accumulate(integers.begin(), integers.end(), 0)});
}
