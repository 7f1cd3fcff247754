// The buffer starts with the number of words that follow. A record is the id of a format and then its arguments.
#include "passes/vulkan/passes.h"

#include <map>

#include "ir/printf_formats.h"

namespace ocl2spv::passes::vulkan {
namespace {

constexpr std::uint64_t kUsualBufferBytes = 1 << 20;

std::string textAt(const llvm::DataLayout& layout, const Value* pointer) {
  llvm::APInt offset(layout.getPointerSizeInBits(), 0);
  const auto* variable =
      llvm::dyn_cast<GlobalVariable>(pointer->stripAndAccumulateConstantOffsets(layout, offset, true));
  if (variable != nullptr && variable->isConstant() && variable->hasInitializer()) {
    if (variable->getInitializer()->isNullValue()) return "";
    const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(variable->getInitializer());
    if (data != nullptr && data->isString())
      return data->getAsString().substr(offset.getZExtValue()).split('\0').first.str();
  }
  throw Refusal(Code::UnsupportedConstruct,
                "for Vulkan, the format of printf and each string for %s must be a literal");
}

/// The last letter of each conversion. The host takes one argument for each.
std::string lettersOf(llvm::StringRef format, const CallInst& call) {
  std::string letters;
  for (const PrintfConversion& conversion : conversionsIn(format)) {
    const bool isKnown = llvm::StringRef("diouxXfFeEgGaAcsp").contains(conversion.text.back());
    if (conversion.argument >= call.arg_size()) {
      if (!isKnown) break;  // A stray %, as in "100%\n", loses no value.
      throw Refusal(Code::BuiltinSignature, "printf has fewer arguments than its format asks for");
    }
    if (!isKnown || conversion.text.contains('*'))
      throw Refusal(Code::UnsupportedConstruct, "for Vulkan, printf cannot print " + conversion.text.str());
    letters += conversion.text.back();
  }
  return letters;
}

/// Takes room by an exchange, and only if all of the record fits. So the count covers nothing that is not written.
void defineAppend(Builder& body, Function& helper, std::uint32_t capacity) {
  Value* count = body.CreateIntToPtr(sharedValue(body, PushConstantKind::PrintfAddress), body.getPtrTy(kGlobalSpace));
  BasicBlock* entry = body.GetInsertBlock();
  BasicBlock* check = body.newBlock();
  BasicBlock* take = body.newBlock();
  BasicBlock* write = body.newBlock();
  BasicBlock* full = body.newBlock();
  body.CreateBr(check);

  body.SetInsertPoint(check);
  PHINode* used = body.CreatePHI(body.getInt32Ty(), 2);
  Value* end = body.CreateAdd(used, body.getInt32(helper.arg_size()));
  body.CreateCondBr(body.CreateICmpULT(end, body.getInt32(capacity)), take, full);

  body.SetInsertPoint(take);
  constexpr auto kRelaxed = llvm::AtomicOrdering::Monotonic;
  Value* outcome = body.CreateAtomicCmpXchg(count, used, end, llvm::Align(4), kRelaxed, kRelaxed);
  used->addIncoming(body.getInt32(0), entry);
  used->addIncoming(body.CreateExtractValue(outcome, 0), take);
  body.CreateCondBr(body.CreateExtractValue(outcome, 1), write, check);

  body.SetInsertPoint(write);
  Value* record = body.CreateGEP(body.getInt32Ty(), count, used);
  for (Argument& word : helper.args())
    body.CreateStore(&word, body.offset(record, 4 * (word.getArgNo() + std::uint64_t{1})));
  body.CreateRet(body.getInt32(0));
  body.SetInsertPoint(full);
  body.CreateRet(body.getInt32(~0U));
}

class Printer {
 public:
  explicit Printer(Job& job) : interface_(job.vulkan), builder_(job.builder) {}

  Value* print(CallInst& call) {
    PrintfString format{textAt(builder_.layout(), call.getArgOperand(0))};
    Values words(1);
    // clvk prints nothing after a format without a conversion.
    if (!llvm::StringRef(format.text).contains('%')) {
      words.push_back(idOf(std::exchange(format, {"%s", {4}})));
    }
    const std::string conversions = words.size() == 1 ? lettersOf(format.text, call) : "";
    const mangle::Signature signature = mangle::parse(call.getCalledFunction()->getName());
    for (const auto [index, letter] : llvm::enumerate(conversions)) {
      Value* argument = call.getArgOperand(index + 1);
      const bool isSigned =
          index + 1 < signature.parameters.size() && signature.parameters[index + 1].kind == mangle::Kind::Signed;
      const std::size_t before = words.size();
      appendWords(letter == 's' ? idOf({textAt(builder_.layout(), argument)}) : promoted(argument, isSigned), words);
      format.argumentSizes.push_back(4 * (words.size() - before));
    }
    words.front() = idOf(format);
    return builder_.callHelper(
        kPrinterName.substr(kOwnMarkPrefix.size()).str(), call.getType(), words,
        [&](Builder& body, Function& helper) { defineAppend(body, helper, interface_.printfBufferBytes / 4); });
  }

 private:
  Value* idOf(const PrintfString& string) {
    const auto [entry, isNew] = ids_.try_emplace({string.text, string.argumentSizes}, ids_.size());
    if (isNew) interface_.printfStrings.push_back(string);
    return builder_.getInt32(entry->second);
  }

  Value* promoted(Value* value, bool isSigned) {
    Type* type = value->getType();
    if (type->isPointerTy()) return builder_.CreatePtrToInt(value, builder_.getInt64Ty());
    if (!type->isIntOrIntVectorTy() && !type->isFPOrFPVectorTy())
      throw Refusal(Code::BuiltinSignature, "an argument of printf is no number, vector or pointer");
    if (type->isVectorTy()) return value;
    // The host takes a float too, which spares the device the doubles.
    if (auto* widening = llvm::dyn_cast<llvm::FPExtInst>(value)) value = widening->getOperand(0);
    if (bitsOf(value) >= 32) return value;
    return type->isIntegerTy() ? builder_.resize(value, 32, isSigned)
                               : builder_.CreateFPExt(value, builder_.getFloatTy());
  }

  void appendWords(Value* value, Values& words) {
    const unsigned bits = bitsOf(value);
    if (!isNumberWidth(bits) || isOddVector(value->getType()))
      throw Refusal(Code::BuiltinSignature, "printf cannot print the type " + spelling(value->getType()));
    Values lanes = builder_.lanes(builder_.asInteger(value));
    if (lanes.size() == 3) lanes.push_back(builder_.getIntN(bits, 0));
    for (const auto [index, lane] : llvm::enumerate(lanes)) {
      const unsigned shift = index * bits % 32;
      if (shift == 0) words.push_back(builder_.getInt32(0));
      words.back() = builder_.bitOr(words.back(), builder_.shiftLeft(builder_.resize(lane, 32), shift));
      if (bits == 64) words.push_back(builder_.resize(builder_.shiftRight(lane, 32), 32));
    }
  }

  VulkanInterface& interface_;
  Builder& builder_;
  std::map<std::pair<std::string, std::vector<std::uint32_t>>, std::uint32_t> ids_;
};

}  // namespace

void printToBuffer(Job& job) {
  const std::uint64_t given = job.rules.device() ? job.rules.device()->printfBufferBytes : 0;
  Printer printer(job);
  for (const Function* function : functionsWhere(job.module, isPrintf)) {
    for (CallInst* call : directCalls(*function)) {
      job.vulkan.printfBufferBytes = given != 0 ? std::min<std::uint64_t>(given, INT32_MAX) : kUsualBufferBytes;
      try {
        job.builder.prepareToReplace(*call);
        const Values arguments(call->args());
        replaceAndErase(*call, printer.print(*call));
        for (Value* argument : llvm::SetVector<Value*>(arguments.begin(), arguments.end())) {
          if (llvm::isa<llvm::FPExtInst>(argument) && argument->use_empty())
            llvm::cast<Instruction>(argument)->eraseFromParent();
        }
      } catch (const Refusal& refusal) {
        job.reporter.report(refusal, *call);
      }
    }
  }
}

}  // namespace ocl2spv::passes::vulkan
