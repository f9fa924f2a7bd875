// The part of OpenCL that piglit's cl-program-tester uses, answered by the emulator. Load it with LD_PRELOAD.
// There is one platform, device, context and queue, and each command finishes before its call returns.
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

#include "judges/checker.h"
#include "machine/dispatch.h"
#include "machine/image.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

using namespace burin::emulator;

// NOLINTBEGIN(clang-diagnostic-reserved-identifier): OpenCL's header names these types.
struct _cl_platform_id {};
struct _cl_device_id {};
struct _cl_context {};
struct _cl_command_queue {};

struct _cl_mem {
  std::shared_ptr<Buffer> data;
  std::shared_ptr<Buffer> descriptor; ///< An image's; kernels are handed its address.
  Image image;
};

struct _cl_sampler {
  std::shared_ptr<Buffer> descriptor;
};

struct _cl_program {
  std::shared_ptr<Program> program;
};

struct _cl_kernel {
  std::shared_ptr<Program> program;
  const Kernel* kernel;
  std::vector<ArgumentValue> arguments;
  unsigned references = 1;
  u32 dynamicLdsBytes = 0;
};
// NOLINTEND(clang-diagnostic-reserved-identifier)

namespace {

_cl_platform_id thePlatform;
_cl_device_id theDevice;
_cl_context theContext;
_cl_command_queue theQueue;
Memory memory;

constexpr size_t kLargestGroup = 256;
constexpr const char* kExtensions =
    "cl_khr_fp16 cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
    "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_khr_3d_image_writes cl_amd_media_ops cl_amd_media_ops2";

/// These kernels of piglit's overrun their own buffers, and pass on a card only because drivers allocate whole pages.
/// They alone get that slack; docs/emulator.md has the evidence.
constexpr std::string_view kOverrunningKernels[] = {"constant_load_global_store_1",
                                                    "opencl_pmk_kernel",
                                                    "v_bswap_v2u16",
                                                    "v_clz_u16",
                                                    "v_firstbit_u16",
                                                    "vload3_local_offset",
                                                    "vload3_private_offset",
                                                    "vload_half3_local_offset",
                                                    "vload_half3_private_offset",
                                                    "vloada_half3_constant_offset",
                                                    "vstorea_half3_local",
                                                    "vstorea_half3_local_offset"};
constexpr size_t kLdsGranule = 512;

/// Ends the process, as a memory fault on a card does, so that no test can take the error for a result.
[[noreturn]] void die(const std::string& cause) {
  std::fflush(stdout);
  std::fprintf(stderr, "emulator: %s\n", cause.c_str());
  std::_Exit(1);
}

void showPrinted(Host& host) {
  for (auto [text, stream] : {std::pair{&host.standardOutput, stdout}, {&host.standardError, stderr}}) {
    std::fwrite(text->data(), 1, text->size(), stream);
    std::fflush(stream);
    text->clear();
  }
}

/// The three last parameters of each clGet*Info.
struct Reply {
  size_t room;
  void* to;
  size_t* sizeTo;

  cl_int bytes(const void* from, size_t size) const {
    if (sizeTo) *sizeTo = size;
    if (to && room < size) return CL_INVALID_VALUE;
    if (to) std::memcpy(to, from, size);
    return CL_SUCCESS;
  }
  cl_int text(const char* from) const { return bytes(from, std::strlen(from) + 1); }
  template <class T>
  cl_int value(T from) const {
    return bytes(static_cast<const void*>(&from), sizeof(T)); // NOLINT(bugprone-sizeof-expression)
  }
};

[[noreturn]] void unknownQuery(const char* function, cl_uint name) { die(function + (" cannot answer " + hex(name))); }

template <class T>
T* created(T* object, cl_int* status, cl_int code = CL_SUCCESS) {
  if (status) *status = code;
  return object;
}

template <class T>
cl_int listOnly(T* object, cl_uint room, T** to, cl_uint* count) {
  if (to && room) *to = object;
  if (count) *count = 1;
  return CL_SUCCESS;
}

template <class T>
cl_int release(T* object) {
  delete object;
  return CL_SUCCESS;
}

template <size_t Count>
std::shared_ptr<Buffer> descriptorOf(const std::array<u32, Count>& words) {
  auto buffer = memory.allocate("a descriptor", sizeof words);
  writeAs(buffer->bytes().data(), words);
  return buffer;
}

std::shared_ptr<Buffer> allocate(const char* name, size_t size, cl_mem_flags flags, const void* contents) {
  if (flags & CL_MEM_USE_HOST_PTR) die("CL_MEM_USE_HOST_PTR is not modelled");
  auto buffer = memory.allocate(name, size);
  // Fresh memory from a driver is zero, and some tests compare elements that their kernel never writes.
  std::ranges::fill(buffer->bytes(), 0);
  if (contents) std::memcpy(buffer->bytes().data(), contents, size);
  return buffer;
}

u8* wholeImage(cl_mem image, const size_t* origin, const size_t* region, size_t rowPitch) {
  bool whole = std::equal(region, region + 3, image->image.size.begin()) && !origin[0] && !origin[1] && !origin[2];
  if (!whole || rowPitch) die("only whole images can be copied");
  return image->data->bytes().data();
}

bool fits(cl_mem buffer, size_t offset, size_t size) {
  return offset <= buffer->data->bytes().size() && size <= buffer->data->bytes().size() - offset;
}

} // namespace

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* to, cl_uint* count) {
  return listOnly(&thePlatform, room, to, count);
}

cl_int clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint room, cl_device_id* to, cl_uint* count) {
  return listOnly(&theDevice, room, to, count);
}

cl_int clGetPlatformInfo(cl_platform_id, cl_platform_info name, size_t room, void* to, size_t* size) {
  Reply reply{room, to, size};
  switch (name) {
  case CL_PLATFORM_NAME:
  case CL_PLATFORM_VENDOR: return reply.text("burin emulator");
  case CL_PLATFORM_VERSION: return reply.text("OpenCL 2.0 ");
  case CL_PLATFORM_PROFILE: return reply.text("FULL_PROFILE");
  case CL_PLATFORM_EXTENSIONS: return reply.text(kExtensions);
  default: unknownQuery(__func__, name);
  }
}

cl_int clGetDeviceInfo(cl_device_id, cl_device_info name, size_t room, void* to, size_t* size) {
  Reply reply{room, to, size};
  switch (name) {
  case CL_DEVICE_NAME: return reply.text(kChips[0].name);
  case CL_DEVICE_VENDOR: return reply.text("burin emulator");
  case CL_DEVICE_VERSION: return reply.text("OpenCL 2.0 ");
  case CL_DEVICE_OPENCL_C_VERSION: return reply.text("OpenCL C 2.0 ");
  case CL_DRIVER_VERSION: return reply.text("1.0");
  case CL_DEVICE_PROFILE: return reply.text("FULL_PROFILE");
  case CL_DEVICE_EXTENSIONS: return reply.text(kExtensions);
  case CL_DEVICE_PLATFORM: return reply.value(&thePlatform);
  case CL_DEVICE_TYPE: return reply.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
  case CL_DEVICE_IMAGE_SUPPORT:
  case CL_DEVICE_ENDIAN_LITTLE: return reply.value<cl_bool>(CL_TRUE);
  case CL_DEVICE_ADDRESS_BITS: return reply.value<cl_uint>(64);
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return reply.value<cl_uint>(3);
  case CL_DEVICE_MAX_WORK_GROUP_SIZE: return reply.value(kLargestGroup);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply.value(std::array{kLargestGroup, kLargestGroup, kLargestGroup});
  default: unknownQuery(__func__, name);
  }
}

cl_context clCreateContext(const cl_context_properties*, cl_uint, const cl_device_id*,
                           void (*)(const char*, const void*, size_t, void*), void*, cl_int* status) {
  return created(&theContext, status);
}

cl_command_queue clCreateCommandQueue(cl_context, cl_device_id, cl_command_queue_properties, cl_int* status) {
  return created(&theQueue, status);
}

cl_int clReleaseContext(cl_context) { return CL_SUCCESS; }
cl_int clReleaseCommandQueue(cl_command_queue) { return CL_SUCCESS; }
cl_int clFinish(cl_command_queue) { return CL_SUCCESS; }
cl_int clWaitForEvents(cl_uint, const cl_event*) { return CL_SUCCESS; }

cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id*, const size_t* sizes,
                                     const unsigned char** binaries, cl_int* binaryStatus, cl_int* status) try {
  if (binaryStatus) *binaryStatus = CL_SUCCESS;
  return created(new _cl_program{std::make_shared<Program>(CodeObject({binaries[0], sizes[0]}), memory)}, status);
} catch (const Fault& error) {
  die(error.what());
}

cl_program clCreateProgramWithSource(cl_context, cl_uint, const char**, const size_t*, cl_int*) {
  die("there is no compiler here: give a code object");
}

/// The option -check does what burin-check does. -llc-errata says that the code is llc's: see Program.
cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id*, const char* options,
                      void (*)(cl_program, void*), void*) {
  auto has = [&](const char* option) { return options && std::strstr(options, option); };
  program->program->llcErrata = has("-llc-errata");
  try {
    if (program->program->llcErrata) program->program->object.requireLlcAsProducer();
  } catch (const Fault& error) {
    die(error.what());
  }
  if (!has("-check")) return CL_SUCCESS;
  if (CheckReport report = check(program->program->object, program->program->llcErrata); !report.violations.empty())
    die(report.violations.front());
  return CL_SUCCESS;
}

cl_int clReleaseProgram(cl_program program) { return release(program); }

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  const Kernel* kernel = program->program->object.findKernel(name);
  if (!kernel) return created<_cl_kernel>(nullptr, status, CL_INVALID_KERNEL_NAME);
  return created(new _cl_kernel{program->program, kernel, std::vector<ArgumentValue>(kernel->explicitArguments)},
                 status);
}

cl_int clRetainKernel(cl_kernel kernel) {
  ++kernel->references;
  return CL_SUCCESS;
}

cl_int clReleaseKernel(cl_kernel kernel) { return --kernel->references ? CL_SUCCESS : release(kernel); }

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  // OpenCL has no word for the LDS that HIP and Triton ask for at a launch, so it is a local argument after the last.
  if (index == kernel->arguments.size() && !value) {
    kernel->dynamicLdsBytes = size;
    return CL_SUCCESS;
  }
  if (index >= kernel->arguments.size()) return CL_INVALID_ARG_INDEX;
  const Argument& argument = kernel->kernel->arguments[index];
  ArgumentValue& to = kernel->arguments[index];
  if (argument.kind == "dynamic_shared_pointer") {
    // piglit's tester asks for 8 bytes whatever the test says, and counts on the hardware's granule.
    to.ldsBytes = alignUp(size, kLdsGranule);
    return CL_SUCCESS;
  }
  if (size != argument.size) return CL_INVALID_ARG_SIZE;
  if (argument.kind == "global_buffer" || argument.kind == "image") {
    cl_mem object = value ? *static_cast<const cl_mem*>(value) : nullptr;
    if (object && std::ranges::count(kOverrunningKernels, kernel->kernel->name)) object->data->extend(kPageBytes);
    // Only now is the chip known, and with it the layout of an image's descriptor.
    if (object && object->descriptor)
      writeAs(object->descriptor->bytes().data(), object->image.encode(kernel->program->object.chip().family));
    to = ArgumentValue::of(!object ? 0 : (object->descriptor ? object->descriptor : object->data)->address());
  } else if (!value)
    return CL_INVALID_ARG_VALUE;
  else if (argument.kind == "sampler")
    to = ArgumentValue::of((*static_cast<const cl_sampler*>(value))->descriptor->address());
  else
    to.bytes.assign(static_cast<const u8*>(value), static_cast<const u8*>(value) + size);
  return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* grid, const size_t* group, cl_uint, const cl_event*, cl_event*) try {
  if (dimensions < 1 || dimensions > 3) return CL_INVALID_WORK_DIMENSION;
  Launch launch{.arguments = kernel->arguments, .dimensions = dimensions, .dynamicLdsBytes = kernel->dynamicLdsBytes};
  if (std::ranges::count(kOverrunningKernels, kernel->kernel->name)) launch.dynamicLdsBytes = kLdsGranule;
  u32 room = std::min<u32>(kernel->kernel->maxGroupSize, kLargestGroup);
  for (unsigned axis = 0; axis < dimensions; ++axis) {
    launch.grid[axis] = grid[axis];
    launch.offset[axis] = offset ? offset[axis] : 0;
    u32& size = launch.group[axis] = group ? group[axis] : kernel->kernel->requiredGroupSize[axis];
    if (size) continue;
    for (size = room; grid[axis] % size;) --size;
    room /= size;
  }
  dispatch(*kernel->program, *kernel->kernel, launch);
  showPrinted(kernel->program->host);
  return CL_SUCCESS;
} catch (const Fault& error) {
  showPrinted(kernel->program->host);
  die(error.what());
}

cl_mem clCreateBuffer(cl_context, cl_mem_flags flags, size_t size, void* contents, cl_int* status) {
  return created(new _cl_mem{allocate("a buffer", size, flags, contents)}, status);
}

cl_int clReleaseMemObject(cl_mem object) { return release(object); }

cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t offset, size_t size, const void* from,
                            cl_uint, const cl_event*, cl_event*) {
  if (!fits(buffer, offset, size)) return CL_INVALID_VALUE;
  std::memcpy(buffer->data->bytes().data() + offset, from, size);
  return CL_SUCCESS;
}

cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t offset, size_t size, void* to, cl_uint,
                           const cl_event*, cl_event*) {
  if (!fits(buffer, offset, size)) return CL_INVALID_VALUE;
  std::memcpy(to, buffer->data->bytes().data() + offset, size);
  return CL_SUCCESS;
}

cl_mem clCreateImage(cl_context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                     void* contents, cl_int* status) {
  const TexelFormat* texel = nullptr;
  unsigned channels = format->image_channel_order == CL_RGBA ? 4 : format->image_channel_order == CL_R;
  using enum TexelFormat::Kind;
  for (auto [type, kind, bytes] : {std::tuple<cl_uint, TexelFormat::Kind, unsigned>{CL_FLOAT, Float, 4},
                                   {CL_UNSIGNED_INT32, Unsigned, 4},
                                   {CL_SIGNED_INT32, Signed, 4},
                                   {CL_UNSIGNED_INT8, Unsigned, 1},
                                   {CL_SIGNED_INT8, Signed, 1}})
    if (type == format->image_channel_data_type) texel = findTexelFormat(kind, channels, bytes);
  if (!texel || shape->image_type != CL_MEM_OBJECT_IMAGE2D) die("this kind of image is not modelled");
  auto data = allocate("an image", shape->image_width * shape->image_height * texel->bytes(), flags, contents);
  Image image{data->address(), texel, Shape::Plane, {u32(shape->image_width), u32(shape->image_height), 1}};
  return created(new _cl_mem{data, descriptorOf(image.encode(kChips[0].family)), image}, status);
}

cl_int clGetMemObjectInfo(cl_mem object, cl_mem_info name, size_t room, void* to, size_t* size) {
  Reply reply{room, to, size};
  switch (name) {
  case CL_MEM_SIZE: return reply.value(object->data->bytes().size());
  case CL_MEM_TYPE:
    return reply.value<cl_mem_object_type>(object->descriptor ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_BUFFER);
  default: unknownQuery(__func__, name);
  }
}

cl_int clGetImageInfo(cl_mem object, cl_image_info name, size_t room, void* to, size_t* size) {
  Reply reply{room, to, size};
  switch (name) {
  case CL_IMAGE_WIDTH: return reply.value<size_t>(object->image.size[0]);
  case CL_IMAGE_HEIGHT: return reply.value<size_t>(object->image.size[1]);
  case CL_IMAGE_DEPTH:
  case CL_IMAGE_ARRAY_SIZE: return reply.value<size_t>(0);
  default: unknownQuery(__func__, name);
  }
}

cl_int clEnqueueWriteImage(cl_command_queue, cl_mem image, cl_bool, const size_t* origin, const size_t* region,
                           size_t rowPitch, size_t, const void* from, cl_uint, const cl_event*, cl_event*) {
  std::memcpy(wholeImage(image, origin, region, rowPitch), from, image->data->bytes().size());
  return CL_SUCCESS;
}

cl_int clEnqueueReadImage(cl_command_queue, cl_mem image, cl_bool, const size_t* origin, const size_t* region,
                          size_t rowPitch, size_t, void* to, cl_uint, const cl_event*, cl_event*) {
  std::memcpy(to, wholeImage(image, origin, region, rowPitch), image->data->bytes().size());
  return CL_SUCCESS;
}

cl_sampler clCreateSampler(cl_context, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                           cl_int* status) {
  using enum Sampler::Edge;
  Sampler::Edge edge = addressing == CL_ADDRESS_REPEAT            ? Repeat
                       : addressing == CL_ADDRESS_MIRRORED_REPEAT ? Mirror
                       : addressing == CL_ADDRESS_CLAMP_TO_EDGE   ? Clamp
                                                                  : Border;
  Sampler sampler{{edge, edge, edge}, normalized != CL_FALSE, filter == CL_FILTER_LINEAR};
  return created(new _cl_sampler{descriptorOf(sampler.encode())}, status);
}

cl_int clReleaseSampler(cl_sampler sampler) { return release(sampler); }
