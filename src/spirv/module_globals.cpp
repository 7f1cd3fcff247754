// The section of types, constants and program-scope variables.
#include <algorithm>
#include <bit>
#include <limits>

#include "spirv/limits.h"
#include "spirv/module.h"

namespace ocl2spv::spirv {

using enum spv::Op;

namespace {

Literal flag(bool value) { return {value ? 1U : 0U}; }

}  // namespace

Type Module::declareType(TypeRecord record, Operands operands, spv::Op opcode) {
  if (isShader() && (record.isHalf || (record.element && record.element.record_->isUnwritten))) {
    const std::size_t offset = unwritten_.size();
    unwritten_.add(record.opcode, {Id{bound_}}, operands);
    if (const auto twin = internedUnwritten_.findOrInsert(unwritten_, offset, 1, types_.size()))
      return Type(&types_[*twin]);
    record.id = newId();
    record.isUnwritten = true;
    return Type(&types_.emplace_back(std::move(record)));
  }
  const std::size_t offset = globals_.size();
  globals_.add(opcode != OpNop ? opcode : record.opcode, {Id{bound_}}, operands);
  // Equal structs stay apart, since only one of them may be packed.
  const auto index = static_cast<std::uint32_t>(types_.size());
  const auto twin =
      record.opcode != OpTypeStruct ? internedTypes_.findOrInsert(globals_, offset, 1, index) : std::nullopt;
  if (twin) globals_.truncate(offset);
  if (!twin) record.id = newId();
  TypeRecord& declared = twin ? types_[*twin] : types_.emplace_back(std::move(record));
  if (!declared.isAllowed) requireNeedsOf(twin ? globals_.definition(declared.id.word) : globals_.at(offset));
  declared.isAllowed = true;
  return Type(&declared);
}

Type Module::voidType() { return declareType({.opcode = OpTypeVoid}, {}); }

Type Module::boolType() { return boolType_ ? boolType_ : boolType_ = declareType({.opcode = OpTypeBool}, {}); }

Type Module::intType(unsigned width) {
  Type& type = intTypes_.at(std::countr_zero(width / 8));
  if (type) return type;
  type = declareType({.opcode = OpTypeInt, .width = static_cast<std::uint8_t>(width)}, {Literal{width}, Literal{0}});
  return type;
}

Type Module::signedIntType() { return declareType({.opcode = OpTypeInt, .width = 32}, {Literal{32}, Literal{1}}); }

Type Module::floatType(unsigned width) {
  return declareType({.opcode = OpTypeFloat, .width = static_cast<std::uint8_t>(width), .isHalf = width == 16},
                     {Literal{width}});
}

Type Module::bfloatType() {
  constexpr Literal kBfloatEncoding{0};
  return declareType({.opcode = OpTypeOpaque, .width = 16}, {Literal{16}, kBfloatEncoding}, OpTypeFloat);
}

Type Module::vectorType(Type scalar, unsigned lanes) {
  if (lanes == 1) return scalar;
  return declareType({.opcode = OpTypeVector,
                      .width = scalar.record_->width,
                      .lanes = static_cast<std::uint8_t>(lanes),
                      .isHalf = scalar.record_->isHalf,
                      .element = scalar},
                     {scalar, Literal{lanes}});
}

Type Module::arrayType(Type element, std::uint64_t length) {
  // The length is a size_t, as in llvm-spirv's modules: to spirv-link, another width makes another type.
  const bool isLong = length > std::numeric_limits<std::int32_t>::max();
  const Value count = constant(intType(isLong ? 64 : (isShader() ? 32 : addressBits_)), length);
  return declareType({.opcode = OpTypeArray,
                      .hasNull = element.hasNull(),
                      .holdsMatrix = element.holdsMatrix(),
                      .element = element,
                      .arrayLength = length},
                     {element, count});
}

Type Module::arrayType(Type element, Value length) {
  return declareType(
      {.opcode = OpTypeArray, .hasNull = element.hasNull(), .holdsMatrix = element.holdsMatrix(), .element = element},
      {element, length});
}

Type Module::matrixType(Type component, const MatrixShape& shape) {
  if (component.record_->isHalf) require(spv::Capability::Float16);
  if (component.opcode() == OpTypeOpaque) require(newer::BFloat16CooperativeMatrixKHR);
  return declareType(
      {.opcode = newer::OpTypeCooperativeMatrixKHR, .holdsMatrix = true, .element = component, .matrix = shape},
      {component, constant32(shape.scope), constant32(shape.rows), constant32(shape.columns), constant32(shape.use)});
}

Type Module::structType(std::span<const Type> members) {
  kStructMemberLimit.check(members.size());
  const std::vector<Operand> operands(members.begin(), members.end());
  TypeRecord record{.opcode = OpTypeStruct, .structDepth = 1, .members = {members.begin(), members.end()}};
  for (const Type member : members) {
    record.hasNull = record.hasNull && member.hasNull();
    record.holdsMatrix = record.holdsMatrix || member.holdsMatrix();
    record.structDepth = std::max(record.structDepth, member.record_->structDepth + 1);
  }
  kNestingLimit.check(record.structDepth);
  return declareType(std::move(record), operands);
}

Type Module::declarePointer(Type pointee, spv::StorageClass storage) {
  const Type type = declareType({.opcode = OpTypePointer, .storage = storage, .element = pointee}, {storage, pointee});
  pointee.record_->pointers.at(TypeRecord::slotOf(storage)) = type;
  return type;
}

Type Module::functionType(Type result, std::span<const Type> parameters) {
  if (parameters.size() > rules().mostParameters()) kParameterLimit.check(parameters.size());
  std::vector<Operand> operands{result};
  operands.insert(operands.end(), parameters.begin(), parameters.end());
  return declareType({.opcode = OpTypeFunction, .element = result, .members = {parameters.begin(), parameters.end()}},
                     operands);
}

Type Module::imageType(const ImageShape& shape, Type channel) {
  const Literal use{shape.access == spv::AccessQualifier::ReadOnly ? 1U : 2U};
  return declareType(
      {.opcode = OpTypeImage, .hasNull = false, .element = channel, .image = shape},
      {channel, shape.dimension, flag(false), flag(shape.arrayed), flag(false), use, spv::ImageFormat::Unknown});
}

Type Module::imageType(const ImageShape& shape) {
  const Literal sampledUnknown{0};
  return declareType({.opcode = OpTypeImage, .hasNull = false, .image = shape},
                     {voidType(), shape.dimension, flag(shape.depth), flag(shape.arrayed), flag(shape.multisampled),
                      sampledUnknown, spv::ImageFormat::Unknown, shape.access});
}

Type Module::sampledImageType(Type image) {
  return declareType({.opcode = OpTypeSampledImage, .hasNull = false, .element = image, .image = image.image()},
                     {image});
}

Type Module::pipeType(spv::AccessQualifier access) {
  return declareType({.opcode = OpTypePipe, .hasNull = false, .image = {.access = access}}, {access});
}

Type Module::handleType(spv::Op opcode) {
  return declareType({.opcode = opcode, .hasNull = opcode != OpTypeSampler && opcode != OpTypeNamedBarrier}, {});
}

Value Module::constant(Type type, std::uint64_t bits) {
  if (type.isVector()) return composite(type, std::vector<Operand>(type.lanes(), constant(type.element(), bits)));
  if (type.isBool()) return intern(bits != 0 ? OpConstantTrue : OpConstantFalse, type, {});
  const Literal low{static_cast<std::uint32_t>(bits)};
  if (type.width() == 64) return intern(OpConstant, type, {low, Literal{static_cast<std::uint32_t>(bits >> 32)}});
  return intern(OpConstant, type, {Literal{low.word & ~0U >> (32 - type.width())}});
}

Id Module::newGlobalId(spv::Op opcode) {
  if (opcode == OpVariable) {
    ++globalVariableCount_;
  } else if (opcode != OpUndef) {
    if (bound_ >= isConstant_.size()) isConstant_.resize(2 * std::size_t{bound_});
    isConstant_[bound_] = true;
  }
  return newId();
}

Value Module::intern(spv::Op opcode, Type type, Operands operands) {
  const std::size_t offset = globals_.size();
  try {
    write(globals_, opcode, {type, Id{bound_}}, operands, type.record_->isHalf);
  } catch (const Refusal&) {
    globals_.truncate(offset);  // Its id goes to the next declaration.
    throw;
  }
  const auto twin = internedConstants_.findOrInsert(globals_, offset, 2, bound_);
  if (!twin) return {newGlobalId(opcode), type};
  globals_.truncate(offset);
  return {Id{*twin}, type};
}

Value Module::declare(spv::Op opcode, Type type, Operands operands) {
  const Id result = newGlobalId(opcode);
  write(globals_, opcode, {type, result}, operands, type.record_->isHalf);
  return {result, type};
}

Value Module::builtInVariable(spv::BuiltIn builtIn, Type pointee) {
  const Type type = pointerType(pointee, spv::StorageClass::Input);
  auto input = std::ranges::find(inputs_, builtIn, &std::pair<spv::BuiltIn, Value>::first);
  if (input == inputs_.end()) {
    const Value variable = declare(OpVariable, type, {spv::StorageClass::Input});
    decorate(variable.id, spv::Decoration::BuiltIn, {builtIn});
    if (!isShader()) decorate(variable.id, spv::Decoration::Constant);
    input = inputs_.insert(input, {builtIn, variable});
  }
  usedInputs_ |= InputSet{1} << (input - inputs_.begin());
  return input->second;
}

}  // namespace ocl2spv::spirv
