#include "input/object_types.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Metadata.h>

#include <optional>
#include <string>

#include "builtins/registry/symbols.h"
#include "ir/calls.h"
#include "mangle/signature.h"

namespace ocl2spv::input {
namespace {

std::optional<unsigned> takeAccess(llvm::StringRef& name) {
  if (name.consume_back("_ro")) return 0;
  if (name.consume_back("_wo")) return 1;
  if (name.consume_back("_rw")) return 2;
  return std::nullopt;
}

// `shape` is what follows "image": 1d_buffer, 2d_array_msaa_depth.
llvm::Type* imageType(llvm::StringRef shape, unsigned access, llvm::LLVMContext& context) {
  constexpr unsigned kBuffer = 5;
  unsigned dimensions = 0;
  if (shape.consumeInteger(10, dimensions) || dimensions < 1 || dimensions > 3 || !shape.consume_front("d")) {
    return nullptr;
  }
  const unsigned dim = shape.consume_front("_buffer") ? kBuffer : dimensions - 1;
  const unsigned isArrayed = shape.consume_front("_array");
  const unsigned isMultisampled = shape.consume_front("_msaa");
  const unsigned isDepth = shape.consume_front("_depth");
  if (!shape.empty()) return nullptr;
  return llvm::TargetExtType::get(context, "spirv.Image", {llvm::Type::getVoidTy(context)},
                                  {dim, isDepth, isArrayed, isMultisampled, 0, 0, access});
}

// `name` is the type's name in OpenCL C without _t, and with its access: image2d_ro, pipe_wo, clk_event.
llvm::Type* openClType(llvm::StringRef name, llvm::LLVMContext& context) {
  if (const std::optional<unsigned> access = takeAccess(name)) {
    if (name == "pipe") return llvm::TargetExtType::get(context, "spirv.Pipe", {}, {*access});
    return name.consume_front("image") ? imageType(name, *access, context) : nullptr;
  }
  const llvm::StringRef spirvName = llvm::StringSwitch<llvm::StringRef>(name)
                                        .Case("sampler", "spirv.Sampler")
                                        .Case("event", "spirv.Event")
                                        .Case("queue", "spirv.Queue")
                                        .Case("named_barrier", "spirv.NamedBarrier")
                                        .Cases({"clk_event", "clkevent"}, "spirv.DeviceEvent")
                                        .Cases({"reserve_id", "reserveid"}, "spirv.ReserveId")
                                        .Default("");
  return spirvName.empty() ? nullptr : llvm::TargetExtType::get(context, spirvName);
}

llvm::Type* sampledType(llvm::StringRef name, llvm::LLVMContext& context) {
  if (name == "void") return llvm::Type::getVoidTy(context);
  if (name == "half") return llvm::Type::getHalfTy(context);
  if (name == "float") return llvm::Type::getFloatTy(context);
  return name == "int" || name == "uint" ? llvm::Type::getInt32Ty(context) : nullptr;
}

// `operands` are those of the SPIR-V type, each after an underscore.
llvm::Type* spirvType(llvm::StringRef kind, llvm::StringRef operands, llvm::LLVMContext& context) {
  constexpr std::size_t kImageNumbers = 7;
  const bool isImage = kind == "Image" || kind == "SampledImage";
  const bool isPlain =
      llvm::is_contained({"Sampler", "Event", "DeviceEvent", "Queue", "ReserveId", "NamedBarrier"}, kind);
  if (!isImage && !isPlain && kind != "Pipe") return nullptr;

  llvm::SmallVector<llvm::StringRef> words;
  if (!isPlain) operands.split(words, '_', -1, /*KeepEmpty=*/false);
  if (words.size() != (isImage ? kImageNumbers + 1 : isPlain ? 0 : 1)) return nullptr;
  llvm::SmallVector<llvm::Type*, 1> types;
  if (isImage && !types.emplace_back(sampledType(words.front(), context))) return nullptr;
  llvm::SmallVector<unsigned> numbers;
  for (const llvm::StringRef word : llvm::drop_begin(words, types.size())) {
    if (word.getAsInteger(10, numbers.emplace_back())) return nullptr;
  }
  return llvm::TargetExtType::get(context, ("spirv." + kind).str(), types, numbers);
}

llvm::StringRef argumentText(const llvm::MDNode* list, unsigned index) {
  if (!list || index >= list->getNumOperands()) return {};
  const auto* text = llvm::dyn_cast_if_present<llvm::MDString>(list->getOperand(index).get());
  return text ? text->getString() : "";
}

void addKernelArguments(const llvm::Function& kernel, ObjectSignature& signature) {
  const llvm::MDNode* types = kernel.getMetadata("kernel_arg_base_type");
  const llvm::MDNode* qualifiers = kernel.getMetadata("kernel_arg_type_qual");
  for (unsigned index = 0; index < kernel.arg_size(); ++index) {
    llvm::StringRef type = argumentText(types, index);
    if (argumentText(qualifiers, index).contains("pipe")) {
      type = "pipe";
    } else if (!type.consume_back("_t")) {
      continue;
    }
    std::string name = type.str();
    if (type == "pipe" || type.starts_with("image")) {
      const llvm::StringRef access = argumentText(kernel.getMetadata("kernel_arg_access_qual"), index);
      name += access == "write_only" ? "_wo" : access == "read_write" ? "_rw" : "_ro";
    }
    signature[index + 1] = openClType(name, kernel.getContext());
  }
}

void addMangledParameters(const llvm::Function& function, ObjectSignature& signature) {
  const mangle::Signature parsed = mangle::parse(function.getName());
  // A member function and one that returns a struct have leading parameters that the name does not list.
  if (parsed.parameters.size() > function.arg_size()) return;
  std::size_t index = signature.size() - parsed.parameters.size();
  for (const mangle::Type& parameter : parsed.parameters) {
    llvm::StringRef name = parameter.name;
    if (!parameter.isPointer() && name.consume_front("ocl_"))
      signature[index] = openClType(name, function.getContext());
    ++index;
  }
}

void addUnspelledObjects(const llvm::Function& function, ObjectSignature& signature) {
  for (const auto [type, name] : llvm::zip(signature, builtins::unspelledObjectsOf(function.getName()))) {
    if (!name.empty()) type = openClType(name, function.getContext());
  }
}

}  // namespace

llvm::Type* objectTypeOfStruct(llvm::StringRef name, llvm::LLVMContext& context) {
  // LLVM appends a number to a name that another input has taken.
  const auto [family, rest] = name.split('.');
  auto [kind, suffix] = rest.split('.');
  if (family == "spirv") return spirvType(kind, suffix.split('.').first, context);
  return family == "opencl" && kind.consume_back("_t") ? openClType(kind, context) : nullptr;
}

ObjectSignature objectsByName(const llvm::Function& function) {
  const llvm::ArrayRef<llvm::Type*> types = function.getFunctionType()->subtypes();
  const auto isPointer = [](const llvm::Type* type) { return type->isPointerTy(); };
  const auto isObject = [](const llvm::Type* type) { return type->isTargetExtTy(); };
  if (function.isIntrinsic() || llvm::none_of(types, isPointer) || llvm::any_of(types, isObject)) return {};

  ObjectSignature signature(types.size());
  const llvm::StringRef symbol = function.getName();
  if (ir::isKernel(function)) addKernelArguments(function, signature);
  if (symbol.starts_with("_Z") && symbol.contains("ocl_")) addMangledParameters(function, signature);
  if (symbol.starts_with("_") && function.isDeclaration()) addUnspelledObjects(function, signature);
  for (const auto [object, type] : llvm::zip(signature, types)) {
    if (!isPointer(type)) object = nullptr;
  }
  return signature;
}

}  // namespace ocl2spv::input
