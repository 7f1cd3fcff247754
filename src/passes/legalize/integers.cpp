// An integer of a width that SPIR-V lacks is held in the next wider one, or above 64 bits in several limbs of 64.
//
// The spare bits are always zero: an operation that may set them clears them again, and a signed operation first
// fills them with the sign. A driver's optimiser drops the masks that turn out to be needless.
#include <algorithm>
#include <bit>

#include "passes/legalize/limbs.h"
#include "passes/legalize/splitter.h"

namespace ocl2spv::passes::legalize {
namespace {

/// How many bits of the top limb belong to the number.
unsigned topBits(const Type* type) { return (type->getIntegerBitWidth() - 1) % kLimbBits + 1; }

class IntegerSplitter final : public Splitter {
 public:
  explicit IntegerSplitter(FunctionJob& job) : Splitter(job, kIntegers) {}

 private:
  Shape shapeOf(Type* type) override;
  Values splitConstant(Constant& constant) override;
  Values normalize(Values number, Type* type) override;
  Values rewrite(Instruction& instruction) override;

  Values extended(Value* value, bool isSigned);
  Value* signedWord(Value* bits);
  Values convert(Values number, Type* type, bool isSigned);
  Values arithmetic(Instruction& instruction);
  Values cast(llvm::CastInst& cast);
  Values load(LoadInst& load);
  void store(StoreInst& store);
  void rewriteIndices(Instruction& instruction, bool isSigned);
  void rewriteSwitch(llvm::SwitchInst& choice);

  /// Covers exactly the bytes that `type` takes in memory, with pieces of 8, 4, 2 or 1 bytes.
  void forEachPiece(Type* type, llvm::function_ref<void(unsigned offset, unsigned bits)> visit);
};

Splitter::Shape IntegerSplitter::shapeOf(Type* type) {
  const unsigned bits = type->getIntegerBitWidth();
  if (bits == 1) return {type, 1};
  return {builder().getIntNTy(containerBits(std::min(bits, kLimbBits))), llvm::divideCeil(bits, kLimbBits)};
}

Values IntegerSplitter::splitConstant(Constant& constant) {
  const Shape shape = shapeOf(constant.getType());
  const auto* known = llvm::dyn_cast<ConstantInt>(&constant);
  Values number;
  for (unsigned i = 0; i < shape.count; ++i) {
    number.push_back(ConstantInt::get(shape.part, known != nullptr ? known->getValue().getRawData()[i] : 0));
  }
  return number;
}

Values IntegerSplitter::normalize(Values number, Type* type) {
  number.back() = builder().lowBits(number.back(), topBits(type));
  return number;
}

/// The limbs of `value`, with the spare bits filled.
Values IntegerSplitter::extended(Value* value, bool isSigned) {
  Values number = parts(value);
  const unsigned spare = bitsOf(number.back()) - topBits(value->getType());
  if (isSigned && spare > 0) number.back() = builder().CreateAShr(builder().CreateShl(number.back(), spare), spare);
  return number;
}

/// For less than a byte.
Value* IntegerSplitter::signedWord(Value* bits) {
  const unsigned spare = 32 - bitsOf(bits);
  return builder().CreateAShr(builder().CreateShl(builder().resize(parts(bits)[0], 32), spare), spare);
}

/// Extends or truncates whole limbs to those of `type`, which may be a type that stays.
Values IntegerSplitter::convert(Values number, Type* type, bool isSigned) {
  const Shape shape = shapeOf(type);
  number[0] = builder().resize(number[0], shape.part->getIntegerBitWidth(), isSigned);
  const bool grows = shape.count > number.size();
  number.resize(shape.count, grows ? limbs::extension(builder(), number, isSigned) : nullptr);
  return normalize(number, type);
}

Values IntegerSplitter::arithmetic(Instruction& instruction) {
  Builder& build = builder();
  Type* type = instruction.getType();
  const auto opcode = static_cast<Instruction::BinaryOps>(instruction.getOpcode());
  const bool isSignedDivision = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  Values left = extended(instruction.getOperand(0), isSignedDivision || opcode == Instruction::AShr);
  const Values right = extended(instruction.getOperand(1), isSignedDivision);
  switch (opcode) {
    case Instruction::Add: return normalize(limbs::add(build, left, right), type);
    case Instruction::Sub: return normalize(limbs::subtract(build, left, right), type);
    case Instruction::Mul: return normalize(limbs::multiply(build, left, right), type);
    case Instruction::Shl: return normalize(limbs::shiftLeft(build, left, right[0]), type);
    case Instruction::LShr: return limbs::shiftRight(build, left, right[0], /*isSigned=*/false);
    case Instruction::AShr: return normalize(limbs::shiftRight(build, left, right[0], /*isSigned=*/true), type);
    default: break;
  }
  // What is left is bitwise, or a division of a single limb.
  for (auto [limb, other] : llvm::zip(left, right)) {
    limb = opcode == Instruction::Or ? build.bitOr(limb, other) : build.CreateBinOp(opcode, limb, other);
  }
  return isSignedDivision ? normalize(left, type) : left;
}

Values IntegerSplitter::cast(llvm::CastInst& cast) {
  Value* source = cast.getOperand(0);
  Type* type = cast.getType();
  const Instruction::CastOps opcode = cast.getOpcode();
  const bool isSigned = opcode == Instruction::SExt || opcode == Instruction::SIToFP;
  switch (opcode) {
    case Instruction::SExt:
      if (bitsOf(source) > 1 && bitsOf(source) < 8 && rules().has("narrow-signs"))
        return convert({signedWord(source)}, type, isSigned);
      [[fallthrough]];
    case Instruction::Trunc:
    case Instruction::ZExt: return convert(extended(source, isSigned), type, isSigned);
    case Instruction::UIToFP:
    case Instruction::SIToFP:
    case Instruction::IntToPtr: return {builder().CreateCast(opcode, extended(source, isSigned)[0], type)};
    case Instruction::FPToUI:
    case Instruction::FPToSI:
    case Instruction::PtrToInt: return convert({builder().CreateCast(opcode, source, shapeOf(type).part)}, type, false);
    default:
      if (source->getType() != type) refuse(cast);
      return parts(source);
  }
}

void IntegerSplitter::forEachPiece(Type* type, llvm::function_ref<void(unsigned, unsigned)> visit) {
  const unsigned size = builder().layout().getTypeStoreSize(type);
  for (unsigned offset = 0; offset < size;) {
    const unsigned bytes = std::bit_floor(std::min(size - offset, kLimbBits / 8));
    visit(offset, bytes * 8);
    offset += bytes;
  }
}

Values IntegerSplitter::load(LoadInst& load) {
  Builder& build = builder();
  const Shape shape = shapeOf(load.getType());
  Values number(shape.count, Constant::getNullValue(shape.part));
  forEachPiece(load.getType(), [&](unsigned offset, unsigned bits) {
    Value*& limb = number[offset * 8 / kLimbBits];
    Value* piece = build.resize(build.loadPart(build.getIntNTy(bits), load, offset), bitsOf(limb));
    limb = build.bitOr(limb, build.shiftLeft(piece, offset * 8 % kLimbBits));
  });
  return normalize(number, load.getType());
}

void IntegerSplitter::store(StoreInst& store) {
  const Values number = parts(store.getValueOperand());
  forEachPiece(store.getValueOperand()->getType(), [&](unsigned offset, unsigned bits) {
    Value* piece = builder().shiftRight(number[offset * 8 / kLimbBits], offset * 8 % kLimbBits);
    builder().storePart(builder().resize(piece, bits), store, offset);
  });
}

/// No index needs more than its lowest limb.
void IntegerSplitter::rewriteIndices(Instruction& instruction, bool isSigned) {
  for (Use& operand : instruction.operands()) {
    if (changes(operand->getType())) operand = extended(operand, isSigned)[0];
  }
}

/// A switch on several limbs becomes a switch on the number of the case that matches.
void IntegerSplitter::rewriteSwitch(llvm::SwitchInst& choice) {
  Builder& build = builder();
  const Values condition = parts(choice.getCondition());
  Value* selector = condition.size() == 1 ? condition[0] : build.getInt32(0);
  for (auto& label : choice.cases()) {
    const Values value = parts(label.getCaseValue());
    if (condition.size() == 1) {
      label.setValue(llvm::cast<ConstantInt>(value[0]));
      continue;
    }
    ConstantInt* number = build.getInt32(label.getCaseIndex() + 1);
    selector = build.CreateSelect(limbs::compare(build, llvm::CmpInst::ICMP_EQ, condition, value), number, selector);
    label.setValue(number);
  }
  choice.setCondition(selector);
}

Values IntegerSplitter::rewrite(Instruction& instruction) {
  if (instruction.isAtomic()) refuse(instruction);
  if (instruction.isBinaryOp()) return arithmetic(instruction);
  if (instruction.isCast()) return cast(llvm::cast<llvm::CastInst>(instruction));
  switch (instruction.getOpcode()) {
    case Instruction::ICmp: {
      const auto& comparison = llvm::cast<llvm::ICmpInst>(instruction);
      const Values left = extended(comparison.getOperand(0), comparison.isSigned());
      const Values right = extended(comparison.getOperand(1), comparison.isSigned());
      return {limbs::compare(builder(), comparison.getPredicate(), left, right)};
    }
    case Instruction::Load: return load(llvm::cast<LoadInst>(instruction));
    case Instruction::Store: store(llvm::cast<StoreInst>(instruction)); return {};
    case Instruction::Switch: rewriteSwitch(llvm::cast<llvm::SwitchInst>(instruction)); break;
    case Instruction::GetElementPtr: rewriteIndices(instruction, /*isSigned=*/true); break;
    case Instruction::ExtractElement:
    case Instruction::InsertElement: rewriteIndices(instruction, /*isSigned=*/false); break;
    default: refuse(instruction);
  }
  return {&instruction};
}

}  // namespace

void splitIntegers(FunctionJob& job) { IntegerSplitter(job).run(); }

}  // namespace ocl2spv::passes::legalize
