// rocPRIM's radix sort, beside the standard library's sort.
#include "arrays.h"

#include <algorithm>
#include <rocprim/device/device_radix_sort.hpp>

int main() {
  for (const size_t count : {700, 5'003}) { // one work-group sorts the first; the second is merged
    std::vector<float> numbers = randomNumbers<float>(count);
    float *keys = upload(numbers), *sorted = upload(numbers);
    withRoom([&](void* room, size_t& bytes) { return rocprim::radix_sort_keys(room, bytes, keys, sorted, count); });
    std::sort(numbers.begin(), numbers.end());
    compare("sort", sorted, numbers);
  }
}
