# What ocl2spv writes and some release of SPIRV-Headers lacks; SpirvGrammar.cmake includes this. Where the headers have
# an entry, theirs counts. Each name is also a constant in ocl2spv::newer, so the code compiles with any headers.
#
#   capability(NAME NUMBER EXTENSION)
#   instruction(NAME NUMBER CAPABILITY OPERAND_KIND...)
#   decoration(NAME NUMBER CAPABILITY OPERAND_KIND...)
set(result IdResultType IdResult)

capability(AbortKHR 5120 SPV_KHR_abort)
instruction(OpAbortKHR 5121 AbortKHR IdRef IdRef)

capability(BFloat16TypeKHR 5116 SPV_KHR_bfloat16)
capability(BFloat16CooperativeMatrixKHR 5118 SPV_KHR_bfloat16)

capability(BFloat16ConversionINTEL 6115 SPV_INTEL_bfloat16_conversion)
instruction(OpConvertFToBF16INTEL 6116 BFloat16ConversionINTEL ${result} IdRef)
instruction(OpConvertBF16ToFINTEL 6117 BFloat16ConversionINTEL ${result} IdRef)

capability(TensorFloat32RoundingINTEL 6425 SPV_INTEL_tensor_float32_conversion)
instruction(OpRoundFToTF32INTEL 6426 TensorFloat32RoundingINTEL ${result} IdRef)

capability(TernaryBitwiseFunctionINTEL 6241 SPV_INTEL_ternary_bitwise_function)
instruction(OpBitwiseFunctionINTEL 6242 TernaryBitwiseFunctionINTEL ${result} IdRef IdRef IdRef IdRef)

capability(BindlessImagesINTEL 6528 SPV_INTEL_bindless_images)
instruction(OpConvertHandleToImageINTEL 6529 BindlessImagesINTEL ${result} IdRef)
instruction(OpConvertHandleToSamplerINTEL 6530 BindlessImagesINTEL ${result} IdRef)
instruction(OpConvertHandleToSampledImageINTEL 6531 BindlessImagesINTEL ${result} IdRef)

capability(CooperativeMatrixKHR 6022 SPV_KHR_cooperative_matrix)
instruction(OpTypeCooperativeMatrixKHR 4456 CooperativeMatrixKHR IdResult IdRef IdScope IdRef IdRef IdRef)
instruction(OpCooperativeMatrixLoadKHR 4457 CooperativeMatrixKHR ${result} IdRef IdRef IdRef MemoryAccess)
instruction(OpCooperativeMatrixStoreKHR 4458 CooperativeMatrixKHR IdRef IdRef IdRef IdRef MemoryAccess)
instruction(OpCooperativeMatrixMulAddKHR 4459 CooperativeMatrixKHR ${result} IdRef IdRef IdRef LiteralInteger)
instruction(OpCooperativeMatrixLengthKHR 4460 CooperativeMatrixKHR ${result} IdRef)

capability(PackedCooperativeMatrixINTEL 6434 SPV_INTEL_joint_matrix)
capability(CooperativeMatrixTF32ComponentTypeINTEL 6436 SPV_INTEL_joint_matrix)
capability(CooperativeMatrixBFloat16ComponentTypeINTEL 6437 SPV_INTEL_joint_matrix)
capability(CooperativeMatrixInvocationInstructionsINTEL 6435 SPV_INTEL_joint_matrix)
instruction(OpJointMatrixGetElementCoordINTEL 6440 CooperativeMatrixInvocationInstructionsINTEL ${result} IdRef IdRef)
capability(CooperativeMatrixPrefetchINTEL 6411 SPV_INTEL_joint_matrix)
instruction(OpCooperativeMatrixPrefetchINTEL 6449 CooperativeMatrixPrefetchINTEL
            IdRef IdRef IdRef LiteralInteger IdRef IdRef)
set(offset CooperativeMatrixOffsetInstructionsINTEL)
capability(${offset} 6238 SPV_INTEL_joint_matrix)
instruction(OpCooperativeMatrixLoadOffsetINTEL 6239 ${offset} ${result} IdRef IdRef IdRef IdRef IdRef MemoryAccess)
instruction(OpCooperativeMatrixStoreOffsetINTEL 6240 ${offset} IdRef IdRef IdRef IdRef IdRef IdRef MemoryAccess)
set(checked CooperativeMatrixCheckedInstructionsINTEL)
set(bounds IdRef IdRef IdRef IdRef)
capability(${checked} 6192 SPV_INTEL_joint_matrix)
instruction(OpCooperativeMatrixLoadCheckedINTEL 6193 ${checked} ${result} IdRef ${bounds} IdRef IdRef MemoryAccess)
instruction(OpCooperativeMatrixStoreCheckedINTEL 6194 ${checked} IdRef IdRef ${bounds} IdRef IdRef MemoryAccess)
instruction(OpCooperativeMatrixConstructCheckedINTEL 6195 ${checked} ${result} ${bounds} IdRef)

capability(SubgroupBufferPrefetchINTEL 6220 SPV_INTEL_subgroup_buffer_prefetch)
instruction(OpSubgroupBlockPrefetchINTEL 6221 SubgroupBufferPrefetchINTEL IdRef IdRef MemoryAccess)

set(block IdRef IdRef IdRef IdRef IdRef IdRef IdRef IdRef IdRef)
capability(Subgroup2DBlockIOINTEL 6228 SPV_INTEL_2d_block_io)
capability(Subgroup2DBlockTransformINTEL 6229 SPV_INTEL_2d_block_io)
capability(Subgroup2DBlockTransposeINTEL 6230 SPV_INTEL_2d_block_io)
instruction(OpSubgroup2DBlockLoadINTEL 6231 Subgroup2DBlockIOINTEL ${block} IdRef)
instruction(OpSubgroup2DBlockLoadTransformINTEL 6232 Subgroup2DBlockTransformINTEL ${block} IdRef)
instruction(OpSubgroup2DBlockLoadTransposeINTEL 6233 Subgroup2DBlockTransposeINTEL ${block} IdRef)
instruction(OpSubgroup2DBlockPrefetchINTEL 6234 Subgroup2DBlockIOINTEL ${block})
instruction(OpSubgroup2DBlockStoreINTEL 6235 Subgroup2DBlockIOINTEL ${block} IdRef)

capability(SubgroupMatrixMultiplyAccumulateINTEL 6236 SPV_INTEL_subgroup_matrix_multiply_accumulate)
instruction(OpSubgroupMatrixMultiplyAccumulateINTEL 6237 SubgroupMatrixMultiplyAccumulateINTEL
            ${result} IdRef IdRef IdRef IdRef LiteralInteger)

capability(CacheControlsINTEL 6441 SPV_INTEL_cache_controls)
decoration(CacheControlLoadINTEL 6442 CacheControlsINTEL LiteralInteger LiteralInteger)
decoration(CacheControlStoreINTEL 6443 CacheControlsINTEL LiteralInteger LiteralInteger)

capability(FPMaxErrorINTEL 6169 SPV_INTEL_fp_max_error)
decoration(FPMaxErrorDecorationINTEL 6170 FPMaxErrorINTEL LiteralInteger)

capability(RoundedDivideSqrtINTEL 6265 SPV_INTEL_rounded_divide_sqrt)

capability(GlobalVariableHostAccessINTEL 6187 SPV_INTEL_global_variable_host_access)
decoration(HostAccessINTEL 6188 GlobalVariableHostAccessINTEL LiteralInteger LiteralString)
# The draft of that extension, which DPC++ still uses. Khronos never published it.
capability(GlobalVariableDecorationsINTEL 6146 SPV_INTEL_global_variable_decorations)
decoration(DraftHostAccessINTEL 6147 GlobalVariableDecorationsINTEL LiteralInteger LiteralString)

# Two extensions bring this one, and older headers know only the first.
capability(OptNoneEXT 6094 SPV_EXT_optnone)
