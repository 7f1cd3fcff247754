// Reading metadata, whose shape the verifier does not check.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Metadata.h>
#include <llvm/IR/Module.h>

#include <cstdint>
#include <optional>

namespace ocl2spv::ir {

inline const llvm::Metadata* operandAt(const llvm::MDNode* node, unsigned index) {
  return node != nullptr && index < node->getNumOperands() ? node->getOperand(index).get() : nullptr;
}

inline const llvm::MDNode* nodeAt(const llvm::MDNode* node, unsigned index) {
  return llvm::dyn_cast_or_null<llvm::MDNode>(operandAt(node, index));
}

inline const llvm::Constant* constantAt(const llvm::MDNode* node, unsigned index) {
  const auto* wrapped = llvm::dyn_cast_or_null<llvm::ConstantAsMetadata>(operandAt(node, index));
  return wrapped != nullptr ? wrapped->getValue() : nullptr;
}

inline std::optional<std::uint64_t> integerAt(const llvm::MDNode& node, unsigned index) {
  const auto* integer = llvm::dyn_cast_or_null<llvm::ConstantInt>(constantAt(&node, index));
  return integer != nullptr ? integer->getValue().tryZExtValue() : std::nullopt;
}

/// Empty if there is no string there.
inline llvm::StringRef stringAt(const llvm::MDNode* node, unsigned index) {
  const auto* string = llvm::dyn_cast_or_null<llvm::MDString>(operandAt(node, index));
  return string != nullptr ? string->getString() : llvm::StringRef();
}

/// The entries of !spirv.ExecutionMode for each function. One holds the function, a mode and the mode's operands.
using ModeRequests = llvm::DenseMap<const llvm::Constant*, llvm::SmallVector<const llvm::MDNode*, 1>>;

inline ModeRequests modeRequestsOf(const llvm::Module& module) {
  ModeRequests requests;
  if (const llvm::NamedMDNode* list = module.getNamedMetadata("spirv.ExecutionMode")) {
    for (const llvm::MDNode* request : list->operands()) requests[constantAt(request, 0)].push_back(request);
  }
  return requests;
}

}  // namespace ocl2spv::ir
