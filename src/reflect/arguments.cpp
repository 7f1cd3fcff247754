#include "reflect/arguments.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Metadata.h>
#include <llvm/IR/Module.h>

namespace ocl2spv::reflect {
namespace {

llvm::StringRef metadataOf(const llvm::Argument& argument, llvm::StringRef kind) {
  const llvm::MDNode* list = argument.getParent()->getMetadata(kind);
  if (list == nullptr || argument.getArgNo() >= list->getNumOperands()) return {};
  const auto* text = llvm::dyn_cast_or_null<llvm::MDString>(list->getOperand(argument.getArgNo()));
  return text != nullptr ? text->getString() : llvm::StringRef();
}

/// Images and pipes hold SPIR-V's access qualifier as their last number.
Access accessOf(const llvm::TargetExtType& type) {
  const unsigned qualifier = type.int_params().empty() ? 0 : type.int_params().back();
  if (qualifier == 0) return Access::ReadOnly;
  return qualifier == 1 ? Access::WriteOnly : Access::ReadWrite;
}

void describeObject(const llvm::TargetExtType& type, KernelArgument& result) {
  const llvm::StringRef name = type.getName();
  if (name == "spirv.Sampler") result.kind = ArgumentKind::Sampler;
  if (name == "spirv.Queue") result.kind = ArgumentKind::Queue;
  if (name == "spirv.Pipe" || name.ends_with("Image")) {
    result.kind = name == "spirv.Pipe" ? ArgumentKind::Pipe : ArgumentKind::Image;
    result.addressSpace = AddressSpace::Global;
    result.access = accessOf(type);
  }
}

void describePointer(const llvm::Argument& argument, KernelArgument& result) {
  // AddressSpace has LLVM's numbers. SYCL's spaces above them are parts of the global one.
  const unsigned space = argument.getType()->getPointerAddressSpace();
  result.kind = ArgumentKind::Pointer;
  result.addressSpace =
      space <= static_cast<unsigned>(AddressSpace::Generic) ? static_cast<AddressSpace>(space) : AddressSpace::Global;
  if (const llvm::MaybeAlign alignment = argument.getParamAlign()) result.pointeeAlignment = alignment->value();
  for (const llvm::StringRef qualifier : llvm::split(metadataOf(argument, "kernel_arg_type_qual"), ' ')) {
    result.isConst |= qualifier == "const";
    result.isRestrict |= qualifier == "restrict";
    result.isVolatile |= qualifier == "volatile";
  }
}

KernelArgument describeArgument(const llvm::Argument& argument, const llvm::DataLayout& layout) {
  KernelArgument result{.name = metadataOf(argument, "kernel_arg_name").str(),
                        .typeName = metadataOf(argument, "kernel_arg_type").str(),
                        .size = layout.getPointerSize(),
                        .alignment = layout.getPointerSize()};
  if (result.name.empty()) result.name = argument.getName();
  llvm::Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
  if (const auto* object = llvm::dyn_cast<llvm::TargetExtType>(type)) {
    describeObject(*object, result);
  } else if (argument.getType()->isPointerTy() && !argument.hasByValAttr()) {
    describePointer(argument, result);
  } else {
    // The entry point takes a byte for each boolean.
    if (type->isIntOrIntVectorTy(1)) type = type->getWithNewBitWidth(8);
    result.size = layout.getTypeAllocSize(type).getFixedValue();
    result.alignment = argument.getParamAlign().value_or(layout.getABITypeAlign(type)).value();
  }
  return result;
}

}  // namespace

std::vector<KernelArgument> describeArguments(const llvm::Function& kernel) {
  std::vector<KernelArgument> arguments;
  for (const llvm::Argument& argument : kernel.args()) {
    arguments.push_back(describeArgument(argument, kernel.getParent()->getDataLayout()));
  }
  return arguments;
}

}  // namespace ocl2spv::reflect
