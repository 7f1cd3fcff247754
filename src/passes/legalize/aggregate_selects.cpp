// Before SPIR-V 1.4, OpSelect takes no struct or array. A small, flat one is chosen member by member, and any other by
// a branch, whose cost does not depend on the size of the type.
#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

constexpr unsigned kMostMembersInLine = 16;

void defineChoice(Builder& body, Function& helper) {
  BasicBlock* first = body.newBlock();
  BasicBlock* second = body.newBlock();
  body.CreateCondBr(helper.getArg(0), first, second);
  body.SetInsertPoint(first);
  body.CreateRet(helper.getArg(1));
  body.SetInsertPoint(second);
  body.CreateRet(helper.getArg(2));
}

Value* choose(Builder& builder, Value* condition, Value* first, Value* second) {
  Type* type = first->getType();
  const bool isFlat = llvm::none_of(type->subtypes(), [](Type* member) { return member->isAggregateType(); });
  if (!isFlat || memberCount(type) > kMostMembersInLine) {
    // A branch on poison is undefined behaviour, and a select is not.
    return builder.callHelper("select", type, {builder.CreateFreeze(condition), first, second}, defineChoice);
  }
  Values members;
  for (unsigned i = 0; i < memberCount(type); ++i) {
    Value* ifTrue = builder.CreateExtractValue(first, i);
    members.push_back(builder.CreateSelect(condition, ifTrue, builder.CreateExtractValue(second, i)));
  }
  return builder.aggregate(type, members);
}

}  // namespace

void splitAggregateSelects(FunctionJob& job) {
  job.replaceEach(kAggregateSelects, [&](Instruction& select) {
    return choose(job.builder, select.getOperand(0), select.getOperand(1), select.getOperand(2));
  });
}

}  // namespace ocl2spv::passes::legalize
