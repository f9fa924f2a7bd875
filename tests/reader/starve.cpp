// A compile with too little memory, or no threads, ends in a status, and the process goes on: burin-starve FILE
#include "burin/burin.h"

#include <atomic>
#include <cerrno>
#include <fstream>
#include <sstream>

namespace {

std::atomic<long> allocationsLeft = -1; // one allocation fails, when this comes to 0
std::atomic<unsigned> threadsRefused;

struct Result {
  burin_status status;
  std::string output, messages;
};

Result compile(const std::string& input, const char* threads, long allocations = -1) {
  const char* const flags[] = {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj", threads};
  allocationsLeft = allocations;
  burin_job* job = burin_compile(input.data(), input.size(), std::size(flags), flags);
  allocationsLeft = -1;
  Result result{burin_job_status(job), "", burin_messages(job)};
  if (result.status == BURIN_OK)
    result.output.assign(static_cast<const char*>(burin_output(job)), burin_output_size(job));
  burin_destroy(job);
  return result;
}

std::string withCopiesOfItsKernel(std::string text) {
  const size_t start = text.find("define "), end = text.find("\n}\n") + 3;
  const std::string kernel = text.substr(start, end - start);
  for (const char* prefix : {"a", "b", "c"}) text.insert(end, std::string(kernel).insert(kernel.find('@') + 1, prefix));
  return text;
}

} // namespace

void* operator new(size_t size) {
  void* memory = allocationsLeft-- == 0 ? nullptr : std::malloc(size);
  return memory ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept { std::free(memory); }

extern "C" int pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*) noexcept {
  ++threadsRefused;
  return EAGAIN;
}

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const std::string input = withCopiesOfItsKernel((std::ostringstream() << std::ifstream(arguments[1]).rdbuf()).str());
  const Result fed = compile(input, "-j1");
  if (fed.status != BURIN_OK) return std::printf("%s", fed.messages.c_str()), 1;
  if (compile(input, "-j4").output != fed.output || !threadsRefused) return std::puts("without threads"), 1;

  unsigned starved = 0;
  for (long allocations = 0; allocations < 100000; allocations += 1 + allocations / 16) {
    const Result result = compile(input, "-j1", allocations);
    const bool saysSo =
        result.status == BURIN_UNSUPPORTED && result.messages.find("out of memory") != std::string::npos;
    starved += saysSo;
    if (!saysSo && result.output != fed.output)
      return std::printf("when allocation %ld fails: %s\n", allocations, result.messages.c_str()), 1;
  }
  std::printf("%u compiles ran out of memory\n", starved);
  return starved < 50;
}
