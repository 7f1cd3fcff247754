#include "input/unit.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/MemoryBuffer.h>

#include <string>
#include <utility>
#include <vector>

#include "input/bitstream.h"
#include "input/failure.h"
#include "input/sniff.h"
#include "input/text.h"
#include "input/triple.h"
#include "support/input_limits.h"

namespace ocl2spv::input {
namespace {

// The reader makes every pointer opaque, but shows the pointees of a function's signature on the way.
llvm::ValueTypeCallbackTy recordTypedPointers(ObjectSignatures& signatures) {
  return [&signatures](llvm::Value* value, unsigned typeId, const llvm::GetTypeByIDTy& typeOf,
                       const llvm::GetContainedTypeIDTy& partOf) {
    const auto* function = llvm::dyn_cast<llvm::Function>(value);
    if (!function) return;
    ObjectSignature signature(function->arg_size() + 1);
    for (unsigned index = 0; index < signature.size(); ++index) {
      if (!function->getFunctionType()->getContainedType(index)->isPointerTy()) continue;
      const auto* pointee = llvm::dyn_cast_if_present<llvm::StructType>(typeOf(partOf(partOf(typeId, index), 0)));
      if (pointee && pointee->hasName()) signature[index] = objectTypeOfStruct(pointee->getName(), value->getContext());
    }
    if (holdsObjects(signature)) signatures[function] = std::move(signature);
  };
}

Unit openBitcode(const Input& input, llvm::LLVMContext& context, const Budget& budget) {
  const Survey found = survey(input, budget);
  Unit unit;
  unit.hasHandleTypes = found.hasHandleTypes;
  llvm::ParserCallbacks callbacks(layoutIfMissing);
  if (found.hasOpaqueStructs) callbacks.ValueType = recordTypedPointers(unit.typedPointers);
  auto buffer = found.hasHandleTypes ? llvm::MemoryBuffer::getMemBufferCopy(withReadableHandleCasts(input), input.name)
                                     : llvm::MemoryBuffer::getMemBuffer(input.bytes, input.name, false);
  auto module = llvm::getOwningLazyBitcodeModule(std::move(buffer), context, false, false, std::move(callbacks));
  if (!module) {
    const std::string advice =
        found.hasHandleTypes ? "if the source uses CLK_NULL_EVENT or CLK_NULL_RESERVE_ID, for which clang 22 writes "
                               "such bitcode, compile it with an older clang"
                             : "compile or copy it again";
    fail(Code::DamagedInput, input.name, "the bitcode is damaged (" + toString(module.takeError()) + "); " + advice);
  }
  unit.module.reset(module->release());
  return unit;
}

Unit openAnyKind(const Input& input, llvm::LLVMContext& context, const Budget& budget) {
  const FileKind kind = sniff(input.bytes);
  if (kind == FileKind::Bitcode) return openBitcode(input, context, budget);
  if (kind != FileKind::Text) fail(Code::NotBitcode, input.name, std::string(explain(kind)));
  Unit unit;
  unit.module.reset(parseText(input.name, decodedText(input.bytes), context, budget).release());
  return unit;
}

void checkWhole(llvm::Module& module) {
  checkTarget(module);
  if (module.getModuleInlineAsm().empty()) return;
  fail(Code::UnsupportedConstruct, module.getModuleIdentifier(),
       "the module holds inline assembly, which SPIR-V cannot express");
}

}  // namespace

void DiscardModule::operator()(llvm::Module* module) const {
  module->dropAllReferences();
  std::vector<llvm::Constant*> path;
  for (llvm::GlobalValue& global : module->global_values()) {
    for (path.push_back(&global); !path.empty();) {
      llvm::Constant* last = path.back();
      auto* user = last->use_empty() ? nullptr : llvm::dyn_cast<llvm::Constant>(*last->materialized_user_begin());
      if (user) {
        path.push_back(user);
      } else {
        path.pop_back();
        if (last != &global) last->destroyConstant();
      }
    }
  }
  delete module;
}

Unit open(const Input& input, llvm::LLVMContext& context, const Budget& budget) {
  if (input.bytes.size() > kMaxInputBytes) {
    fail(Code::LimitExceeded, input.name,
         "the file is larger than the limit of " + std::to_string(kMaxInputBytes >> 20) + " MiB");
  }
  Unit unit = openAnyKind(input, context, budget);
  checkWhole(*unit.module);
  return unit;
}

Unit open(llvm::Module& module) {
  Unit unit;
  unit.module.reset(&module);
  unit.hasHandleTypes = true;
  checkWhole(module);
  // What an optimiser has left behind would count as uses.
  for (const llvm::GlobalValue& global : module.global_values()) global.removeDeadConstantUsers();
  return unit;
}

}  // namespace ocl2spv::input
