#include "passes/emulate/fallbacks/others.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/Utils/Local.h>

#include "builtins/registry/fallbacks.h"
#include "ir/fallback_notes.h"

namespace ocl2spv::passes::emulate::fallbacks {
namespace {

bool hasUnseenCallers(const Job& job, const Function& function) {
  return function.hasFnAttribute(kPointedTo) ||
         (job.isLibrary && !function.isDeclaration() && !isKernel(function) && !function.hasLocalLinkage());
}

void callForLoad(Builder& builder, LoadInst& load, const GlobalVariable& variable, spv::BuiltIn builtIn) {
  builder.prepareToReplace(load);
  Value* offset = builder.getInt32(0);
  for (Value* address = load.getPointerOperand(); address != &variable;) {
    auto* step = llvm::cast<llvm::User>(address);
    if (llvm::isa<llvm::GEPOperator>(step))
      offset = builder.add(offset, builder.resize(llvm::emitGEPOffset(&builder, builder.layout(), step), 32, true));
    address = step->getOperand(0);
  }
  Value* value = builder.callBuiltin(builtIn, variable.getValueType(), {});
  if (!isZero(offset) || load.getType() != value->getType()) {
    AllocaInst* copy = addVariable(builder, value->getType());
    builder.CreateStore(value, copy);
    const auto* fixed = llvm::dyn_cast<ConstantInt>(offset);
    value = fixed != nullptr ? builder.CreateAlignedLoad(load.getType(), builder.offset(copy, fixed->getZExtValue()),
                                                         commonAlignment(copy->getAlign(), fixed->getZExtValue()))
                             : builder.CreateAlignedLoad(load.getType(), builder.CreatePtrAdd(copy, offset),
                                                         std::min(copy->getAlign(), load.getAlign()));
  }
  load.replaceAllUsesWith(value);
  load.eraseFromParent();
}

}  // namespace

Value* accessBlock(Builder& builder, CallInst& call) {
  Value* data = call.arg_size() == 2 ? call.getArgOperand(1) : nullptr;
  Type* type = data != nullptr ? data->getType() : call.getType();
  Type* element = type->getScalarType();
  Value* index = builder.callBuiltin(spv::BuiltIn::SubgroupLocalInvocationId, builder.getInt32Ty(), {});
  Value* stride = builder.callBuiltin(spv::BuiltIn::SubgroupMaxSize, builder.getInt32Ty(), {});
  Values lanes = data != nullptr ? builder.lanes(data) : Values(laneCount(type));
  for (Value*& lane : lanes) {
    if (&lane != lanes.begin()) index = builder.CreateAdd(index, stride);
    Value* address = builder.CreateInBoundsGEP(element, call.getArgOperand(0), index);
    if (data != nullptr) builder.CreateStore(lane, address);
    if (data == nullptr) lane = builder.CreateLoad(element, address);
  }
  return data != nullptr ? data : builder.fromLanes(type, lanes);
}

Value* fenceAlone(Builder& builder, CallInst& barrier, bool isSpirvSpelling) {
  Type* nothing = builder.getVoidTy();
  Value* last = barrier.getArgOperand(barrier.arg_size() - 1);
  if (isSpirvSpelling) return builder.callBuiltin(spv::Op::OpMemoryBarrier, nothing, {barrier.getArgOperand(1), last});
  if (barrier.arg_size() == 1) return builder.callSymbol(builtins::kFenceSymbol, nothing, last);
  return builder.callSymbol(builtins::kScopedFenceSymbol, nothing,
                            {barrier.getArgOperand(0), builder.getInt32(builtins::kAcquireReleaseOrder), last});
}

void callForVariables(Job& job) {
  for (GlobalVariable& variable : job.module.globals()) {
    llvm::StringRef symbol = variable.getName();
    if (!variable.isDeclaration() || !builtins::isVariableSymbol(symbol)) continue;
    symbol.consume_back("KHR");
    const std::optional<spv::BuiltIn> builtIn = builtins::variableOf(symbol);
    if (!builtIn || !variable.getValueType()->isIntOrIntVectorTy()) continue;
    if (builtins::isNative(job.rules, *builtIn) && !job.rules.isShader()) continue;
    llvm::SmallVector<llvm::User*> pending(variable.users());
    while (!pending.empty()) {
      llvm::User* user = pending.pop_back_val();
      if (auto* load = llvm::dyn_cast<LoadInst>(user)) {
        callForLoad(job.builder, *load, variable, *builtIn);
      } else if (llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(user)) {
        llvm::append_range(pending, user->users());
      }
    }
  }
}

void awaitAsyncCopies(Job& job) {
  Builder& builder = job.builder;
  for (CallInst* copy : callsThatWrite(job.module, spv::Op::OpGroupAsyncCopy)) {
    const unsigned countPlace = meetingOf(*copy->getCalledFunction()).firstOperand + 2;
    if (!copy->getType()->isTargetExtTy() || countPlace + 1 >= copy->arg_size()) continue;
    builder.prepareToReplace(*copy);
    auto* awaited = llvm::cast<CallInst>(builder.Insert(copy->clone()));
    Use& event = awaited->getArgOperandUse(copy->arg_size() - 1);
    event.set(Constant::getNullValue(event->getType()));
    AllocaInst* list = addVariable(builder, copy->getType());
    builder.CreateStore(awaited, list);
    builder.callBuiltin(spv::Op::OpGroupWaitEvents, builder.getVoidTy(),
                        {builder.getInt32(static_cast<unsigned>(spv::Scope::Workgroup)), builder.getInt32(1), list});
    // The program still gets its event, of a copy of nothing.
    copy->setArgOperand(countPlace, Constant::getNullValue(copy->getArgOperand(countPlace)->getType()));
  }
}

Functions reachedFromOutside(Job& job) {
  return withCallees(functionsWhere(job.module, [&](const Function& one) { return hasUnseenCallers(job, one); }));
}

void keepFromOtherModules(Job& job, llvm::ArrayRef<CallInst*> calls, const std::string& need) {
  const bool hasKernels = llvm::any_of(job.module, isEntryPoint);
  Functions users;
  for (CallInst* call : calls) users.insert(call->getFunction());
  for (Function* user : withCallers(users)) {
    if (!hasUnseenCallers(job, *user)) continue;
    if (!user->hasFnAttribute(kPointedTo) && (hasKernels || user->hasLinkOnceLinkage())) {
      user->setLinkage(llvm::GlobalValue::InternalLinkage);
      continue;
    }
    const llvm::SmallVector<llvm::StringRef> names = fallbacksIn(*user);
    job.reporter.report(
        {Code::TargetLacksFeature, "may be called by another module, but the fallback for " +
                                       (names.empty() ? "a builtin that it reaches" : llvm::join(names, ", ")) + " " +
                                       need + "; translate both modules together"},
        *user);
  }
}

}  // namespace ocl2spv::passes::emulate::fallbacks
