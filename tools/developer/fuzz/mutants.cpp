#include "mutants.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/FuzzMutate/IRMutator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <memory>
#include <random>
#include <vector>

namespace ocl2spv::fuzz {
namespace {

using llvm::Type;

/// Those of OpenCL, and those that need a rewrite.
std::vector<llvm::TypeGetter> typesToUse() {
  std::vector<llvm::TypeGetter> types = {Type::getHalfTy, Type::getBFloatTy, Type::getFloatTy, Type::getDoubleTy};
  for (const unsigned bits : {1, 8, 16, 32, 32, 64, 7, 33, 128, 600})
    types.emplace_back([=](llvm::LLVMContext& context) { return Type::getIntNTy(context, bits); });
  for (const unsigned lanes : {1, 3, 4, 5}) {
    for (const unsigned bits : {1, 12, 32}) {
      types.emplace_back([=](llvm::LLVMContext& context) {
        return llvm::FixedVectorType::get(Type::getIntNTy(context, bits), lanes);
      });
    }
  }
  types.emplace_back(
      [](llvm::LLVMContext& context) { return llvm::FixedVectorType::get(Type::getFloatTy(context), 4); });
  types.emplace_back([](llvm::LLVMContext& context) {
    return llvm::StructType::get(Type::getInt1Ty(context), llvm::ArrayType::get(Type::getIntNTy(context, 24), 2));
  });
  return types;
}

template <typename... Strategies>
std::vector<std::unique_ptr<llvm::IRMutationStrategy>> oneOfEach() {
  std::vector<std::unique_ptr<llvm::IRMutationStrategy>> strategies;
  (strategies.push_back(std::make_unique<Strategies>()), ...);
  return strategies;
}

/// The mutator declares functions and makes global variables, for which most mutants would be refused at once.
void settleAdditions(llvm::Module& module, std::size_t oldFunctions, std::size_t oldVariables, bool usesLocalMemory) {
  for (llvm::Function& function : llvm::drop_begin(module, oldFunctions)) {
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", &function));
    Type* result = function.getReturnType();
    builder.CreateRet(result->isVoidTy() ? nullptr : llvm::Constant::getNullValue(result));
  }
  const auto isAddress = [](const llvm::Use& use) {
    return llvm::getLoadStorePointerOperand(use.getUser()) == use && use.getUser()->op_end() == &use + 1;
  };
  for (llvm::GlobalVariable& variable : llvm::drop_begin(module.globals(), oldVariables)) {
    if (!usesLocalMemory || !llvm::all_of(variable.uses(), isAddress)) continue;
    variable.setInitializer(llvm::UndefValue::get(variable.getValueType()));
    variable.mutateType(llvm::PointerType::get(module.getContext(), 3));
    variable.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

}  // namespace

std::string mutate(const std::string& bitcode, std::uint64_t seed) {
  constexpr unsigned kMostChanges = 24;
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const std::unique_ptr<llvm::Module> module = llvm::parseIR(llvm::MemoryBufferRef(bitcode, ""), error, context);
  if (module == nullptr) return {};
  llvm::IRMutator mutator(
      typesToUse(), oneOfEach<llvm::InjectorIRStrategy, llvm::InstDeleterIRStrategy, llvm::InstModificationIRStrategy,
                              llvm::InsertCFGStrategy, llvm::InsertPHIStrategy, llvm::SinkInstructionStrategy,
                              llvm::ShuffleBlockStrategy, llvm::InsertFunctionStrategy>());
  std::mt19937 random(seed);
  const bool usesLocalMemory = random() % 4 != 0;
  std::string mutant;
  for (unsigned left = 1 + random() % kMostChanges; left != 0; --left) {
    const std::size_t functions = module->size();
    const std::size_t variables = module->global_size();
    // This near the largest size, it also deletes.
    mutator.mutateModule(*module, static_cast<int>(random()), llvm::IRMutator::getModuleSize(*module) + 900);
    settleAdditions(*module, functions, variables, usesLocalMemory);
    bool hasBadDebugInfo = false;
    if (llvm::verifyModule(*module, nullptr, &hasBadDebugInfo)) break;
    mutant.clear();
    llvm::raw_string_ostream stream(mutant);
    llvm::WriteBitcodeToFile(*module, stream);
  }
  return mutant;
}

}  // namespace ocl2spv::fuzz
