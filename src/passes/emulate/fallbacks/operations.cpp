// Fallbacks exist for scalars of 32 and 64 bits only, and so do most instructions. So a vector is taken lane by lane, a
// narrow number is widened, and a vote is the least or the greatest of ones and zeros.
#include "passes/emulate/fallbacks/operations.h"

#include <bit>

#include "spirv/facts.h"

namespace ocl2spv::passes::emulate::fallbacks {
namespace {

using enum spv::Op;
using builtins::Attendance;
using builtins::Group;
using spv::GroupOperation;

bool isIntelShuffle(spv::Op opcode) { return opcode >= OpSubgroupShuffleINTEL && opcode <= OpSubgroupShuffleXorINTEL; }

/// How many of the first operands are values to hand from one work-item to another.
unsigned movedCount(spv::Op opcode) {
  if (opcode == OpSubgroupShuffleDownINTEL || opcode == OpSubgroupShuffleUpINTEL) return 2;
  return builtins::handsOver(builtins::symbolOf(opcode)) ? 1 : 0;
}

/// The instruction that does the same to ones and zeros; the lowest bit of a sum is their parity.
spv::Op arithmeticFor(spv::Op logical) {
  switch (logical) {
    case OpGroupAll:
    case OpGroupLogicalAndKHR: return OpGroupUMin;
    case OpGroupAny:
    case OpGroupLogicalOrKHR: return OpGroupUMax;
    case OpGroupLogicalXorKHR: return OpGroupIAdd;
    case OpGroupNonUniformAll:
    case OpGroupNonUniformLogicalAnd: return OpGroupNonUniformUMin;
    case OpGroupNonUniformAny:
    case OpGroupNonUniformLogicalOr: return OpGroupNonUniformUMax;
    case OpGroupNonUniformLogicalXor: return OpGroupNonUniformIAdd;
    default: return OpNop;
  }
}

std::optional<std::uint64_t> numberIn(const Value* value) {
  const auto* number = llvm::dyn_cast<ConstantInt>(value);
  return number != nullptr ? std::optional(number->getZExtValue()) : std::nullopt;
}

/// Takes the scope and the group operation off the operands. False unless they are constants that OpenCL allows.
bool readCollective(Operation& operation, const builtins::Collective& collective) {
  const auto take = [&] {
    const std::optional<std::uint64_t> number = numberIn(operation.operands.front());
    operation.operands.erase(operation.operands.begin());
    return number.value_or(UINT64_MAX);
  };
  operation.group = collective.group;
  operation.operation = collective.operation;
  if (collective.group == Group::Argument) {
    const std::uint64_t scope = take();
    const bool isWide = scope == static_cast<unsigned>(spv::Scope::Workgroup);
    if (isWide ? mayDiverge(operation.opcode) : scope != static_cast<unsigned>(spv::Scope::Subgroup)) return false;
    operation.group = isWide ? Group::Work : Group::Sub;
  }
  if (collective.operation == builtins::kOperationArgument) {
    const std::uint64_t number = take();
    if (number > static_cast<unsigned>(GroupOperation::ClusteredReduce)) return false;
    operation.operation = static_cast<GroupOperation>(number);
  }
  const std::size_t plainCount = operation.opcode == OpGroupNonUniformRotateKHR ? 2 : 1;
  if (!operation.operation && plainCount == 1) return true;
  operation.isClustered = operation.operands.size() > plainCount;
  if (operation.operation && operation.isClustered != (operation.operation == GroupOperation::ClusteredReduce))
    return false;
  return !operation.isClustered || std::has_single_bit(numberIn(operation.operands.back()).value_or(0));
}

std::string typeSuffix(const Type* type, bool isSigned) {
  if (type->isFloatingPointTy()) return type->isFloatTy() ? "_float" : "_double";
  constexpr std::array kNames{"char", "short", "int", "long"};
  return std::string(isSigned ? "_" : "_u") + kNames.at(std::countr_zero(type->getIntegerBitWidth() / 8));
}

}  // namespace

bool mayDiverge(spv::Op opcode) { return spirv::nameOf(opcode).starts_with("OpGroupNonUniform"); }

std::optional<Operation> operationOf(const CallInst& call, const mangle::Signature& signature,
                                     const builtins::Writes& writes) {
  Operation operation{{OpNop}, Values(call.args()), call.getType()};
  if (const auto* instruction = std::get_if<builtins::Instruction>(&writes)) {
    operation.opcode = instruction->opcode;
    if (isIntelShuffle(operation.opcode)) operation.group = Group::Sub;
    return operation;
  }
  const auto* collective = std::get_if<builtins::Collective>(&writes);
  if (collective == nullptr) return Operation{{OpGroupBroadcast, Group::Work}, operation.operands, operation.result};
  const bool isSigned = !signature.parameters.empty() && signature.parameters.front().kind == mangle::Kind::Signed;
  const builtins::Opcodes& opcodes = collective->opcodes;
  operation.opcode =
      operation.result->isFPOrFPVectorTy() ? opcodes.forFloat : (isSigned ? opcodes.forSigned : opcodes.forUnsigned);
  return readCollective(operation, *collective) ? std::optional(operation) : std::nullopt;
}

bool isNativeAsGiven(const target::Rules& rules, const Operation& operation) {
  if (!builtins::isNative(rules, operation)) return false;
  if (!operation.group || operation.operands.empty()) return true;
  const Type* type = operation.operands.front()->getType();
  if (type->getScalarType()->isHalfTy() && rules.keepsHalvesAsBits()) return false;
  if (isLongVector(type) && rules.isShader()) return false;
  if (operation.opcode == OpGroupNonUniformFAdd && operation.operation == GroupOperation::ExclusiveScan &&
      type->getScalarType()->isFloatTy() && rules.deviceHas("exclusive-float-sums"))
    return false;
  const bool isNarrow = type->isIntOrIntVectorTy(8) || type->isIntOrIntVectorTy(16);
  const bool hasIntels =
      rules.trustsOpenClFeature(type->isIntOrIntVectorTy(8) ? target::Feature("cl_intel_subgroups_char")
                                                            : target::Feature("cl_intel_subgroups_short"));
  if (isIntelShuffle(operation.opcode)) return !isNarrow || hasIntels;
  // Before SPIR-V 1.5, the lowering needs a shuffle for a lane that is computed.
  if (operation.opcode == OpGroupNonUniformBroadcast && !llvm::isa<ConstantInt>(operation.operands.back()))
    return rules.allowsCapability(spv::Capability::GroupNonUniformShuffle) || rules.allowsVersion(spirv::version1(5));
  if (operation.group == Group::Work || mayDiverge(operation.opcode)) return true;
  const bool isExtended = isNarrow || (type->isVectorTy() && operation.opcode == OpGroupBroadcast);
  return !isExtended || rules.allowsOpenClFeature("cl_khr_subgroup_extended_types") || (isNarrow && hasIntels);
}

bool OperationWriter::canWrite(const Operation& operation) const {
  return operation.group != Group::Sub || job_.rules.allowsOpenClFeature("cl_khr_subgroups") ||
         builtins::hasLoneItems(job_.rules);
}

Value* OperationWriter::write(Operation operation) {
  if (operation.opcode == OpGroupNonUniformAllEqual) return allEqual(operation);
  // OpenCL C has a parameter for each dimension, and SPIR-V one vector.
  if (operation.opcode == OpGroupBroadcast && operation.operands.size() > 2) {
    const auto ids = llvm::ArrayRef(operation.operands).drop_front();
    Value* id = builder_.fromLanes(llvm::FixedVectorType::get(ids.front()->getType(), ids.size()), ids);
    operation.operands = {operation.operands.front(), id};
  }
  if (operation.opcode == OpGroupNonUniformBallot) {
    operation.operands.front() = builder_.CreateIsNotNull(operation.operands.front());
    return writeAsItIs(operation);
  }
  if (operation.result->isVectorTy()) return byLanes(operation);
  if (const spv::Op arithmetic = arithmeticFor(operation.opcode); arithmetic != OpNop)
    return asNumbers(operation, arithmetic);
  if (const auto which = builtins::operatorOf(operation.opcode)) return computeWide(operation, *which);
  return movedCount(operation.opcode) != 0 ? inWords(operation) : writeAsItIs(operation);
}

Value* OperationWriter::byLanes(const Operation& operation) {
  const unsigned count = operation.opcode == OpBitFieldInsert ? 2 : std::max(movedCount(operation.opcode), 1U);
  Values results;
  for (unsigned lane = 0; lane < laneCount(operation.result); ++lane) {
    Operation one = operation;
    one.result = operation.result->getScalarType();
    for (unsigned i = 0; i < count; ++i)
      one.operands[i] = builder_.CreateExtractElement(one.operands[i], builder_.getInt32(lane));
    results.push_back(write(one));
  }
  return builder_.fromLanes(operation.result, results);
}

Value* OperationWriter::asNumbers(Operation operation, spv::Op arithmetic) {
  Type* result = std::exchange(operation.result, builder_.getInt32Ty());
  operation.opcode = arithmetic;
  operation.operation = operation.operation.value_or(GroupOperation::Reduce);
  operation.operands.front() = builder_.resize(builder_.CreateIsNotNull(operation.operands.front()), 32);
  return builder_.CreateZExt(builder_.CreateIsNotNull(builder_.lowBits(write(operation), 1)), result);
}

Value* OperationWriter::allEqual(const Operation& operation) {
  Value* isEqual = builder_.getTrue();
  for (Value* own : builder_.lanes(operation.operands.front())) {
    Value* first = write({{OpGroupNonUniformBroadcastFirst, Group::Sub}, {own}, own->getType()});
    isEqual = builder_.CreateAnd(
        own->getType()->isIntegerTy() ? builder_.CreateICmpEQ(own, first) : builder_.CreateFCmpOEQ(own, first),
        isEqual);
  }
  return write({{OpGroupNonUniformAll, Group::Sub}, {isEqual}, operation.result});
}

Value* OperationWriter::inWords(Operation operation) {
  const unsigned bits = operation.result->getScalarSizeInBits();
  Type* result = std::exchange(operation.result, builder_.getIntNTy(std::max(bits, 32U)));
  for (unsigned i = 0; i < movedCount(operation.opcode); ++i)
    operation.operands[i] = builder_.CreateZExt(builder_.asInteger(operation.operands[i]), operation.result);
  return builder_.CreateBitCast(builder_.resize(writeAsItIs(operation), bits), result);
}

Value* OperationWriter::computeWide(Operation operation, const builtins::Operator& which) {
  using enum builtins::Operator::Kind;
  Value*& value = operation.operands.front();
  const unsigned bits = bitsOf(value);
  if (bits >= 32) return writeAsItIs(operation);
  Type* result = operation.result;
  if (result->isFloatingPointTy()) {
    operation.result = builder_.getFloatTy();
    value = builder_.CreateFPExt(value, operation.result);
    return builder_.CreateFPTrunc(writeAsItIs(operation), result);
  }
  // In the top bits, a narrow number keeps its order, and the identity of the wide type gives that of its own.
  const unsigned shift = which.kind == Min || which.kind == Max ? 32 - bits : 0;
  operation.result = builder_.getInt32Ty();
  value = builder_.shiftLeft(builder_.resize(value, 32), shift);
  return builder_.CreateTrunc(builder_.shiftRight(writeAsItIs(operation), shift), result);
}

Value* OperationWriter::writeAsItIs(const Operation& operation) {
  const bool isMoveOrSum = movedCount(operation.opcode) != 0 || builtins::operatorOf(operation.opcode);
  if (isMoveOrSum && isNativeAsGiven(job_.rules, operation)) return callBuiltin(operation);
  const std::optional<builtins::Fallback> fallback = builtins::fallbackFor(job_.rules, operation, Attendance::All);
  if (!fallback) throw Refusal(Code::Internal, std::string(spirv::nameOf(operation.opcode)) + " has no fallback");
  if (!fallback->needsWholeGroup || attendance_ == Attendance::All) return callFallback(operation, *fallback);
  CallInst* call = callBuiltin(operation);
  call->addFnAttr(llvm::Attribute::get(call->getContext(), kNeedsWholeGroup));
  job_.sights.wholeGroupCalls = true;
  return call;
}

CallInst* OperationWriter::callBuiltin(const Operation& operation) {
  Values arguments;
  const spv::Scope scope = operation.group == Group::Work ? spv::Scope::Workgroup : spv::Scope::Subgroup;
  if (!isIntelShuffle(operation.opcode)) arguments.push_back(builder_.getInt32(static_cast<unsigned>(scope)));
  if (operation.operation) arguments.push_back(builder_.getInt32(static_cast<unsigned>(*operation.operation)));
  llvm::append_range(arguments, operation.operands);
  return llvm::cast<CallInst>(builder_.callBuiltin(operation.opcode, operation.result, arguments));
}

Value* OperationWriter::callFallback(const Operation& operation, const builtins::Fallback& fallback) {
  Values arguments;
  if (fallback.cells != 0) arguments.push_back(library_.cells(operation.result->getScalarSizeInBits(), fallback.cells));
  llvm::append_range(arguments, operation.operands);
  if (operation.opcode == OpGroupBroadcast) {
    Values ids = builder_.lanes(arguments.pop_back_val());
    ids.resize(3, builder_.getInt32(0));
    llvm::append_range(arguments, ids);
  }
  const auto which = builtins::operatorOf(operation.opcode);
  const std::string type = fallback.isTyped ? typeSuffix(operation.result, which && which->isSigned) : "";
  return library_.call(fallback.function + type, operation.result, arguments);
}

}  // namespace ocl2spv::passes::emulate::fallbacks
