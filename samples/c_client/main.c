/* Runs sum_of_squares.cl on the first OpenCL device. Its bitcode is translated through the C API; a module that the
 * command has translated already is run as it is. Built with FROM_SOURCE, the program takes the source instead.
 *
 *   c_client sum_of_squares.bc
 *   c_client sum_of_squares.spv
 *   source_client sum_of_squares.cl */

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <ocl2spv/ocl2spv.h>
#include <ocl2spv/source.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kCount = 256, kGroupSize = 16, kMaxFileBytes = 1 << 20 };

static void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with %d\n", call, status);
  exit(EXIT_FAILURE);
}

static cl_program translate(cl_context context, cl_device_id device, const char* name, const void* content,
                            size_t size) {
  ocl2spv_options* options = ocl2spv_options_create();
  ocl2spv_options_set_device(options, device, clGetDeviceInfo);
  const ocl2spv_input input = {name, content, size};
#ifdef FROM_SOURCE
  ocl2spv_result* result = options != NULL ? ocl2spv_build(&input, "-cl-mad-enable", NULL, 0, options) : NULL;
#else
  ocl2spv_result* result = options != NULL ? ocl2spv_translate(&input, 1, options) : NULL;
#endif
  ocl2spv_options_destroy(options);

  fputs(ocl2spv_result_log(result), stderr);
  if (!ocl2spv_result_ok(result)) exit(EXIT_FAILURE);

  cl_int status = CL_SUCCESS;
  const size_t bytes = ocl2spv_result_word_count(result) * sizeof(uint32_t);
  cl_program program = clCreateProgramWithIL(context, ocl2spv_result_words(result), bytes, &status);
  ocl2spv_result_destroy(result);
  check(status, "clCreateProgramWithIL");
  return program;
}

static cl_program load(cl_context context, cl_device_id device, const char* path) {
  static char bytes[kMaxFileBytes];
  FILE* file = fopen(path, "rb");
  if (file == NULL) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  const uint32_t spirvMagic = 0x07230203;
  if (memcmp(bytes, &spirvMagic, sizeof spirvMagic) != 0) return translate(context, device, path, bytes, size);
  cl_int status = CL_SUCCESS;
  cl_program program = clCreateProgramWithIL(context, bytes, size, &status);
  check(status, "clCreateProgramWithIL");
  return program;
}

static cl_mem upload(cl_context context, void* data, size_t size) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, data, &status);
  check(status, "clCreateBuffer");
  return buffer;
}

static cl_uint run(cl_context context, cl_device_id device, cl_program program) {
  cl_int status = CL_SUCCESS;
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check(status, "clCreateCommandQueueWithProperties");
  cl_kernel kernel = clCreateKernel(program, "sum_of_squares", &status);
  check(status, "clCreateKernel");

  cl_uint numbers[kCount];
  for (cl_uint i = 0; i < kCount; ++i) numbers[i] = i + 1;
  cl_uint total = 0;
  cl_mem buffers[] = {upload(context, numbers, sizeof numbers), upload(context, &total, sizeof total)};
  for (cl_uint i = 0; i < 2; ++i) {
    check(clSetKernelArg(kernel, i, sizeof(cl_mem), (const void*)&buffers[i]), "clSetKernelArg");
  }

  const size_t global = kCount;
  const size_t local = kGroupSize;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL), "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, sizeof total, &total, 0, NULL, NULL), "clEnqueueReadBuffer");

  clReleaseMemObject(buffers[0]);
  clReleaseMemObject(buffers[1]);
  clReleaseKernel(kernel);
  clReleaseCommandQueue(queue);
  return total;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("Give the file with the kernel sum_of_squares.\n", stderr);
    return EXIT_FAILURE;
  }
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  cl_int status = CL_SUCCESS;
  check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");

  cl_program program = load(context, device, argv[1]);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
  const cl_uint total = run(context, device, program);
  clReleaseProgram(program);
  clReleaseContext(context);

  const cl_uint expected = kCount * (kCount + 1) * (2 * kCount + 1) / 6;
  printf("The squares of 1 to %d add up to %u: %s\n", kCount, total, total == expected ? "right" : "wrong");
  return total == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
