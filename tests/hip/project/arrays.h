// Arrays on the device, and how the programs report on them.
#pragma once

#include "old_hip.h"

#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

inline void require(hipError_t status) {
  if (status != hipSuccess) std::abort();
}

/// Whole numbers, so that sums of floats are exact in any order.
template <class T>
std::vector<T> randomNumbers(size_t count) {
  std::minstd_rand random(count);
  std::vector<T> numbers(count);
  for (T& number : numbers) number = static_cast<int>(random() % 2001) - 1000;
  return numbers;
}

template <class T>
T* upload(const std::vector<T>& values) {
  T* copy = nullptr;
  require(hipMalloc(&copy, values.size() * sizeof(T)));
  require(hipMemcpy(copy, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice));
  return copy;
}

template <class T>
void compare(const char* name, const T* onDevice, const std::vector<T>& expected) {
  std::vector<T> actual(expected.size());
  require(hipMemcpy(actual.data(), onDevice, actual.size() * sizeof(T), hipMemcpyDeviceToHost));
  std::printf("%s: %s\n", name, actual == expected ? "right" : "WRONG");
}

/// rocPRIM's algorithms are called twice: first to ask how much room they need.
template <class Algorithm>
void withRoom(Algorithm algorithm) {
  void* room = nullptr;
  size_t bytes = 0;
  require(algorithm(room, bytes));
  require(hipMalloc(&room, bytes));
  require(algorithm(room, bytes));
}
