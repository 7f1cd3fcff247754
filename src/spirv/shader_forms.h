// What a shader has in place of the instructions that only OpenCL has, where that is one instruction or a short
// formula.
#pragma once

#include "spirv/module.h"

namespace ocl2spv::spirv {

/// The others need a function of the math library.
bool hasShaderForm(OpenCLLIB::Entrypoints instruction);
Value shaderForm(Module& module, OpenCLLIB::Entrypoints instruction, Type type, Operands operands);

/// Any test of floats. `right` is no value for a test of one.
Value shaderTest(Module& module, spv::Op opcode, Value left, Value right);

/// OpFDiv within OpenCL's bound, which also holds for the largest divisors.
Value shaderQuotient(Module& module, Value dividend, Value divisor);

}  // namespace ocl2spv::spirv
