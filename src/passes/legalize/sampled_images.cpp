// The result of OpSampledImage may be used only by image instructions of its own block. Unoptimised SYCL keeps it in a
// variable, and optimisers hoist it out of loops. So the image and the sampler travel apart and meet at each use.
#include "passes/legalize/passes.h"

#include <array>
#include <optional>

namespace ocl2spv::passes::legalize {
namespace {

using Loads = llvm::SmallVector<LoadInst*>;

bool isObject(const Type* type, llvm::StringRef name) {
  return type->isTargetExtTy() && type->getTargetExtName() == name;
}

bool makesSampledImage(const Function& function) {
  return isObject(function.getReturnType(), "spirv.SampledImage") && function.isDeclaration() &&
         function.arg_size() == 2 && isObject(function.getArg(0)->getType(), "spirv.Image") &&
         isObject(function.getArg(1)->getType(), "spirv.Sampler");
}

/// The loads of the variable that `store` writes, if nothing else writes it or sees its address.
std::optional<Loads> loadsAfter(StoreInst& store) {
  Value* variable = store.getPointerOperand()->stripPointerCasts();
  if (!llvm::isa<AllocaInst>(variable)) return std::nullopt;
  Loads loads;
  for (const Use* use : followOnward(variable, kCasts).ends) {
    auto* load = llvm::dyn_cast<LoadInst>(use->getUser());
    if (use->getUser() == &store) continue;
    if (load == nullptr || load->getType() != store.getValueOperand()->getType()) return std::nullopt;
    loads.push_back(load);
  }
  return loads;
}

CallInst* copyBefore(const CallInst& call, Instruction& place) {
  auto* copy = llvm::cast<CallInst>(call.clone());
  copy->insertBefore(place.getIterator());
  return copy;
}

/// Stores the call's arguments in place of its result, and makes the call again at each load.
void splitVariable(const CallInst& call, StoreInst& store, const Loads& loads, Calls& worklist) {
  llvm::IRBuilder<> builder(&store);
  std::array<AllocaInst*, 2> parts{};
  for (unsigned index = 0; index < parts.size(); ++index) {
    parts[index] = addVariable(builder, call.getArgOperand(index)->getType());
    builder.CreateStore(call.getArgOperand(index), parts[index]);
  }
  store.eraseFromParent();
  for (LoadInst* load : loads) {
    CallInst* copy = copyBefore(call, *load);
    builder.SetInsertPoint(copy);
    for (unsigned index = 0; index < parts.size(); ++index) {
      copy->setArgOperand(index, builder.CreateLoad(parts[index]->getAllocatedType(), parts[index]));
    }
    load->replaceAllUsesWith(copy);
    load->eraseFromParent();
    worklist.push_back(copy);
  }
}

/// Returns false if a use is left that SPIR-V forbids.
bool place(CallInst& call, Calls& worklist) {
  for (Use& use : llvm::make_early_inc_range(call.uses())) {
    auto& user = *llvm::cast<Instruction>(use.getUser());
    if (calleeOf(&user) != nullptr && calleeOf(&user)->isDeclaration()) {
      if (user.getParent() != call.getParent()) use.set(copyBefore(call, user));
      continue;
    }
    auto* store = llvm::dyn_cast<StoreInst>(&user);
    const std::optional<Loads> loads = store != nullptr ? loadsAfter(*store) : std::nullopt;
    if (!loads) return false;
    splitVariable(call, *store, *loads, worklist);
  }
  if (call.use_empty()) call.eraseFromParent();
  return true;
}

}  // namespace

void placeSampledImages(Job& job) {
  Calls worklist;
  for (const Function* maker : functionsWhere(job.module, makesSampledImage)) worklist.append(directCalls(*maker));
  while (!worklist.empty()) {
    CallInst& call = *worklist.pop_back_val();
    if (place(call, worklist)) continue;
    job.reporter.report(
        {Code::UnsupportedConstruct,
         "SPIR-V cannot choose between, pass on or share its results; use the image and the sampler there"},
        call);
  }
}

}  // namespace ocl2spv::passes::legalize
