/* From OpenCL source to SPIR-V (C99). These functions are in libocl2spv-source, which also has all of libocl2spv.
 * source.hpp explains them. */
#ifndef OCL2SPV_SOURCE_H
#define OCL2SPV_SOURCE_H

#include <ocl2spv/ocl2spv.h>

#ifdef __cplusplus
extern "C" {
#endif

/* With false, #include finds only the headers of the call and the built-in ones. */
OCL2SPV_SOURCE_API bool ocl2spv_options_set_reads_files(ocl2spv_options* options, bool reads);

/* As clBuildProgram. The bytes of the source and the headers are text, and a header's name is the one that #include
 * gives. The build options may be null. */
OCL2SPV_SOURCE_API ocl2spv_result* ocl2spv_build(const ocl2spv_input* source, const char* build_options,
                                                 const ocl2spv_input* headers, size_t header_count,
                                                 const ocl2spv_options* options);

/* As clCompileProgram. The result has bitcode in place of words. */
OCL2SPV_SOURCE_API ocl2spv_result* ocl2spv_compile(const ocl2spv_input* source, const char* build_options,
                                                   const ocl2spv_input* headers, size_t header_count,
                                                   const ocl2spv_options* options);

/* What ocl2spv_compile made, for ocl2spv_translate to link. It lives as long as the result; its size is 0 on failure.
 */
OCL2SPV_SOURCE_API ocl2spv_input ocl2spv_result_bitcode(const ocl2spv_result* result);

#ifdef __cplusplus
}
#endif

#endif
