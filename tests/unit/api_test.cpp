#include "burin/burin.h"

#include <gtest/gtest.h>

#include <memory>
#include <thread>

namespace {

using Job = std::unique_ptr<burin_job, decltype(&burin_destroy)>;

Job compile(std::string_view ir, std::vector<const char*> flags = {}) {
  return {burin_compile(ir.data(), ir.size(), flags.size(), flags.data()), burin_destroy};
}

std::string outputOf(const Job& job) {
  return {static_cast<const char*>(burin_output(job.get())), burin_output_size(job.get())};
}

std::string kernel(const std::string& body, const std::string& others = "") {
  return "target triple = \"spirv64\"\ndefine spir_kernel void @k(ptr addrspace(1) %p) {\n" + body + "\nret void\n}\n" +
         others;
}

const std::string kStore = kernel("store i32 7, ptr addrspace(1) %p");

TEST(Api, GivesBytesForBytes) {
  const Job job = compile(kStore, {"-filetype", "obj"});
  ASSERT_EQ(burin_job_status(job.get()), BURIN_OK) << burin_messages(job.get());
  EXPECT_EQ(burin_diagnostic_count(job.get()), 0U);
  EXPECT_EQ(outputOf(job).substr(0, 4), "\x03\x02\x23\x07");
}

TEST(Api, ReadsNoFurtherThanTheSize) {
  const std::string longer = kStore + "this is not IR";
  EXPECT_EQ(outputOf(compile({longer.data(), kStore.size()})), outputOf(compile(kStore)));
}

TEST(Api, PlacesASyntaxError) {
  const Job job = compile(kernel("  frobnicate"), {"k.ll"});
  EXPECT_EQ(burin_job_status(job.get()), BURIN_INVALID);
  ASSERT_EQ(burin_diagnostic_count(job.get()), 1U);
  const burin_diagnostic& diagnostic = *burin_diagnostic_at(job.get(), 0);
  EXPECT_STREQ(diagnostic.file, "k.ll");
  EXPECT_EQ(diagnostic.line, 3U);
  EXPECT_EQ(diagnostic.column, 3U);
  EXPECT_STREQ(diagnostic.instruction, "frobnicate");
  EXPECT_EQ(burin_diagnostic_at(job.get(), 1), nullptr);
  EXPECT_EQ(burin_output_size(job.get()), 0U);
}

TEST(Api, TellsUnsupportedFromInvalid) {
  const Job job = compile(kernel("%a = load fp128, ptr addrspace(1) %p\n%b = load x86_fp80, ptr addrspace(1) %p"));
  EXPECT_EQ(burin_job_status(job.get()), BURIN_UNSUPPORTED);
  ASSERT_EQ(burin_diagnostic_count(job.get()), 2U);
  EXPECT_STREQ(burin_diagnostic_at(job.get(), 0)->cause, "the type fp128 is not supported");
  EXPECT_STREQ(burin_diagnostic_at(job.get(), 1)->function, "k");
  EXPECT_EQ(burin_job_status(compile(kStore, {"--no-such-flag"}).get()), BURIN_INVALID);
  EXPECT_EQ(burin_job_status(compile({}).get()), BURIN_INVALID);
}

TEST(Api, LinksFromMemoryAndLogs) {
  const std::string main = kernel("call void @fill(ptr addrspace(1) %p)", "declare void @fill(ptr addrspace(1))");
  const std::string library =
      "define void @fill(ptr addrspace(1) %p) {\nstore i32 4321, ptr addrspace(1) %p\nret void\n}";
  const char* const flags[] = {"--print-after=import"};
  const Job job(burin_create(1, flags), burin_destroy);
  std::string log;
  burin_set_log(
      job.get(), [](void* user, const char* text, size_t size) { static_cast<std::string*>(user)->append(text, size); },
      &log);
  burin_add_library(job.get(), "library", library.data(), library.size());
  ASSERT_EQ(burin_read(job.get(), "main", main.data(), main.size()), BURIN_OK);
  ASSERT_EQ(burin_generate(job.get()), BURIN_OK);
  EXPECT_NE(log.find("i32 4321"), std::string::npos);
  EXPECT_NE(outputOf(job).find("4321"), std::string::npos);
}

TEST(Api, RefusesStepsOutOfOrder) {
  const Job job(burin_create(0, nullptr), burin_destroy);
  EXPECT_EQ(burin_generate(job.get()), BURIN_INVALID);
}

TEST(Api, RunsJobsAtOnce) {
  const std::string expected = outputOf(compile(kStore));
  ASSERT_FALSE(expected.empty());
  std::array<std::jthread, 4> threads;
  for (std::jthread& thread : threads)
    thread = std::jthread([&] {
      for (int round = 0; round < 20; ++round) EXPECT_EQ(outputOf(compile(kStore)), expected);
    });
}

} // namespace
