// The result of OpSampledImage may be used only by image instructions of its own block. Unoptimised SYCL keeps it in a
// variable, and optimisers hoist it out of loops. So the image and the sampler travel apart and meet at each use.
#include "legalize/sampled_images.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <array>
#include <optional>
#include <string>

#include "mangle/source_name.h"

namespace ocl2spv::legalize {
namespace {

using Loads = llvm::SmallVector<llvm::LoadInst*>;
using PendingCalls = llvm::SmallVector<llvm::CallInst*>;

bool isObject(const llvm::Type* type, llvm::StringRef name) {
  return type->isTargetExtTy() && type->getTargetExtName() == name;
}

bool makesSampledImage(const llvm::Function& function) {
  return isObject(function.getReturnType(), "spirv.SampledImage") && function.isDeclaration() &&
         function.arg_size() == 2 && isObject(function.getArg(0)->getType(), "spirv.Image") &&
         isObject(function.getArg(1)->getType(), "spirv.Sampler");
}

/// The loads of the variable that `store` writes, if nothing else writes it or sees its address.
std::optional<Loads> loadsAfter(llvm::StoreInst& store) {
  llvm::SmallVector<llvm::Value*> addresses{store.getPointerOperand()->stripPointerCasts()};
  if (!llvm::isa<llvm::AllocaInst>(addresses.front())) return std::nullopt;
  Loads loads;
  while (!addresses.empty()) {
    for (llvm::User* user : addresses.pop_back_val()->users()) {
      if (llvm::isa<llvm::AddrSpaceCastInst, llvm::BitCastInst>(user)) {
        addresses.push_back(user);
      } else if (llvm::isa<llvm::LoadInst>(user) && user->getType() == store.getValueOperand()->getType()) {
        loads.push_back(llvm::cast<llvm::LoadInst>(user));
      } else if (user != &store && !llvm::isa<llvm::LifetimeIntrinsic>(user)) {
        return std::nullopt;
      }
    }
  }
  return loads;
}

llvm::CallInst* copyBefore(const llvm::CallInst& call, llvm::Instruction& place) {
  auto* copy = llvm::cast<llvm::CallInst>(call.clone());
  copy->insertBefore(place.getIterator());
  return copy;
}

/// Stores the call's arguments in place of its result, and makes the call again at each load.
void splitVariable(const llvm::CallInst& call, llvm::StoreInst& store, const Loads& loads, PendingCalls& worklist) {
  llvm::IRBuilder<> builder(&store);
  std::array<llvm::AllocaInst*, 2> parts{};
  for (unsigned index = 0; index < parts.size(); ++index) {
    builder.SetInsertPoint(store.getFunction()->getEntryBlock().begin());
    parts[index] = builder.CreateAlloca(call.getArgOperand(index)->getType());
    builder.SetInsertPoint(&store);
    builder.CreateStore(call.getArgOperand(index), parts[index]);
  }
  store.eraseFromParent();
  for (llvm::LoadInst* load : loads) {
    llvm::CallInst* copy = copyBefore(call, *load);
    builder.SetInsertPoint(copy);
    for (unsigned index = 0; index < parts.size(); ++index) {
      copy->setArgOperand(index, builder.CreateLoad(parts[index]->getAllocatedType(), parts[index]));
    }
    load->replaceAllUsesWith(copy);
    load->eraseFromParent();
    worklist.push_back(copy);
  }
}

bool callsDeclaration(const llvm::User& user) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&user);
  return call != nullptr && call->getCalledFunction() != nullptr && call->getCalledFunction()->isDeclaration();
}

/// Returns false if a use is left that SPIR-V forbids.
bool place(llvm::CallInst& call, PendingCalls& worklist) {
  for (llvm::Use& use : llvm::make_early_inc_range(call.uses())) {
    auto& user = *llvm::cast<llvm::Instruction>(use.getUser());
    if (callsDeclaration(user)) {
      if (user.getParent() != call.getParent()) use.set(copyBefore(call, user));
      continue;
    }
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&user);
    const std::optional<Loads> loads = store != nullptr ? loadsAfter(*store) : std::nullopt;
    if (!loads) return false;
    splitVariable(call, *store, *loads, worklist);
  }
  if (call.use_empty()) call.eraseFromParent();
  return true;
}

}  // namespace

void placeSampledImages(llvm::Module& module, std::vector<Diagnostic>& diagnostics) {
  PendingCalls worklist;
  for (llvm::Function& function : module) {
    if (!makesSampledImage(function)) continue;
    for (const llvm::Use& use : function.uses()) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
      if (call != nullptr && call->isCallee(&use) && call->getCalledFunction() != nullptr) worklist.push_back(call);
    }
  }
  while (!worklist.empty()) {
    llvm::CallInst& call = *worklist.pop_back_val();
    if (place(call, worklist)) continue;
    const std::string name = call.getFunction()->getName().str();
    diagnostics.push_back({.code = Code::UnsupportedConstruct,
                           .message = "in function " + mangle::sourceName(name) +
                                      ": SPIR-V cannot choose between, pass on or share the results of "
                                      "__spirv_SampledImage; use the image and the sampler there",
                           .function = name});
  }
}

}  // namespace ocl2spv::legalize
