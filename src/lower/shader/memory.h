// In a shader a pointer is a number. Only a variable, or an element of one, has a pointer of SPIR-V.
#pragma once

#include "lower/function_writer.h"

namespace ocl2spv::lower {

/// No value for an operation that is the same in both dialects.
spirv::Value writeShaderAddress(Context& context, Scope& scope, const llvm::Operator& operation);
spirv::Value shaderPointerTo(spirv::Module& module, const llvm::Value& source, spirv::Value pointer,
                             spirv::Type pointee);
void addShaderMemoryOperands(FunctionWriter& writer, const llvm::Instruction& access, bool isVolatile,
                             llvm::SmallVectorImpl<spirv::Operand>& operands);

}  // namespace ocl2spv::lower
