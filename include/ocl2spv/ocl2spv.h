/* The C API of ocl2spv (C99). No function throws, prints or exits, and all are safe from many threads, provided that
 * nobody changes options that another thread is using. The C++ headers explain each option and fact. */
#ifndef OCL2SPV_OCL2SPV_H
#define OCL2SPV_OCL2SPV_H

#include <ocl2spv/export.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "1.2.3". */
OCL2SPV_API const char* ocl2spv_version(void);
/* That of the LLVM in this build, which reads no bitcode of a later major version. */
OCL2SPV_API const char* ocl2spv_llvm_version(void);

/* ---- Diagnostics ---- */

enum { OCL2SPV_SEVERITY_ERROR, OCL2SPV_SEVERITY_WARNING, OCL2SPV_SEVERITY_NOTE };

/* Stable; later releases may add more. */
enum {
  OCL2SPV_CODE_INTERNAL = 1,
  OCL2SPV_CODE_INVALID_OPTION = 2,
  OCL2SPV_CODE_INPUT_OUTPUT = 3,
  OCL2SPV_CODE_NOT_BITCODE = 4,
  OCL2SPV_CODE_DAMAGED_INPUT = 5,
  OCL2SPV_CODE_INVALID_IR = 6,
  OCL2SPV_CODE_FOREIGN_TARGET = 7,
  OCL2SPV_CODE_UNSUPPORTED_CONSTRUCT = 8,
  OCL2SPV_CODE_RECURSION = 9,
  OCL2SPV_CODE_UNDEFINED_SYMBOL = 10,
  OCL2SPV_CODE_BUILTIN_SIGNATURE = 11,
  OCL2SPV_CODE_UNSUPPORTED_BUILTIN = 12,
  OCL2SPV_CODE_TARGET_LACKS_FEATURE = 13,
  OCL2SPV_CODE_LIMIT_EXCEEDED = 14,
  OCL2SPV_CODE_LINK_CONFLICT = 15,
  OCL2SPV_CODE_INVALID_MODULE = 16,
  OCL2SPV_CODE_INVALID_SOURCE = 17,
  OCL2SPV_CODE_REMARK = 18,
  OCL2SPV_CODE_CANCELLED = 19,
  OCL2SPV_CODE_NEWER_INPUT = 20
};

/* Like every struct that a result hands out, this lives as long as the result, holds no null string, and may gain
 * fields at its end. */
typedef struct ocl2spv_diagnostic {
  uint32_t severity;
  uint32_t code;
  const char* code_name; /* Such as "undefined-symbol". */
  const char* message;
  const char* input;
  const char* function;
  const char* file;
  uint32_t line; /* From 1; 0 when unknown. */
  uint32_t column;
} ocl2spv_diagnostic;

/* ---- Options ----
 *
 * Setters copy what they are given and return whether they took it. A failure is remembered: every call that is given
 * those options fails with a diagnostic that says why, so there is no need to check each setter. */

typedef struct ocl2spv_options ocl2spv_options;

/* Null if memory has run out. */
OCL2SPV_API ocl2spv_options* ocl2spv_options_create(void);
OCL2SPV_API void ocl2spv_options_destroy(ocl2spv_options* options);

/* "any", "opencl1.2", "opencl2.0", "opencl2.1", "opencl2.2", "opencl3.0", "opencl3.1", "vulkan1.2" or "vulkan1.3". */
OCL2SPV_API bool ocl2spv_options_set_environment(ocl2spv_options* options, const char* environment);
OCL2SPV_API bool ocl2spv_options_set_max_spirv_version(ocl2spv_options* options, uint32_t major, uint32_t minor);
/* Allows or denies a SPIR-V extension. A null name stands for all that are not named in another call. */
OCL2SPV_API bool ocl2spv_options_set_spirv_extension(ocl2spv_options* options, const char* name, bool allowed);
/* The JSON text that ocl2spv-profile prints. */
OCL2SPV_API bool ocl2spv_options_set_device_profile(ocl2spv_options* options, const char* json, size_t size);

/* The same from a live cl_device_id, which is asked before the call returns. The library does not link OpenCL, so an
 * application passes clGetDeviceInfo, and a runtime or a layer its own function. */
struct _cl_device_id; /* NOLINT(readability-identifier-naming) */
typedef int32_t (*ocl2spv_get_device_info)(struct _cl_device_id*, uint32_t, size_t, void*, size_t*);
OCL2SPV_API bool ocl2spv_options_set_device(ocl2spv_options* options, struct _cl_device_id* device,
                                            ocl2spv_get_device_info get_info);

/* These two keep the devices that the options have already. The module then runs on each. */
OCL2SPV_API bool ocl2spv_options_add_device_profile(ocl2spv_options* options, const char* json, size_t size);
OCL2SPV_API bool ocl2spv_options_add_device(ocl2spv_options* options, struct _cl_device_id* device,
                                            ocl2spv_get_device_info get_info);

/* By default, a builtin that the target lacks is made of those that it has. */
OCL2SPV_API bool ocl2spv_options_set_fallbacks(ocl2spv_options* options, bool use);
/* Source sees the macro of this extension or feature, or of "all" that fallbacks provide. */
OCL2SPV_API bool ocl2spv_options_add_emulated(ocl2spv_options* options, const char* name);

OCL2SPV_API bool ocl2spv_options_set_library(ocl2spv_options* options, bool library);
/* Keeps only the kernels named so, and what they reach. */
OCL2SPV_API bool ocl2spv_options_add_kernel(ocl2spv_options* options, const char* name);
OCL2SPV_API bool ocl2spv_options_add_imported_intrinsic(ocl2spv_options* options, const char* prefix);
OCL2SPV_API bool ocl2spv_options_set_keep_names(ocl2spv_options* options, bool keep);
OCL2SPV_API bool ocl2spv_options_set_reflect(ocl2spv_options* options, bool reflect);

enum { OCL2SPV_DEBUG_INFO_NONE, OCL2SPV_DEBUG_INFO_LINES, OCL2SPV_DEBUG_INFO_FULL, OCL2SPV_DEBUG_INFO_FORCED };
OCL2SPV_API bool ocl2spv_options_set_debug_info(ocl2spv_options* options, uint32_t level);
OCL2SPV_API bool ocl2spv_options_set_debug_pointees(ocl2spv_options* options, bool describe);
enum { OCL2SPV_DEBUG_FORMAT_OPENCL_100, OCL2SPV_DEBUG_FORMAT_NON_SEMANTIC_100, OCL2SPV_DEBUG_FORMAT_NON_SEMANTIC_200 };
OCL2SPV_API bool ocl2spv_options_set_debug_format(ocl2spv_options* options, uint32_t format);
/* Recursion is then only a warning, and ocl2spv_validate accepts it. */
OCL2SPV_API bool ocl2spv_options_set_allow_recursion(ocl2spv_options* options, bool allow);
OCL2SPV_API bool ocl2spv_options_set_preserve_auxiliary_data(ocl2spv_options* options, bool preserve);
OCL2SPV_API bool ocl2spv_options_set_aggregate_atomics(ocl2spv_options* options, bool aggregate);
OCL2SPV_API bool ocl2spv_options_set_correctly_rounded_divide_sqrt(ocl2spv_options* options, bool round);
OCL2SPV_API bool ocl2spv_options_set_remarks(ocl2spv_options* options, bool remark);
/* Turns the workaround of this name, or "all", on or off. */
OCL2SPV_API bool ocl2spv_options_set_quirk(ocl2spv_options* options, const char* name, bool on);
/* In work-items, for the occupancy of kernels that require no size. */
OCL2SPV_API bool ocl2spv_options_set_work_group_size(ocl2spv_options* options, uint64_t work_items);

/* The steps by which a program may expand. The defaults are 1,000,000 and 2. */
OCL2SPV_API bool ocl2spv_options_set_budget(ocl2spv_options* options, uint64_t base, uint64_t per_input_byte);
/* On the wall clock, for each call with these options. 0 is none. */
OCL2SPV_API bool ocl2spv_options_set_time_limit(ocl2spv_options* options, uint32_t milliseconds);
/* The function is asked often, and perhaps on another thread than the caller's. If it answers true, the call soon
 * ends. It may be null. */
OCL2SPV_API bool ocl2spv_options_set_should_stop(ocl2spv_options* options, bool (*should_stop)(void*), void* data);

/* Translates in a helper process, for input that is not trusted. A null path is the installed helper, and a limit of 0
 * is none. */
OCL2SPV_API bool ocl2spv_options_set_isolation(ocl2spv_options* options, const char* helper, uint32_t time_limit_ms,
                                               uint64_t memory_limit_bytes);

enum { OCL2SPV_BUILTIN_INSTRUCTION, OCL2SPV_BUILTIN_EXTENDED_INSTRUCTION, OCL2SPV_BUILTIN_IMPORT };
enum { OCL2SPV_OPERAND_ARGUMENT, OCL2SPV_OPERAND_LITERAL_ARGUMENT, OCL2SPV_OPERAND_CONSTANT, OCL2SPV_OPERAND_LITERAL };

typedef struct ocl2spv_operand {
  uint32_t kind;
  uint32_t value;
} ocl2spv_operand;

/* Start from all zeros, and set struct_size to sizeof(ocl2spv_builtin). */
typedef struct ocl2spv_builtin {
  size_t struct_size;
  const char* name;       /* As in the source, not mangled. */
  const char* parameters; /* "float4, global uint*". Null matches every overload. */
  uint32_t kind;
  uint32_t opcode;
  const char* instruction_set;     /* Null is "OpenCL.std". */
  const ocl2spv_operand* operands; /* Null is the call's arguments in their order. */
  size_t operand_count;
  /* What a module that calls the builtin must declare. */
  const uint32_t* capabilities;
  size_t capability_count;
  const char* const* spirv_extensions;
  size_t spirv_extension_count;
  uint32_t spirv_major; /* 0 is SPIR-V 1.0. */
  uint32_t spirv_minor;
} ocl2spv_builtin;

OCL2SPV_API bool ocl2spv_options_add_builtin(ocl2spv_options* options, const ocl2spv_builtin* builtin);

/* ---- Calls ----
 *
 * Null options are the defaults. A result is null only if memory has run out, and the functions that read a result
 * treat null as a failure with that diagnostic. */

typedef struct ocl2spv_result ocl2spv_result;

/* One LLVM module, as bitcode or as text. The name is used in diagnostics only, and may be null. Nothing is kept
 * after the call. */
typedef struct ocl2spv_input {
  const char* name;
  const void* bytes;
  size_t size;
} ocl2spv_input;

/* Links the inputs and translates them. */
OCL2SPV_API ocl2spv_result* ocl2spv_translate(const ocl2spv_input* inputs, size_t count,
                                              const ocl2spv_options* options);
/* The same for a caller who vouches that the bitcode is undamaged, so that it is read without a guard. */
OCL2SPV_API ocl2spv_result* ocl2spv_translate_trusted(const ocl2spv_input* inputs, size_t count,
                                                      const ocl2spv_options* options);
/* Checks a module against the options' target. Builtins that were added as imports may stay imports. It runs in
 * this process, also with isolation. */
OCL2SPV_API ocl2spv_result* ocl2spv_validate(const uint32_t* words, size_t count, const ocl2spv_options* options);
OCL2SPV_API ocl2spv_result* ocl2spv_disassemble(const uint32_t* words, size_t count);
/* Makes the profile of a device, to be stored or given to ocl2spv_options_set_device_profile. */
OCL2SPV_API ocl2spv_result* ocl2spv_query_device(struct _cl_device_id* device, ocl2spv_get_device_info get_info);

OCL2SPV_API void ocl2spv_result_destroy(ocl2spv_result* result);

/* Whether no diagnostic is an error. */
OCL2SPV_API bool ocl2spv_result_ok(const ocl2spv_result* result);
/* The translated module, or null and 0. */
OCL2SPV_API const uint32_t* ocl2spv_result_words(const ocl2spv_result* result);
OCL2SPV_API size_t ocl2spv_result_word_count(const ocl2spv_result* result);
/* What ocl2spv_disassemble made, or "". */
OCL2SPV_API const char* ocl2spv_result_assembly(const ocl2spv_result* result);
/* The JSON text that ocl2spv_query_device made, or "". */
OCL2SPV_API const char* ocl2spv_result_device_profile(const ocl2spv_result* result);
/* All diagnostics as a build log, one to a line. */
OCL2SPV_API const char* ocl2spv_result_log(const ocl2spv_result* result);
/* Null past the last one. */
OCL2SPV_API const ocl2spv_diagnostic* ocl2spv_result_diagnostic(const ocl2spv_result* result, size_t index);

typedef struct ocl2spv_stage_time {
  const char* stage;
  uint64_t nanoseconds;
} ocl2spv_stage_time;

/* The stages in the order in which they ran. Null past the last one. */
OCL2SPV_API const ocl2spv_stage_time* ocl2spv_result_stage_time(const ocl2spv_result* result, size_t index);

/* ---- The list of builtins ---- */

/* Each list ends with a null pointer. */
typedef struct ocl2spv_builtin_info {
  const char* name;
  const char* family;
  const char* const* features;
  const char* const* instructions;
} ocl2spv_builtin_info;

OCL2SPV_API ocl2spv_result* ocl2spv_list_builtins(void);
/* Null past the last one. */
OCL2SPV_API const ocl2spv_builtin_info* ocl2spv_result_builtin(const ocl2spv_result* result, size_t index);

/* ---- Reflection ---- */

enum {
  OCL2SPV_ARGUMENT_VALUE,
  OCL2SPV_ARGUMENT_POINTER,
  OCL2SPV_ARGUMENT_IMAGE,
  OCL2SPV_ARGUMENT_SAMPLER,
  OCL2SPV_ARGUMENT_PIPE,
  OCL2SPV_ARGUMENT_QUEUE
};
enum {
  OCL2SPV_SPACE_PRIVATE,
  OCL2SPV_SPACE_GLOBAL,
  OCL2SPV_SPACE_CONSTANT,
  OCL2SPV_SPACE_LOCAL,
  OCL2SPV_SPACE_GENERIC
};
enum { OCL2SPV_ACCESS_NONE, OCL2SPV_ACCESS_READ_ONLY, OCL2SPV_ACCESS_WRITE_ONLY, OCL2SPV_ACCESS_READ_WRITE };

typedef struct ocl2spv_argument {
  const char* name;
  const char* type_name;
  uint32_t kind;
  uint32_t address_space;
  uint32_t access;
  bool is_const;
  bool is_restrict;
  bool is_volatile;
  uint64_t size;
  uint64_t alignment;
  uint64_t pointee_alignment;
} ocl2spv_argument;

typedef struct ocl2spv_specialization_constant {
  uint32_t id;
  const char* type_name;
  uint64_t size;
  uint64_t default_bits;
} ocl2spv_specialization_constant;

enum { OCL2SPV_LIMIT_LOCAL_MEMORY, OCL2SPV_LIMIT_WORK_ITEMS, OCL2SPV_LIMIT_SUB_GROUPS };

typedef struct ocl2spv_occupancy {
  uint64_t work_group_size;
  uint64_t sub_group_size;
  uint64_t work_groups;
  uint32_t limit;
  bool is_from_work_group_limits;
} ocl2spv_occupancy;

/* Each list is an array of pointers that ends with a null one. */
typedef struct ocl2spv_kernel {
  const char* name;
  const ocl2spv_argument* const* arguments;
  size_t argument_count;
  uint32_t required_work_group_size[3]; /* Zeros if there is none. */
  uint32_t work_group_size_hint[3];
  uint32_t required_sub_group_size;
  uint32_t required_sub_group_count;
  uint64_t local_memory_bytes;
  uint64_t private_memory_bytes;
  uint64_t work_groups_in_local_memory; /* UINT64_MAX without a device, or if the kernel uses none. */
  bool uses_barriers;
  bool uses_atomics;
  bool uses_images;
  bool uses_printf;
  bool uses_enqueue;
  bool uses_pipes;
  bool calls_imports;
  const char* const* capabilities;
  const char* const* spirv_extensions;
  const char* const* opencl_features;
  const ocl2spv_specialization_constant* const* specialization_constants;
  const ocl2spv_occupancy* occupancy; /* Null without a device or a work-group size. */
  const char* const* fallbacks;
} ocl2spv_kernel;

typedef struct ocl2spv_reflection {
  uint32_t spirv_major;
  uint32_t spirv_minor;
  uint32_t address_bits;
  const ocl2spv_kernel* const* kernels;
  size_t kernel_count;
  const char* const* capabilities;
  const char* const* spirv_extensions;
  const ocl2spv_specialization_constant* const* specialization_constants;
  const char* json; /* The same facts as a versioned report. */
} ocl2spv_reflection;

/* Null unless ocl2spv_options_set_reflect asked for it and the translation got that far. */
OCL2SPV_API const ocl2spv_reflection* ocl2spv_result_reflection(const ocl2spv_result* result);

#ifdef __cplusplus
}
#endif

#endif
