#include "passes/normalize/passes.h"

namespace ocl2spv::passes::normalize {

// Clang spells CLK_NULL_EVENT with all bits set, where SPIR-V's null event has none.
void guardEventChecks(Job& job) {
  Builder& builder = job.builder;
  Type* number = builder.getIntPtrTy(builder.layout());
  for (CallInst* call : callsThatWrite(job.module, spv::Op::OpIsValidEvent)) {
    if (call->arg_size() != 1 || !call->getArgOperand(0)->getType()->isTargetExtTy()) continue;
    builder.prepareToReplace(*call);
    Value* bits = reinterpreted(builder, call->getArgOperand(0), number);
    Value* isNull = builder.CreateICmpEQ(bits, Constant::getAllOnesValue(number));
    bits = builder.CreateSelect(isNull, constantLike(bits, 0), bits);
    call->setArgOperand(0, reinterpreted(builder, bits, call->getArgOperand(0)->getType()));
  }
}

// Older versions of clang pass the list through a generic pointer, even in OpenCL C 1.2.
void passEventsPrivately(Job& job) {
  for (CallInst* call : callsThatWrite(job.module, spv::Op::OpGroupWaitEvents)) {
    auto* cast = call->arg_size() == 2 ? llvm::dyn_cast<llvm::AddrSpaceCastInst>(call->getArgOperand(1)) : nullptr;
    if (cast == nullptr || cast->getSrcTy() != job.builder.getPtrTy(kPrivateSpace)) continue;
    call->setArgOperand(1, cast->getPointerOperand());
    redeclareCallee(*call);
    if (cast->use_empty()) cast->eraseFromParent();
  }
}

}  // namespace ocl2spv::passes::normalize
