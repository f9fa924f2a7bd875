/* Runs one SPIR-V kernel over an array of floats, on the first OpenCL device. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <stdio.h>
#include <stdlib.h>

static void check(cl_int status, const char* step) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL could not %s: error %d\n", step, status);
  exit(1);
}

/* The kernel's one argument is the array, and it gets a work-item for each element. */
static void runKernel(const void* spirv, size_t size, const char* name, float* values, size_t count) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  cl_int status = CL_SUCCESS;
  check(clGetPlatformIDs(1, &platform, NULL), "find a driver");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "open the device");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check(status, "make a queue");
  cl_program program = clCreateProgramWithIL(context, spirv, size, &status);
  check(status, "load the module");
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "build the module");
  cl_kernel kernel = clCreateKernel(program, name, &status);
  check(status, "find the kernel");
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(float), values, &status);
  check(status, "make the buffer");
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void*)&buffer), "pass the buffer");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL), "run the kernel");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, count * sizeof(float), values, 0, NULL, NULL), "read back");
  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}
