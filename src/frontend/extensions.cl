// The builtins that ocl2spv translates and Clang does not declare.
#pragma clang system_header
#define __OCL2SPV_BUILTIN __attribute__((overloadable, convergent))

#ifdef cl_khr_extended_async_copies
#define __OCL2SPV_COPIES(To, From)                                                                                   \
  __OCL2SPV_BUILTIN event_t async_work_group_copy_2D2D(To void*, size_t, const From void*, size_t, size_t, size_t,   \
                                                       size_t, size_t, size_t, event_t);                             \
  __OCL2SPV_BUILTIN event_t async_work_group_copy_3D3D(To void*, size_t, const From void*, size_t, size_t, size_t,   \
                                                       size_t, size_t, size_t, size_t, size_t, size_t, event_t);
__OCL2SPV_COPIES(__local, __global)
__OCL2SPV_COPIES(__global, __local)
#endif

#ifdef cl_khr_async_work_group_copy_fence
__OCL2SPV_BUILTIN void async_work_group_copy_fence(cl_mem_fence_flags);
#endif

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#ifdef cl_khr_work_group_uniform_arithmetic
#define __OCL2SPV_GROUP(Type, suffix)                         \
  __OCL2SPV_BUILTIN Type work_group_reduce##suffix(Type);         \
  __OCL2SPV_BUILTIN Type work_group_scan_inclusive##suffix(Type); \
  __OCL2SPV_BUILTIN Type work_group_scan_exclusive##suffix(Type);
#define __OCL2SPV_GROUP_INTEGER(Type) \
  __OCL2SPV_GROUP(Type, _mul) __OCL2SPV_GROUP(Type, _and) __OCL2SPV_GROUP(Type, _or) __OCL2SPV_GROUP(Type, _xor)
__OCL2SPV_GROUP_INTEGER(int)
__OCL2SPV_GROUP_INTEGER(uint)
__OCL2SPV_GROUP_INTEGER(long)
__OCL2SPV_GROUP_INTEGER(ulong)
__OCL2SPV_GROUP(int, _logical_and)
__OCL2SPV_GROUP(int, _logical_or)
__OCL2SPV_GROUP(int, _logical_xor)
__OCL2SPV_GROUP(float, _mul)
#ifdef cl_khr_fp64
__OCL2SPV_GROUP(double, _mul)
#endif
#ifdef cl_khr_fp16
__OCL2SPV_GROUP(half, _mul)
#endif
#endif

#ifdef cl_intel_subgroup_2d_block_io
#define __OCL2SPV_MOVE(name, Type) \
  __OCL2SPV_BUILTIN void intel_sub_group_2d_block_##name(__global void*, int, int, int, int2, __private Type*);
#define __OCL2SPV_PREFETCH(name, Type) \
  __OCL2SPV_BUILTIN void intel_sub_group_2d_block_##name(__global void*, int, int, int, int2);
#define __OCL2SPV_UP_TO_8(Declare, stem, shape, Type)                                                  \
  Declare(stem##_1r##shape, Type) Declare(stem##_2r##shape, Type) Declare(stem##_4r##shape, Type) \
  Declare(stem##_8r##shape, Type)
#define __OCL2SPV_FROM_16(Declare, stem, shape, Type) Declare(stem##_16r##shape, Type) Declare(stem##_32r##shape, Type)
#define __OCL2SPV_ROWS(Declare, stem, shape, Type) \
  __OCL2SPV_UP_TO_8(Declare, stem, shape, Type) __OCL2SPV_FROM_16(Declare, stem, shape, Type)
#define __OCL2SPV_READS(Declare, stem)                                                                    \
  __OCL2SPV_ROWS(Declare, stem##_8b, 32x1c, ushort) __OCL2SPV_ROWS(Declare, stem##_8b, 32x2c, ushort)     \
  __OCL2SPV_ROWS(Declare, stem##_16b, 16x1c, ushort) __OCL2SPV_ROWS(Declare, stem##_16b, 16x2c, ushort)   \
  __OCL2SPV_ROWS(Declare, stem##_32b, 8x1c, uint) __OCL2SPV_ROWS(Declare, stem##_32b, 8x2c, uint)         \
  __OCL2SPV_ROWS(Declare, stem##_32b, 16x1c, uint) __OCL2SPV_FROM_16(Declare, stem##_8b, 16x4c, uchar)    \
  Declare(stem##_8b_8r16x4c, uchar)
__OCL2SPV_READS(__OCL2SPV_MOVE, read)
__OCL2SPV_READS(__OCL2SPV_PREFETCH, prefetch)
__OCL2SPV_PREFETCH(prefetch_8b_32r16x1c, uchar)
__OCL2SPV_PREFETCH(prefetch_8b_32r16x2c, uchar)
__OCL2SPV_MOVE(read_transform_8b_32r16x1c, uint)
__OCL2SPV_MOVE(read_transform_8b_32r16x2c, uint)
__OCL2SPV_MOVE(read_transform_8b_32r16x4c, uint)
__OCL2SPV_FROM_16(__OCL2SPV_MOVE, read_transform_16b, 16x1c, uint)
__OCL2SPV_FROM_16(__OCL2SPV_MOVE, read_transform_16b, 16x2c, uint)
__OCL2SPV_FROM_16(__OCL2SPV_MOVE, read_transpose_32b, 8x1c, uint)
__OCL2SPV_UP_TO_8(__OCL2SPV_MOVE, write_8b, 16x1c, uchar)
__OCL2SPV_UP_TO_8(__OCL2SPV_MOVE, write_8b, 32x1c, ushort)
__OCL2SPV_UP_TO_8(__OCL2SPV_MOVE, write_16b, 16x1c, ushort)
__OCL2SPV_UP_TO_8(__OCL2SPV_MOVE, write_32b, 16x1c, uint)
#endif

#ifdef cl_intel_subgroup_matrix_multiply_accumulate
#define __OCL2SPV_PRODUCT(name, A, B, Sum) __OCL2SPV_BUILTIN Sum intel_sub_group_##name(A, B, Sum);
#define __OCL2SPV_PRODUCTS(name, A, B, Sum)                                       \
  __OCL2SPV_PRODUCT(name, A, B##8, Sum) __OCL2SPV_PRODUCT(name, A##2, B##8, Sum##2) \
  __OCL2SPV_PRODUCT(name, A##4, B##8, Sum##4) __OCL2SPV_PRODUCT(name, A##8, B##8, Sum##8)
#define __OCL2SPV_INTEGER_PRODUCTS(bits, depth, A)                                  \
  __OCL2SPV_PRODUCTS(i##bits##_i##bits##_matrix_mad_k##depth, A, int, int)          \
  __OCL2SPV_PRODUCTS(i##bits##_u##bits##_matrix_mad_k##depth, A, uint, int)         \
  __OCL2SPV_PRODUCTS(u##bits##_i##bits##_matrix_mad_k##depth, u##A, int, int)       \
  __OCL2SPV_PRODUCTS(u##bits##_u##bits##_matrix_mad_k##depth, u##A, uint, int)
#define __OCL2SPV_ALL_PRODUCTS(A)                                                \
  __OCL2SPV_INTEGER_PRODUCTS(8, 32, A) __OCL2SPV_INTEGER_PRODUCTS(4, 64, A)      \
  __OCL2SPV_PRODUCTS(bf16_bf16_matrix_mad_k16, A, int, float) __OCL2SPV_PRODUCTS(f16_f16_matrix_mad_k16, A, int, float)
__OCL2SPV_ALL_PRODUCTS(int)
__OCL2SPV_ALL_PRODUCTS(short)
__OCL2SPV_PRODUCTS(bf16_bf16_matrix_mad_k16, short, int, short)
#ifdef cl_khr_fp16
__OCL2SPV_PRODUCTS(f16_f16_matrix_mad_k16, short, int, half)
#endif
#ifdef cl_intel_subgroup_matrix_multiply_accumulate_tf32
__OCL2SPV_PRODUCT(tf32_tf32_matrix_mad_k8, float, float8, float)
__OCL2SPV_PRODUCT(tf32_tf32_matrix_mad_k8, float, float8, float2)
__OCL2SPV_PRODUCT(tf32_tf32_matrix_mad_k8, float2, float8, float4)
__OCL2SPV_PRODUCT(tf32_tf32_matrix_mad_k8, float4, float8, float8)
#endif
#endif

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif
