// Decorations that follow from the IR, merged with those that a front end asks for in !spirv.Decorations.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Argument.h>
#include <llvm/IR/GlobalObject.h>
#include <llvm/IR/Instruction.h>
#include <llvm/Support/Alignment.h>

#include <cstdint>
#include <optional>
#include <utility>

#include "ir/decorations.h"
#include "ir/reporter.h"
#include "spirv/module.h"

namespace ocl2spv::lower {

using namespace ir;

/// Decorates one value, with each decoration at most once; the first wins.
class Decorator {
 public:
  Decorator(spirv::Module& module, spirv::Value target) : module_(module), target_(target) {}

  void add(spv::Decoration decoration, std::optional<spirv::Operand> operand = std::nullopt);
  void addRequested(const RequestedDecoration& request, Reporter& reporter, const llvm::Value& source);
  void addAlignment(llvm::Align alignment);
  /// NoSignedWrap or NoUnsignedWrap: hints, which are dropped unless the target grants them.
  void addWrapHint(spv::Decoration decoration);

 private:
  /// False if the value has it already. A parameter may have several attributes.
  bool isFirst(spv::Decoration decoration, spirv::Operands operands);
  void addHostAccess(const RequestedDecoration& request, Reporter& reporter, const llvm::Value& variable);

  spirv::Module& module_;
  spirv::Value target_;
  llvm::SmallVector<std::pair<spv::Decoration, std::uint32_t>, 4> written_;
};

/// Makes decorators that have written what the front end asked for.
class Decorations {
 public:
  Decorations(spirv::Module& module, Reporter& reporter, llvm::LLVMContext& context)
      : module_(module),
        reporter_(reporter),
        listKind_(context.getMDKindID(kDecorationsKind)),
        parameterListsKind_(context.getMDKindID(kParameterDecorationsKind)) {}

  Decorator begin(spirv::Value target, const llvm::GlobalObject& source);
  Decorator begin(spirv::Value target, const llvm::Argument& source);
  Decorator begin(spirv::Value target, const llvm::Instruction& source);

  [[nodiscard]] bool areRequested(const llvm::Instruction& instruction) const {
    return instruction.hasMetadataOtherThanDebugLoc() && instruction.getMetadata(listKind_) != nullptr;
  }

 private:
  Decorator begin(spirv::Value target, const llvm::Value& source, const llvm::MDNode* list);

  spirv::Module& module_;
  Reporter& reporter_;
  unsigned listKind_;
  unsigned parameterListsKind_;
};

}  // namespace ocl2spv::lower
