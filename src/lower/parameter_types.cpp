#include "lower/parameter_types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <string>

#include "ir/function_marks.h"
#include "ir/metadata.h"
#include "lower/context.h"

namespace ocl2spv::lower {
namespace {

using mangle::Kind;

// Reads "float*", "uint4*" or "int __attribute__((ext_vector_type(4)))*".
mangle::Type parseKernelArgumentType(llvm::StringRef text) {
  if (!text.consume_back("*")) return {};
  const llvm::StringRef scalar = text.take_while(llvm::isAlpha);
  text = text.drop_front(scalar.size());
  if (text.consume_front(" __attribute__((ext_vector_type(")) text.consume_back(")))");
  mangle::Type type = llvm::StringSwitch<mangle::Type>(scalar)
                          .Cases({"short", "ushort"}, {.kind = Kind::Signed, .width = 16})
                          .Cases({"int", "uint"}, {.kind = Kind::Signed, .width = 32})
                          .Cases({"long", "ulong"}, {.kind = Kind::Signed, .width = 64})
                          .Cases({"char", "uchar"}, {.kind = Kind::Signed, .width = 8})
                          .Case("half", {.kind = Kind::Float, .width = 16})
                          .Case("float", {.kind = Kind::Float, .width = 32})
                          .Case("double", {.kind = Kind::Float, .width = 64})
                          .Default({});
  type.indirections = 1;
  return !text.empty() && text.getAsInteger(10, type.lanes) ? mangle::Type{} : type;
}

// Null unless the type is a plain pointer to numbers that SPIR-V has.
spirv::Type numberPointee(spirv::Module& module, const mangle::Type& type) {
  if (type.indirections != 1 || !llvm::is_contained({1U, 2U, 3U, 4U, 8U, 16U}, type.lanes) ||
      !llvm::is_contained({8U, 16U, 32U, 64U}, type.width)) {
    return {};
  }
  if (type.kind == Kind::Float) return module.vectorType(module.floatType(type.width), type.lanes);
  if (type.kind == Kind::Signed || type.kind == Kind::Unsigned) {
    return module.vectorType(module.intType(type.width), type.lanes);
  }
  return {};
}

// What the source declared for each parameter, where that matters and is known.
llvm::SmallVector<mangle::Type, 0> declaredTypes(const Context& context, const llvm::Function& function) {
  llvm::SmallVector<mangle::Type, 0> types;
  if (isKernel(function)) {
    const llvm::MDNode* names = function.getMetadata("kernel_arg_base_type");
    for (unsigned i = 0; i < function.arg_size(); ++i) types.push_back(parseKernelArgumentType(stringAt(names, i)));
  } else if (context.isLibrary && !function.hasLocalLinkage() && function.getName().starts_with("_Z") &&
             !function.hasFnAttribute(kPointedTo)) {
    // The IR has the result and `this` before the parameters that the name lists.
    const mangle::Signature signature = mangle::parse(function.getName());
    if (signature.parameters.size() > function.arg_size()) return {};
    types.resize(function.arg_size() - signature.parameters.size());
    llvm::append_range(types, signature.parameters);
  }
  return types;
}

bool holdsObject(llvm::Type* aggregate) {
  llvm::SmallSetVector<llvm::Type*, 8> parts;
  parts.insert(aggregate);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i]->isTargetExtTy()) return true;
    parts.insert_range(parts[i]->subtypes());
  }
  return false;
}

// These have no legal form with the same bytes. The legaliser has seen to those that have one.
void checkKernelParameter(const llvm::Argument& argument, spirv::Type type) {
  using enum spv::Op;
  const char* fault = nullptr;
  if (argument.hasByValAttr()) {
    if (holdsObject(argument.getParamByValType())) fault = "holds an image, a sampler or another such object";
  } else if (type.isPointer()) {
    if (type.storage() == spv::StorageClass::Function) fault = "points to private memory";
  } else if (llvm::is_contained(
                 {OpTypeEvent, OpTypeDeviceEvent, OpTypeReserveId, OpTypeSampledImage, OpTypeNamedBarrier},
                 type.opcode())) {
    fault = "is an event, a reservation, a named barrier or a sampled image";
  }
  if (fault == nullptr) return;
  throw Refusal(Code::UnsupportedConstruct,
                "argument " + std::to_string(argument.getArgNo()) + " " + fault + ", which a kernel cannot take");
}

/// A packed struct that must be aligned is declared as one of aligned units.
llvm::Type* alignedForm(const llvm::Argument& argument, llvm::Type* passed, const llvm::DataLayout& layout) {
  constexpr std::uint64_t kWord = 4;
  const std::uint64_t unit = std::min(argument.getParamAlign().valueOrOne().value(), kWord);
  const std::uint64_t size = layout.getTypeAllocSize(passed);
  if (layout.getABITypeAlign(passed) >= unit || size % unit != 0 || size == 0) return passed;
  return llvm::StructType::get(
      llvm::ArrayType::get(llvm::Type::getIntNTy(passed->getContext(), unit * 8), size / unit));
}

}  // namespace

llvm::SmallVector<spirv::Type, 8> parameterTypes(Context& context, const llvm::Function& function) {
  const auto declared = declaredTypes(context, function);
  llvm::SmallVector<spirv::Type, 8> types;
  for (const llvm::Argument& argument : function.args()) {
    spirv::Type type = context.types.get(argument.getType());
    if (isKernel(function)) checkKernelParameter(argument, type);
    if (type.isPointer()) {
      spirv::Type pointee;
      if (llvm::Type* passed = argument.getPointeeInMemoryValueType()) {
        const bool isAligned = isKernel(function) && context.module.rules().has("packed-arguments");
        pointee = context.types.storage(isAligned ? alignedForm(argument, passed, context.layout) : passed);
      } else if (!declared.empty()) {
        pointee = numberPointee(context.module, declared[argument.getArgNo()]);
      }
      if (pointee) type = context.module.pointerType(pointee, type.storage());
    }
    types.push_back(type);
  }
  return types;
}

}  // namespace ocl2spv::lower
