/* Piglit's tester loads a compiled program as a device binary, but drivers take SPIR-V through another call. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* error) {
  (void)devices;
  for (cl_uint index = 0; statuses && index < count; ++index) statuses[index] = CL_SUCCESS;
  return clCreateProgramWithIL(context, binaries[0], sizes[0], error);
}
