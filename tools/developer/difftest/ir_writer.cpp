#include "ir_writer.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <utility>

namespace ocl2spv::difftest {
namespace {

/// Larger types take the runtime long to compile and show nothing new.
constexpr unsigned kMostTotalBits = 1100;

unsigned randomWidth(Random& random) {
  const unsigned kind = random.below(100);
  if (kind < 30) return random.number({8, 16, 32, 64});
  if (kind < 38) return 1;
  if (kind < 78) return random.between(2, 63);
  if (kind < 88) return random.number({65, 96, 127, 128, 129, 192, 256});
  return random.between(65, kind < 98 ? 160 : 400);
}

std::string floatLiteral(Random& random, const Abilities& abilities) {
  if (random.percent(18) && abilities.hasConstantZeros) return random.word({"0.0", "-0.0"});
  return random.word({"1.0", "-1.0", "0.5", "2.5", "-3.5", "0.125", "255.0", "-1024.0", "0x7FF0000000000000"});
}

}  // namespace

std::string Type::text() const {
  std::string scalar = "i" + std::to_string(bits);
  if (isFloat) scalar = bits == 16 ? "half" : bits == 32 ? "float" : "double";
  return lanes == 0 ? scalar : fill("<$0 x $1>", {std::to_string(lanes), scalar});
}

IrWriter::IrWriter(std::uint64_t seed, const Abilities& abilities)
    : random_(seed), abilities_(abilities), function_(functionName(seed)) {
  widths_ = {randomWidth(random_), randomWidth(random_), randomWidth(random_)};
  floatWidths_ = {random_.number({32, 64}), random_.number({16, 32, 64})};
  lengths_ = {random_.number({2, 2, 3, 4, 4, 8, 16}),
              random_.percent(90) ? random_.number({1, 2, 5, 6, 7}) : random_.between(9, 33)};
}

Type IrWriter::asVector(Type type) {
  if (type.lanes == 0) type.lanes = std::min(random_.from(lengths_), std::max(1U, kMostTotalBits / 2 / type.bits));
  return type;
}

Type IrWriter::withAnyLanes(Type type) { return random_.percent(25) ? asVector(type) : type; }
Type IrWriter::integerType() { return withAnyLanes({anyWidth()}); }
Type IrWriter::floatType() { return withAnyLanes({random_.from(floatWidths_), 0, true}); }

std::string IrWriter::integerLiteral(unsigned bits) {
  llvm::APInt number(bits, 0);
  switch (random_.below(6)) {
    case 0: number += random_.below(4); break;
    case 1: number -= random_.between(1, 3); break;
    case 2: number = llvm::APInt::getSignedMinValue(bits) - random_.below(2); break;
    case 3: number.setBit(random_.below(bits)); break;
    default:
      for (unsigned bit = 0; bit < bits; ++bit) number.setBitVal(bit, random_.percent(50));
  }
  return llvm::toString(number, 10, /*Signed=*/true);
}

Value IrWriter::constant(Type type) {
  std::vector<std::string> lanes;
  for (unsigned lane = 0; lane < type.count(); ++lane) {
    const std::string literal = type.isFloat ? floatLiteral(random_, abilities_) : integerLiteral(type.bits);
    if (type.lanes == 0) return {type, literal};
    lanes.push_back(type.withLanes(0).text() + " " + literal);
  }
  return {type, "<" + llvm::join(lanes, ", ") + ">"};
}

Value IrWriter::splat(Type type, const std::string& scalar) {
  return {type, type.lanes == 0 ? scalar : fill("splat ($0 $1)", {type.withLanes(0).text(), scalar})};
}

std::string IrWriter::inputAt(unsigned bytes, unsigned alignment) {
  const unsigned offset = random_.below((kInputBytes - bytes) / alignment + 1) * alignment;
  return "ptr addrspace(1) " + name("getelementptr i8, ptr addrspace(1) %in, i32 " + std::to_string(offset));
}

Value IrWriter::fromInput(Type type) {
  if (type.isFloat && random_.percent(50)) {
    const Value whole = cast("sitofp", fromInput(type.integer(random_.number({8, 16, 32}))), type);
    return binary("fmul", whole, splat(type, random_.word({"0.25", "0.5", "1.0", "0.0078125"})));
  }
  if (type.totalBits() > 4 * kInputBytes) return constant(type);
  // The spare bits of a byte may be read only where a value of the same type was stored.
  const Type stored = type.isFloat ? type : type.integer((type.bits + 7) / 8 * 8);
  const unsigned alignment = random_.number({1, 2, 4, 8, 8});
  const Value loaded =
      emit(stored, fill("load $0, $1, align $2",
                        {stored.text(), inputAt(stored.totalBits() / 8, alignment), std::to_string(alignment)}));
  return type.isFloat ? withOneNan(loaded) : resize(loaded, type.bits);
}

Value IrWriter::any(Type type) {
  std::vector<Value> fitting;
  std::ranges::copy_if(pool_, std::back_inserter(fitting), [&](const Value& value) { return value.type == type; });
  if (random_.percent(12)) return constant(type);
  if (random_.percent(std::min<std::size_t>(80, fitting.size() * 30))) return random_.from(fitting);
  return pool_.emplace_back(fromInput(type));
}

Value IrWriter::below(Type type, unsigned end) {
  if (type.bits < 32 && end >= 1U << type.bits) return any(type);
  if (random_.percent(35)) return splat(type, std::to_string(random_.below(end)));
  const unsigned narrow = std::min(type.bits, 16U);
  const Value small = resize(any(type), narrow);
  return resize(binary("urem", small, splat(small.type, std::to_string(end))), type.bits);
}

void IrWriter::line(const std::string& text) { body_ += "  " + text + "\n"; }

std::string IrWriter::fresh() { return function_ + "." + std::to_string(names_++); }

std::string IrWriter::name(const std::string& instruction) {
  std::string result = "%v" + std::to_string(names_++);
  lastInstruction_ = result + " = " + instruction;
  line(lastInstruction_);
  return result;
}

void IrWriter::startBlock(const std::string& label) {
  body_ += label + ":\n";
  block_ = label;
}

Value IrWriter::binary(const std::string& operation, const Value& left, const Value& right) {
  return emit(left.type, fill("$0 $1, $2", {operation, left.typed(), right.name}));
}

Value IrWriter::compare(const std::string& predicate, const Value& left, const Value& right) {
  return {left.type.integer(1), binary((left.type.isFloat ? "fcmp " : "icmp ") + predicate, left, right).name};
}

Value IrWriter::select(const Value& condition, const Value& ifTrue, const Value& ifFalse) {
  return emit(ifTrue.type, fill("select $0, $1, $2", {condition.typed(), ifTrue.typed(), ifFalse.typed()}));
}

Value IrWriter::cast(const std::string& operation, const Value& value, Type type) {
  return emit(type, fill("$0 $1 to $2", {operation, value.typed(), type.text()}));
}

Value IrWriter::resize(const Value& value, unsigned bits, bool isSigned) {
  if (bits == value.type.bits) return value;
  return cast(bits < value.type.bits ? "trunc" : isSigned ? "sext" : "zext", value, value.type.integer(bits));
}

std::string IrWriter::call(const std::string& resultType, const std::string& intrinsic,
                           const std::vector<Value>& arguments) {
  std::vector<std::string> typed;
  typed.reserve(arguments.size());
  for (const Value& argument : arguments) typed.push_back(argument.typed());
  return name(fill("call $0 @llvm.$1($2)", {resultType, intrinsic, llvm::join(typed, ", ")}));
}

Value IrWriter::call(Type type, const std::string& intrinsic, const std::vector<Value>& arguments) {
  return {type, call(type.text(), intrinsic, arguments)};
}

Value IrWriter::withOneNan(const Value& value) {
  return select(compare("uno", value, value), splat(value.type, "0x7FF8000000000000"), value);
}

Value IrWriter::withOneZero(const Value& value) {
  const Type bits = value.type.integer(value.type.bits);
  const Value isZero = compare("oeq", value, splat(value.type, "0.0"));
  return cast("bitcast", select(isZero, splat(bits, "0"), cast("bitcast", value, bits)), value.type);
}

std::string IrWriter::reserveOutput(unsigned bytes, unsigned alignment, const std::string& statement) {
  // Results lie close together, with a gap of a byte or so to show a store that is too wide.
  const unsigned offset = (program_.outputBytes + alignment) / alignment * alignment;
  program_.outputBytes = offset + bytes;
  program_.observations.push_back({offset, bytes * 8, statement});
  return "ptr addrspace(1) " + name("getelementptr i8, ptr addrspace(1) %out, i32 " + std::to_string(offset));
}

void IrWriter::keep(Value value) {
  const std::string statement = lastInstruction_;
  if (value.type.isFloat) value = withOneNan(value);
  const unsigned alignment = random_.number({1, 4, 8});
  const std::string place = reserveOutput((value.type.totalBits() + 7) / 8, alignment, statement);
  program_.observations.back().bits = value.type.totalBits();
  line(fill("store $0, $1, align $2", {value.typed(), place, std::to_string(alignment)}));
  pool_.push_back(std::move(value));
}

std::string IrWriter::variable(const std::string& type) {
  const std::string result = "%" + fresh();
  variables_ += fill("  $0 = alloca $1\n", {result, type});
  return "ptr " + result;
}

Program IrWriter::finish() {
  program_.text =
      fill("$0define void @$1(ptr addrspace(1) %in, ptr addrspace(1) %out) noinline {\nentry:\n$2$3  ret void\n}\n",
           {globals_, function_, variables_, body_});
  return std::move(program_);
}

}  // namespace ocl2spv::difftest
