// Where a shader's instruction on numbers promises less than LLVM's.
#pragma once

#include <llvm/IR/InstrTypes.h>

#include "spirv/module.h"

namespace ocl2spv::lower {

spirv::Value writeShaderBinary(spirv::Module& module, const llvm::BinaryOperator& operation, spv::Op opcode,
                               spirv::Value left, spirv::Value right);
spirv::Value writeShaderConversion(spirv::Module& module, const llvm::CastInst& cast, spirv::Value source,
                                   spirv::Type type);

/// Refuses a decoration that the input asks for, unless it is a hint or the conversion has obeyed it.
void checkShaderDecorations(const llvm::Instruction& instruction);

}  // namespace ocl2spv::lower
