#include "kernel_facts.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include <array>
#include <bit>

#include "ir/metadata.h"

namespace layer {
namespace {

using ocl2spv::ir::integerAt;
using ocl2spv::ir::stringAt;

ArgumentFacts factsOf(const llvm::Function& kernel, unsigned index) {
  constexpr std::array<cl_kernel_arg_address_qualifier, 4> kSpaces = {
      CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT,
      CL_KERNEL_ARG_ADDRESS_LOCAL};
  const auto text = [&](const char* kind) { return stringAt(kernel.getMetadata(kind), index); };
  const llvm::MDNode* spaces = kernel.getMetadata("kernel_arg_addr_space");
  const std::uint64_t space = spaces != nullptr ? integerAt(*spaces, index).value_or(0) : 0;
  ArgumentFacts facts{.name = text("kernel_arg_name").str(),
                      .typeName = text("kernel_arg_type").str(),
                      .addressSpace = kSpaces[space < kSpaces.size() ? space : 1],
                      .access = llvm::StringSwitch<cl_kernel_arg_access_qualifier>(text("kernel_arg_access_qual"))
                                    .Case("read_only", CL_KERNEL_ARG_ACCESS_READ_ONLY)
                                    .Case("write_only", CL_KERNEL_ARG_ACCESS_WRITE_ONLY)
                                    .Case("read_write", CL_KERNEL_ARG_ACCESS_READ_WRITE)
                                    .Default(CL_KERNEL_ARG_ACCESS_NONE)};
  for (const llvm::StringRef word : llvm::split(text("kernel_arg_type_qual"), ' ')) {
    facts.qualifiers |= llvm::StringSwitch<cl_kernel_arg_type_qualifier>(word)
                            .Case("const", CL_KERNEL_ARG_TYPE_CONST)
                            .Case("restrict", CL_KERNEL_ARG_TYPE_RESTRICT)
                            .Case("volatile", CL_KERNEL_ARG_TYPE_VOLATILE)
                            .Case("pipe", CL_KERNEL_ARG_TYPE_PIPE)
                            .Default(CL_KERNEL_ARG_TYPE_NONE);
  }
  // Clang counts a pipe as global memory.
  if ((facts.qualifiers & CL_KERNEL_ARG_TYPE_PIPE) != 0) facts.addressSpace = CL_KERNEL_ARG_ADDRESS_PRIVATE;
  return facts;
}

std::string nameOfHintedType(const llvm::MDNode& hint) {
  const llvm::Type* type = ocl2spv::ir::constantAt(&hint, 0)->getType();
  constexpr std::array kIntegers = {"char", "short", "int", "long"};
  constexpr std::array kFloats = {"", "half", "float", "double"};
  const unsigned size = std::min(std::countr_zero(type->getScalarSizeInBits() / 8), 3);
  std::string name = type->isFPOrFPVectorTy() ? kFloats[size] : kIntegers[size];
  if (!type->isFPOrFPVectorTy() && integerAt(hint, 1) == 0U) name.insert(0, "u");
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? name + std::to_string(vector->getNumElements()) : name;
}

std::string attributesOf(const llvm::Function& kernel) {
  std::vector<std::string> attributes;
  for (const std::string name : {"reqd_work_group_size", "work_group_size_hint", "intel_reqd_sub_group_size"}) {
    const llvm::MDNode* sizes = kernel.getMetadata(name);
    if (sizes == nullptr) continue;
    std::vector<std::string> numbers(sizes->getNumOperands());
    for (unsigned i = 0; i < numbers.size(); ++i) numbers[i] = std::to_string(integerAt(*sizes, i).value_or(0));
    attributes.push_back(name + "(" + llvm::join(numbers, ",") + ")");
  }
  if (const llvm::MDNode* hint = kernel.getMetadata("vec_type_hint"))
    attributes.push_back("vec_type_hint(" + nameOfHintedType(*hint) + ")");
  return llvm::join(attributes, " ");
}

}  // namespace

void SourceFacts::read() {
  const std::string bitcode = std::exchange(bitcode_, {});
  llvm::LLVMContext context;
  auto module = llvm::expectedToOptional(llvm::parseBitcodeFile({bitcode, ""}, context));
  if (!module) return;
  for (const llvm::Function& function : **module) {
    KernelFacts& facts = kernels_[function.getName().str()];
    facts.attributes = attributesOf(function);
    for (unsigned index = 0; index < function.arg_size(); ++index) facts.arguments.push_back(factsOf(function, index));
  }
}

const KernelFacts* SourceFacts::find(const std::string& kernel) {
  std::call_once(isRead_, [this] { read(); });
  const auto found = kernels_.find(kernel);
  return found != kernels_.end() ? &found->second : nullptr;
}

}  // namespace layer
