#include "passes/normalize/passes.h"

#include <algorithm>
#include <bit>
#include <string>

namespace ocl2spv::passes::normalize {
namespace {

/// Each word of a class takes an instruction.
constexpr std::uint64_t kMostExchangedBytes = 1024;

/// The name of the builtin, if it only hands a value from one work-item to another and gets that value by pointer.
std::string exchangeBehind(const Function& function) {
  if (!function.isDeclaration() || !function.hasParamAttribute(0, llvm::Attribute::StructRet)) return {};
  const mangle::Signature signature = mangle::parse(function.getName());
  if (!signature.isSpirvSpelling() || !builtins::handsOver(function.getName())) return {};
  Type* wrapped = function.getParamStructRetType(0);
  const bool fits = function.getDataLayout().getTypeAllocSize(wrapped) <= kMostExchangedBytes &&
                    llvm::all_of(llvm::drop_begin(function.args()), [&](const Argument& argument) {
                      const Type* type = argument.getType();
                      return argument.getParamByValType() == wrapped ||
                             (type->isIntOrIntVectorTy() && type->getScalarSizeInBits() >= 32);
                    });
  return fits ? std::string(signature.stem()) : "";
}

void exchangeInWords(Builder& builder, CallInst& call, const std::string& name) {
  const Function& builtin = *call.getCalledFunction();
  Type* wrapped = builtin.getParamStructRetType(0);
  const std::uint64_t size = builder.layout().getTypeAllocSize(wrapped);
  const auto alignmentAt = [&](unsigned index, std::uint64_t offset) {
    return commonAlignment(builtin.getParamAlign(index).value_or(builder.layout().getABITypeAlign(wrapped)), offset);
  };
  builder.prepareToReplace(call);
  for (std::uint64_t offset = 0; offset < size;) {
    const std::uint64_t bytes = std::bit_floor(std::min<std::uint64_t>(size - offset, 4));
    Type* part = builder.getIntNTy(8 * bytes);
    Values arguments;
    for (unsigned index = 1; index < call.arg_size(); ++index) {
      Value* argument = call.getArgOperand(index);
      if (builtin.getArg(index)->hasByValAttr())
        argument = builder.resize(
            builder.CreateAlignedLoad(part, builder.offset(argument, offset), alignmentAt(index, offset)), 32);
      arguments.push_back(argument);
    }
    Value* result = builder.CreateTrunc(builder.callSymbol(name, builder.getInt32Ty(), arguments), part);
    builder.CreateAlignedStore(result, builder.offset(call.getArgOperand(0), offset), alignmentAt(0, offset));
    offset += bytes;
  }
  call.eraseFromParent();
}

}  // namespace

void unwrapExchanges(Job& job) {
  for (Function& function : job.module) {
    const std::string name = exchangeBehind(function);
    if (name.empty()) continue;
    for (CallInst* call : directCalls(function)) exchangeInWords(job.builder, *call, name);
  }
}

}  // namespace ocl2spv::passes::normalize
