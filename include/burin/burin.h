/* burin compiles LLVM IR to SPIR-V and to AMDGPU code objects.
 *
 *   const char* flags[] = {"-mcpu=gfx1100", "-filetype=hsaco"};
 *   burin_job* job = burin_compile(bytes, size, 2, flags);
 *   if (burin_job_status(job) == BURIN_OK) load(burin_output(job), burin_output_size(job));
 *   else fputs(burin_messages(job), stderr);
 *   burin_destroy(job);
 *
 * Jobs share nothing, so any number may run at once, each on one thread at a time. What a job hands out lives until
 * its next step or its end.
 *
 * The library never prints, exits or aborts, whatever bytes it is given. A job that runs out of memory fails as
 * BURIN_UNSUPPORTED, and one that can start no more threads does its work on those that it has.
 */
#ifndef BURIN_BURIN_H
#define BURIN_BURIN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct burin_job burin_job;

typedef enum burin_status {
  BURIN_OK = 0,
  BURIN_INVALID = 1,     /* bad flags or bad input */
  BURIN_UNSUPPORTED = 2, /* valid input that burin refuses: another back end may take it */
  BURIN_INTERNAL = 3     /* a fault of burin's own */
} burin_status;

/* No string is null. Those that do not apply are empty, and so is a line or column of 0. */
typedef struct burin_diagnostic {
  burin_status status; /* BURIN_OK for a warning or a note */
  const char* cause;
  const char* mend;
  const char* function;
  const char* instruction;
  const char* file; /* the source file where there is debug information, otherwise the input */
  unsigned line, column;
} burin_diagnostic;

/* What an AMDGPU kernel uses. Later releases may add fields at the end of this and of a diagnostic. */
typedef struct burin_kernel {
  const char* name;
  const char* chip;
  const char* limited_by; /* what bounds the occupancy: "none", "vgprs", "lds" or "group_size" */
  unsigned vgprs, sgprs, vgpr_spills, sgpr_spills;
  unsigned lds_bytes, scratch_bytes; /* the second for each lane */
  unsigned occupancy;                /* waves on a SIMD, at the largest work-group and with no dynamic LDS */
} burin_kernel;

const char* burin_version(void);

/* Compiles text or bitcode in one call. Flags are as on the command line; the name of an input or output only serves
 * messages and the choice of a file type. Never gives null. */
burin_job* burin_compile(const void* bytes, size_t size, size_t flag_count, const char* const* flags);

/* The same in steps. Each gives the job's status, and does nothing once that is a failure. */
burin_job* burin_create(size_t flag_count, const char* const* flags);
/* A library to link, as with --link. The bytes must stay until burin_read returns. */
void burin_add_library(burin_job* job, const char* name, const void* bytes, size_t size);
/* Receives what --print-after and --time-passes write, which is otherwise dropped. */
void burin_set_log(burin_job* job, void (*write)(void* user, const char* text, size_t size), void* user);
/* `name` stands for the input in messages. The bytes are not needed afterwards. */
burin_status burin_read(burin_job* job, const char* name, const void* bytes, size_t size);
burin_status burin_generate(burin_job* job);

void burin_destroy(burin_job* job);

/* Where diagnostics differ in status: internal before invalid before unsupported. */
burin_status burin_job_status(const burin_job* job);
/* Empty after a failure. A zero byte follows it. */
const void* burin_output(const burin_job* job);
size_t burin_output_size(const burin_job* job);
/* None after a failure, and none for SPIR-V. */
size_t burin_kernel_count(const burin_job* job);
/* Null past the last. */
const burin_kernel* burin_kernel_at(const burin_job* job, size_t index);
/* The report that --resources asks for; otherwise empty. */
const char* burin_resources(const burin_job* job);
size_t burin_diagnostic_count(const burin_job* job);
/* Null past the last. */
const burin_diagnostic* burin_diagnostic_at(const burin_job* job, size_t index);
/* All the diagnostics, as the command prints them. */
const char* burin_messages(const burin_job* job);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
