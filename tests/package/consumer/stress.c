/* stress THREADS ROUNDS [FLAG FILE]...
 *
 * Each thread compiles the files in turn, ROUNDS times in all, and must get what the first compile gave, be that a
 * failure. Prints each file's status and size; then the heap in use after a tenth of the rounds, and after all. */
#include <burin/burin.h>

#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kMost = 32, kMostBytes = 1 << 20 };

static struct Input {
  const char* flag;
  char bytes[kMostBytes];
  size_t size;
  burin_job* first;
} inputs[kMost];
static long inputCount;

static burin_job* compile(const struct Input* input) {
  const char* const flags[] = {input->flag, "-filetype=obj", "-j2"};
  return burin_compile(input->bytes, input->size, 3, flags);
}

static void* repeat(void* rounds) {
  for (long round = 0; round < *(long*)rounds; ++round) {
    const struct Input* input = &inputs[round % inputCount];
    burin_job* job = compile(input);
    if (burin_output_size(job) != burin_output_size(input->first) ||
        memcmp(burin_output(job), burin_output(input->first), burin_output_size(job)) != 0 ||
        strcmp(burin_messages(job), burin_messages(input->first)) != 0)
      abort();
    burin_destroy(job);
  }
  return NULL;
}

static size_t heapAfter(long threadCount, long rounds) {
  pthread_t threads[kMost];
  for (long i = 0; i < threadCount; ++i) pthread_create(&threads[i], NULL, repeat, &rounds);
  for (long i = 0; i < threadCount; ++i) pthread_join(threads[i], NULL);
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
#else
  const struct mallinfo heap = mallinfo();
#endif
  return heap.uordblks + heap.hblkhd;
}

int main(int count, char** arguments) {
  for (int at = 3; at + 1 < count && inputCount < kMost; at += 2) {
    struct Input* input = &inputs[inputCount++];
    FILE* file = fopen(arguments[at + 1], "rb");
    if (!file) return 1;
    input->flag = arguments[at];
    input->size = fread(input->bytes, 1, kMostBytes, file);
    fclose(file);
    input->first = compile(input);
    printf("%d %zu\n", burin_job_status(input->first), burin_output_size(input->first));
  }
  if (inputCount == 0) return 1;
  const long threads = strtol(arguments[1], NULL, 10), rounds = strtol(arguments[2], NULL, 10);
  if (threads > kMost) return 1;
  const size_t early = heapAfter(threads, rounds / 10);
  printf("%zu %zu\n", early, heapAfter(threads, rounds - rounds / 10));
  return 0;
}
