// A function's number comes from its name alone, since objects that hold it pass from one module to another.
#include <llvm/Support/xxhash.h>

#include <iterator>
#include <string>
#include <vector>

#include "ir/folded_tables.h"
#include "passes/emulate/function_pointers/dispatch.h"
#include "passes/emulate/function_pointers/forwarding.h"

namespace ocl2spv::passes::emulate::pointers {
namespace {

using Numbers = llvm::DenseMap<const Function*, ConstantInt*>;

/// A GPU may keep a pointer's address space above bit 47, and a pointer to a member function is odd if it is virtual.
constexpr std::uint64_t kNumberBits = 0xffff'ffff'fffe;

Numbers numberAll(llvm::ArrayRef<Function*> functions, llvm::IntegerType* word) {
  Numbers numbers;
  llvm::DenseSet<std::uint64_t> taken{0};
  for (const Function* function : functions) {
    std::string text = function->hasName() ? function->getName().str() : std::to_string(numbers.size());
    const auto hash = [&] { return llvm::xxh3_64bits(text) & kNumberBits & word->getBitMask(); };
    while (!taken.insert(hash()).second) text += '\0';
    numbers[function] = ConstantInt::get(word, hash());
  }
  return numbers;
}

/// Also in the casts of the address, so that the number is the same in every address space.
void replaceAddress(Constant& address, ConstantInt* number, std::vector<Constant*>& pointers) {
  if (address.getType() == number->getType()) return address.replaceAllUsesWith(number);
  const auto isCast = [&](const llvm::User* user) {
    const bool givesWord = llvm::isa<llvm::PtrToIntOperator>(user) && user->getType() == number->getType();
    return llvm::isa<ConstantExpr>(user) && (givesWord || llvm::isa<llvm::AddrSpaceCastOperator>(user));
  };
  llvm::SmallVector<llvm::User*> casts;
  llvm::copy_if(address.users(), std::back_inserter(casts), isCast);
  for (llvm::User* cast : casts) replaceAddress(*llvm::cast<Constant>(cast), number, pointers);
  address.removeDeadConstantUsers();
  address.replaceUsesWithIf(pointers.emplace_back(ConstantExpr::getIntToPtr(number, address.getType())),
                            [](const Use& use) { return !isCallee(use); });
}

Function& addSwitch(const Site& site, const Numbers& numbers, llvm::IntegerType* word, bool mayTrap) {
  Function& dispatcher = addDispatcher(*site.call, word);
  const auto newBlock = [&] { return BasicBlock::Create(word->getContext(), "", &dispatcher); };
  llvm::IRBuilder<> builder(&dispatcher.front());
  Value* number = dispatcher.getArg(0);
  if (word->getBitWidth() == 64) number = builder.CreateAnd(number, kNumberBits | 1);
  llvm::SwitchInst* choice = builder.CreateSwitch(number, newBlock());

  llvm::ArrayRef<Function*> callees = site.callees->functions;
  builder.SetInsertPoint(choice->getDefaultDest());
  if (site.callees->areAll && !callees.empty()) {
    forward(builder, callees.consume_back());
  } else if (mayTrap) {
    builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
    builder.CreateUnreachable();
  } else {
    Type* result = dispatcher.getReturnType();
    builder.CreateRet(result->isVoidTy() ? nullptr : nothingOf(result));
  }
  for (Function* callee : callees) {
    builder.SetInsertPoint(newBlock());
    choice->addCase(numbers.at(callee), builder.GetInsertBlock());
    forward(builder, callee);
  }
  return dispatcher;
}

}  // namespace

void useNumbers(Job& job, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites) {
  llvm::Module& module = job.module;
  llvm::IntegerType* word = module.getDataLayout().getIntPtrType(module.getContext());
  const Numbers numbers = numberAll(pointedTo, word);
  llvm::DenseMap<std::pair<const Callees*, llvm::FunctionType*>, Function*> dispatchers;
  // A call with an unknown number is undefined, and not worth what a trap costs a kernel that has barriers.
  const bool mayTrap = !sites.empty() && llvm::none_of(module, isMeeting);
  for (const Site& site : sites) {
    Function*& dispatcher = dispatchers[{site.callees, site.call->getFunctionType()}];
    if (dispatcher == nullptr) dispatcher = &addSwitch(site, numbers, word, mayTrap);
    Value* pointer = site.call->getCalledOperand()->stripPointerCasts();
    replaceWithDispatch(*site.call, *dispatcher, llvm::IRBuilder<>(site.call).CreatePtrToInt(pointer, word));
  }
  std::vector<Constant*> pointers;
  for (const FoldedTables tables(module); Function* function : pointedTo) {
    replaceAddress(*function, numbers.at(function), pointers);
    function->removeFnAttr(kPointedTo);
    function->removeFnAttr(kReferencedIndirectly);
  }
  unpackNumberTables(job, pointers);
}

}  // namespace ocl2spv::passes::emulate::pointers
