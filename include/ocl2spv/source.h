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

/* Keeps results in this folder, or in the default one if it is empty. A size of 0 is the default size. A null folder
 * turns the cache off again. */
OCL2SPV_SOURCE_API bool ocl2spv_options_set_cache(ocl2spv_options* options, const char* folder, uint64_t most_bytes);

/* As clBuildProgram. The bytes of the source and the headers are text, and a header's name is the one that #include
 * gives. The build options may be null. */
OCL2SPV_SOURCE_API ocl2spv_result* ocl2spv_build(const ocl2spv_input* source, const char* build_options,
                                                 const ocl2spv_input* headers, size_t header_count,
                                                 const ocl2spv_options* options);

/* As clCompileProgram. The result has bitcode in place of words, for ocl2spv_link. */
OCL2SPV_SOURCE_API ocl2spv_result* ocl2spv_precompile(const ocl2spv_input* source, const char* build_options,
                                                      const ocl2spv_input* headers, size_t header_count,
                                                      const ocl2spv_options* options);

/* As clLinkProgram. It runs in a helper process, unless the caller vouches that the bitcode is undamaged. */
OCL2SPV_SOURCE_API ocl2spv_result* ocl2spv_link(const ocl2spv_input* inputs, size_t input_count, bool trusted,
                                                const ocl2spv_options* options);

/* Like ocl2spv_precompile, but the bitcode is optimised, for ocl2spv_translate. */
OCL2SPV_SOURCE_API ocl2spv_result* ocl2spv_compile(const ocl2spv_input* source, const char* build_options,
                                                   const ocl2spv_input* headers, size_t header_count,
                                                   const ocl2spv_options* options);

/* The bitcode of a compilation. It lives as long as the result; its size is 0 on failure. */
OCL2SPV_SOURCE_API ocl2spv_input ocl2spv_result_bitcode(const ocl2spv_result* result);

#ifdef __cplusplus
}
#endif

#endif
