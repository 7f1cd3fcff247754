// OpenCL's printf takes only literals as its format and for %s, since a GPU leaves the printing to the host. But an
// optimiser merges calls that differ only in their strings. So the pointer is compared with each string that it can
// be, and the call is repeated for each. A string in global memory, as HIP and SYCL have it, gets a constant copy.
//
// A pointer whose strings are not known stays as it is, which a CPU runtime can print, and gets a warning.
#include "passes/legalize/passes.h"

#include <llvm/ADT/StringMap.h>

#include "ir/address_tables.h"
#include "ir/printf_formats.h"
#include "passes/legalize/string_origins.h"

namespace ocl2spv::passes::legalize {
namespace {

using llvm::StringRef;
using Origins = std::vector<StringOrigin>;

/// A call whose strings have more combinations than this is cut into several.
constexpr std::size_t kMostCombinations = 64;

// Every call may print every string, so the work is held to a multiple of their number.
constexpr std::int64_t kBaseSearchSteps = 1 << 21;
constexpr std::int64_t kStepsPerCall = 256;
constexpr std::size_t kStepsPerOperand = 8;
// And so is the number of copies, which drivers take long to compile.
constexpr std::int64_t kBaseCopies = 2048;
constexpr std::int64_t kCopiesPerCall = 16;

bool isWholeString(const Value* pointer) {
  const auto* variable = llvm::dyn_cast<GlobalVariable>(pointer);
  return variable != nullptr && variable->getAddressSpace() == kConstantSpace &&
         variable->getValueType()->isArrayTy() && variable->getValueType()->getArrayElementType()->isIntegerTy(8);
}

llvm::SmallVector<PrintfConversion> stringConversions(StringRef format) {
  llvm::SmallVector<PrintfConversion> conversions = conversionsIn(format);
  llvm::erase_if(conversions, [](const PrintfConversion& conversion) { return conversion.text.back() != 's'; });
  return conversions;
}

class Separator {
 public:
  Separator(llvm::Module& module, std::int64_t calls)
      : module_(module),
        search_(module.getDataLayout(), kBaseSearchSteps + kStepsPerCall * calls),
        copiesLeft_(kBaseCopies + kCopiesPerCall * calls) {}

  /// Returns false if a pointer into constant memory has to stay as it is.
  bool separate(CallInst& call);
  void removeTables() const;

 private:
  using Arms = llvm::SmallVector<std::pair<CallInst*, StringRef>>;

  const Origins& originsOf(Value* pointer);
  Constant* literal(StringRef text);
  Arms repeat(CallInst& call, unsigned argument, const Origins& origins);
  void separateArguments(CallInst& call, StringRef format);
  void cut(CallInst& call, StringRef format, llvm::ArrayRef<PrintfConversion> chosen);

  llvm::Module& module_;
  StringSearch search_;
  std::int64_t copiesLeft_;
  llvm::StringMap<Constant*> literals_;
  bool isComplete_ = true;
  const Origins none_;
};

/// None for an argument that is to stay as it is.
const Origins& Separator::originsOf(Value* pointer) {
  if (!mayPointToString(pointer) || isWholeString(pointer)) return none_;
  const Origins& origins = search_.originsOf(*pointer);
  if (origins.empty() && pointer->getType()->getPointerAddressSpace() == kConstantSpace) isComplete_ = false;
  return origins;
}

Constant* Separator::literal(StringRef text) {
  Constant*& known = literals_[text];
  if (known != nullptr) return known;
  Constant* bytes = llvm::ConstantDataArray::getString(module_.getContext(), text);
  GlobalVariable* variable = addVariable(module_, kConstantSpace, bytes, "ocl2spv.string");
  variable->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  return known = variable;
}

/// Returns no arms, and leaves the call, if there are no origins or the steps have run out.
Separator::Arms Separator::repeat(CallInst& call, unsigned argument, const Origins& origins) {
  if (origins.empty()) return {};
  if (std::ssize(origins) > copiesLeft_ + 1 || !search_.charge(origins.size() * call.arg_size() * kStepsPerOperand)) {
    isComplete_ = false;
    return {};
  }
  copiesLeft_ -= std::ssize(origins) - 1;
  llvm::IRBuilder<> builder(&call);
  llvm::MapVector<StringRef, unsigned> texts;
  Value* selector = builder.getInt32(0);
  for (const StringOrigin& origin : origins) {
    const unsigned arm = texts.insert({origin.text, texts.size()}).first->second;
    if (arm == 0) continue;
    Value* address = builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), origin.variable, origin.offset);
    address = builder.CreateAddrSpaceCast(address, call.getArgOperand(argument)->getType());
    selector = builder.CreateSelect(builder.CreateICmpEQ(call.getArgOperand(argument), address), builder.getInt32(arm),
                                    selector);
  }
  Arms arms;
  const auto copies = repeatInArms(call, selector, llvm::to_vector(texts.values()));
  for (const auto [copy, text] : llvm::zip(copies, texts.keys())) {
    copy->setOperand(argument, literal(text));
    redeclareCallee(*llvm::cast<CallInst>(copy));
    arms.emplace_back(llvm::cast<CallInst>(copy), text);
  }
  return arms;
}

/// OpenCL lets the output of work-items mix, so one call may become several. Each has one of the `chosen` strings.
void Separator::cut(CallInst& call, StringRef format, llvm::ArrayRef<PrintfConversion> chosen) {
  llvm::IRBuilder<> builder(&call);
  llvm::SmallVector<std::pair<CallInst*, unsigned>> pieces;
  Value* result = nullptr;
  PrintfConversion done{.argument = 0, .end = 0};
  for (const PrintfConversion& conversion : chosen) {
    const bool isLast = &conversion == &chosen.back();
    llvm::SmallVector<Value*> arguments{literal(format.slice(done.end, isLast ? format.size() : conversion.end))};
    arguments.append(call.arg_begin() + done.argument + 1,
                     isLast ? call.arg_end() : call.arg_begin() + conversion.argument + 1);
    CallInst* piece = builder.CreateCall(call.getCalledFunction(), arguments);
    redeclareCallee(*piece);
    piece->setCallingConv(call.getCallingConv());
    pieces.emplace_back(piece, conversion.argument - done.argument);
    result = result != nullptr ? builder.CreateOr(result, piece) : piece;  // Each is 0 or -1.
    done = conversion;
  }
  call.replaceAllUsesWith(result);
  call.eraseFromParent();
  for (const auto& [piece, argument] : llvm::reverse(pieces))
    repeat(*piece, argument, originsOf(piece->getArgOperand(argument)));
}

void Separator::separateArguments(CallInst& call, StringRef format) {
  llvm::SmallVector<PrintfConversion> chosen;
  std::size_t combinations = 1;
  for (const PrintfConversion& conversion : stringConversions(format)) {
    if (conversion.argument >= call.arg_size()) break;
    const std::size_t count = originsOf(call.getArgOperand(conversion.argument)).size();
    if (count == 0) continue;
    chosen.push_back(conversion);
    combinations = std::min(combinations * count, kMostCombinations + 1);
  }
  if (chosen.size() > 1 && combinations > kMostCombinations) {
    const llvm::FunctionType* signature = call.getFunctionType();
    if (signature->isVarArg() && signature->getNumParams() == 1) return cut(call, format, chosen);
    isComplete_ = false;
    return;
  }
  llvm::SmallVector<CallInst*> calls{&call};
  for (const PrintfConversion& conversion : chosen) {
    for (CallInst* each : std::exchange(calls, {})) {
      const Arms arms = repeat(*each, conversion.argument, originsOf(each->getArgOperand(conversion.argument)));
      llvm::append_range(calls, llvm::make_first_range(arms));
    }
  }
}

bool Separator::separate(CallInst& call) {
  isComplete_ = true;
  Value* given = call.getArgOperand(0);
  if (isWholeString(given)) {
    const Origins& formats = search_.originsOf(*given);
    if (!formats.empty()) separateArguments(call, formats.front().text);
    return isComplete_;
  }
  Origins formats = originsOf(given);
  // The search may find formats that never get here. One that lacks a string for a %s cannot.
  llvm::erase_if(formats, [&](const StringOrigin& format) {
    return llvm::any_of(stringConversions(format.text), [&](const PrintfConversion& conversion) {
      return conversion.argument >= call.arg_size() ||
             !call.getArgOperand(conversion.argument)->getType()->isPointerTy();
    });
  });
  for (const auto& [copy, format] : repeat(call, 0, formats)) separateArguments(*copy, format);
  return isComplete_;
}

/// A table that has to stay is legal all the same.
void Separator::removeTables() const {
  llvm::SmallVector<GlobalVariable*> tables(search_.tables());
  llvm::erase_if(tables, [](const GlobalVariable* table) { return !table->getInitializer()->needsRelocation(); });
  constexpr unsigned kMostAttempts = 8;
  for (unsigned attempt = 0; attempt < kMostAttempts && !tables.empty(); ++attempt) {
    GlobalVariable* obstacle = buildTablesAtRunTime(tables);
    if (obstacle == nullptr) return;
    llvm::erase(tables, obstacle);
  }
}

bool needsLook(const CallInst& call) {
  return llvm::any_of(call.args(), [](const Value* value) { return mayPointToString(value) && !isWholeString(value); });
}

}  // namespace

void separatePrintedStrings(Job& job) {
  Functions callers;
  for (const Function* printf : functionsWhere(job.module, isPrintf)) {
    for (CallInst* call : directCalls(*printf)) {
      if (needsLook(*call)) callers.insert(call->getFunction());
    }
  }
  Calls calls;
  for (Function* caller : callers) calls.append(callsIn(*caller, isPrintf));
  llvm::erase_if(calls, [](const CallInst* call) { return !needsLook(*call); });
  if (calls.empty()) return;

  Separator separator(job.module, std::ssize(calls));
  const Function* warnedOf = nullptr;
  for (CallInst* call : llvm::reverse(calls)) {
    const Function* function = call->getFunction();
    const llvm::DebugLoc location = call->getDebugLoc();  // The call may be gone afterwards.
    if (separator.separate(*call) || std::exchange(warnedOf, function) == function) continue;
    job.reporter.report({Code::UnsupportedConstruct,
                         "a string of printf is not one of a few literals that can be told in advance, so drivers "
                         "that print on the host abort or print another"},
                        *function, location, Severity::Warning);
  }
  if (job.rules.has("initialiser-addresses")) separator.removeTables();
}

}  // namespace ocl2spv::passes::legalize
