// Random arithmetic. Floating-point operations are only those whose result OpenCL specifies to the last bit.
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "ir_writer.h"

namespace ocl2spv::difftest {
namespace {

/// Above this width, the host's back end fails on a saturating conversion and on a funnel shift by a variable amount,
/// and is wrong about conversions to and from the floating-point types that cannot hold every such integer.
constexpr unsigned kMostHostBits = 128;

Value flag(bool value) { return {{1}, value ? "true" : "false"}; }

void arithmetic(IrWriter& ir) {
  const Type type = ir.integerType();
  const std::string operation = ir.random().word({"add", "sub", "mul", "and", "or", "xor"});
  const Value left = ir.any(type);
  ir.keep(ir.binary(operation, left, ir.any(type)));
}

void shift(IrWriter& ir) {
  const Value value = ir.any(ir.integerType());
  const Value amount = ir.below(value.type, value.type.bits);
  if (ir.random().percent(85)) return ir.keep(ir.binary(ir.random().word({"shl", "lshr", "ashr"}), value, amount));
  ir.keep(ir.call(value.type, ir.random().word({"sshl.sat", "ushl.sat"}), {value, amount}));
}

void divide(IrWriter& ir) {
  Type type = ir.integerType();
  if (type.bits > 64) type.lanes = std::min(type.lanes, 2U);
  const std::string operation = ir.random().word({"udiv", "urem", "sdiv", "srem"});
  Value dividend = ir.any(type);
  Value divisor = ir.any(type);
  divisor = ir.binary("lshr", divisor, ir.below(type, type.bits));
  divisor = ir.select(ir.compare("eq", divisor, IrWriter::splat(type, "0")), IrWriter::splat(type, "1"), divisor);
  if (operation[0] == 's') {
    const Value least = IrWriter::splat(type, llvm::toString(llvm::APInt::getSignedMinValue(type.bits), 10, true));
    const Value isLeast = ir.compare("eq", dividend, least);
    const Value overflows = ir.binary("and", isLeast, ir.compare("eq", divisor, IrWriter::splat(type, "-1")));
    dividend = ir.select(overflows, IrWriter::splat(type, "0"), dividend);
  }
  ir.keep(ir.binary(operation, dividend, divisor));
}

void compare(IrWriter& ir) {
  const Value left = ir.any(ir.anyType());
  const std::string predicate =
      left.type.isFloat ? ir.random().word({"oeq", "one", "olt", "ole", "ogt", "oge", "ord", "uno", "ueq", "une", "ult",
                                            "ule", "ugt", "uge", "true", "false"})
                        : ir.random().word({"eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"});
  ir.keep(ir.compare(predicate, left, ir.any(left.type)));
}

void select(IrWriter& ir) {
  const Value first = ir.any(ir.anyType());
  const Value second = ir.any(first.type);
  ir.keep(ir.select(ir.any(ir.random().percent(50) ? Type{1} : first.type.integer(1)), first, second));
}

void resize(IrWriter& ir) {
  const Value value = ir.any(ir.integerType());
  const unsigned bits = ir.anyWidth();
  ir.keep(bits == value.type.bits ? ir.emit(value.type, "freeze " + value.typed())
                                  : ir.resize(value, bits, ir.random().percent(50)));
}

void unaryIntrinsic(IrWriter& ir) {
  const Value value = ir.any(ir.integerType());
  const std::string name = ir.random().word({"abs", "ctlz", "cttz", "ctpop", "bitreverse", "bswap"});
  if (name == "abs" || name == "ctlz" || name == "cttz")
    return ir.keep(ir.call(value.type, name, {value, flag(false)}));
  const Value operand = name == "bswap" ? ir.resize(value, (value.type.bits + 15) / 16 * 16) : value;
  ir.keep(ir.call(operand.type, name, {operand}));
}

void binaryIntrinsic(IrWriter& ir) {
  const Type type = ir.integerType();
  const std::string name = ir.random().word(
      {"smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "scmp", "ucmp"});
  if (name.ends_with(".sat") && type.bits <= 16 && !ir.abilities().hasSoundSaturation) return;
  const Type result = name.ends_with("cmp") ? type.integer(std::max(2U, ir.anyWidth())) : type;
  ir.keep(ir.call(result, name, {ir.any(type), ir.any(type)}));
}

void funnelShift(IrWriter& ir) {
  const Value high = ir.any(ir.integerType());
  const Value low = ir.random().percent(40) ? high : ir.any(high.type);
  const bool isTooWide = high.type.bits > (high.type.lanes > 0 ? 64 : kMostHostBits);
  const Value amount = isTooWide ? ir.constant(high.type) : ir.any(high.type);
  ir.keep(ir.call(high.type, ir.random().word({"fshl", "fshr"}), {high, low, amount}));
}

void overflow(IrWriter& ir) {
  const Type type = ir.integerType();
  const std::string name = ir.random().word({"sadd", "uadd", "ssub", "usub", "smul", "umul"});
  const Value left = ir.any(type);
  Value right = ir.any(type);
  if (name.ends_with("mul")) right = ir.binary("ashr", right, ir.below(type, type.bits));
  const std::string pair = fill("{ $0, $1 }", {type.text(), type.integer(1).text()});
  const std::string both = pair + " " + ir.call(pair, name + ".with.overflow", {left, right});
  ir.keep(ir.emit(type, "extractvalue " + both + ", 0"));
  ir.keep(ir.emit(type.integer(1), "extractvalue " + both + ", 1"));
}

void hint(IrWriter& ir) {
  const Value value = ir.any({ir.anyWidth()});
  ir.line("call void @llvm.assume(" + ir.compare("uge", value, IrWriter::splat(value.type, "0")).typed() + ")");
  ir.line(ir.random().word({"call void @llvm.donothing()", "call void @llvm.sideeffect()"}));
  ir.keep(ir.call(value.type, "expect", {value, ir.constant(value.type)}));
}

/// For the operations that a runtime takes from its library.
Type libraryType(IrWriter& ir, Type type) {
  if (type.bits == 64 && !ir.abilities().hasSoundDoubles) type.bits = 32;
  return type;
}

/// A device without denormal floats may take one for a zero of either sign, and so what rounds to the least normal.
Value flushed(IrWriter& ir, const Value& value) {
  if (!value.type.isFloat || value.type.bits != 32 || ir.abilities().hasDenormalFloats) return value;
  const Value bits = ir.cast("bitcast", value, value.type.integer(32));
  const Value zero = IrWriter::splat(bits.type, "0");
  const Value magnitude = ir.binary("and", bits, IrWriter::splat(bits.type, "u0x7FFFFFFF"));
  const Value isTiny = ir.compare("ule", magnitude, IrWriter::splat(bits.type, "u0x00800000"));
  return ir.cast("bitcast", ir.select(isTiny, zero, bits), value.type);
}

void floatArithmetic(IrWriter& ir) {
  const Value left = ir.any(ir.floatType());
  const std::string operation = ir.random().word({"fadd", "fsub", "fmul", "fdiv", "frem", "fneg"});
  if (operation == "fneg") return ir.keep(ir.emit(left.type, "fneg " + left.typed()));
  if (operation == "frem") {
    const Value dividend = flushed(ir, ir.any(libraryType(ir, left.type)));
    return ir.keep(flushed(ir, ir.binary(operation, dividend, flushed(ir, ir.any(dividend.type)))));
  }
  const bool isExact = operation != "fdiv" || left.type.bits == 64;
  ir.keep(ir.binary(isExact ? operation : "fmul", left, ir.any(left.type)));
}

void floatUnary(IrWriter& ir) {
  const Type type = ir.floatType();
  const char* exactForDouble = type.bits == 64 ? "sqrt" : "fabs";
  const std::string name =
      ir.random().word({"fabs", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven", exactForDouble});
  const bool rounds = name != "fabs" && name != "sqrt" && name != "floor" && name != "ceil";
  const Value value = ir.any(rounds ? libraryType(ir, type) : type);
  // Optimisers do not keep the sign of the NaN that the root of a negative number gives.
  ir.keep(ir.call(value.type, name, {name == "sqrt" ? ir.call(value.type, "fabs", {value}) : value}));
}

void floatBinary(IrWriter& ir) {
  const std::string name = ir.random().word(
      {"copysign", "minimum", "maximum", "minimumnum", "maximumnum", "minnum", "maxnum", "fma", "ldexp"});
  const bool isFromLibrary = name == "fma" || name == "ldexp";
  const Type type = isFromLibrary ? libraryType(ir, ir.floatType()) : ir.floatType();
  std::vector<Value> arguments = {ir.any(type),
                                  name == "ldexp" ? ir.resize(ir.any(type.integer(8)), 32, true) : ir.any(type)};
  if (name == "fma" && type.bits == 16) return;  // The host rounds it twice.
  if (name == "fma") arguments.push_back(ir.any(type));
  if (isFromLibrary) {
    for (Value& argument : arguments) argument = flushed(ir, argument);
    return ir.keep(flushed(ir, ir.call(type, name, arguments)));
  }
  const Value result = ir.call(type, name, arguments);
  ir.keep(name == "minnum" || name == "maxnum" ? ir.withOneZero(result) : result);
}

void floatParts(IrWriter& ir) {
  const Type type = ir.floatType();
  const bool isFrexp = ir.random().percent(50) || type.bits == 16;  // The host has no modf of half.
  const Value value = ir.any(isFrexp ? type : libraryType(ir, type));
  const Type second = isFrexp ? value.type.integer(32) : value.type;
  const std::string pair = fill("{ $0, $1 }", {value.type.text(), second.text()});
  const std::string both = pair + " " + ir.call(pair, isFrexp ? "frexp" : "modf", {value});
  ir.keep(ir.emit(value.type, "extractvalue " + both + ", 0"));
  const Value other = ir.emit(second, "extractvalue " + both + ", 1");
  if (!isFrexp) return ir.keep(other);
  const Value isFinite = ir.call(value.type.integer(1), "is.fpclass", {value, {{32}, "504"}});
  ir.keep(ir.select(isFinite, other, IrWriter::splat(second, "0")));
}

void floatClass(IrWriter& ir) {
  const Type type = ir.floatType();
  const Value value = ir.cast("bitcast", ir.any(type.integer(type.bits)), type);
  ir.keep(ir.call(type.integer(1), "is.fpclass", {value, {{32}, std::to_string(ir.random().below(1024))}}));
}

void toFloat(IrWriter& ir) {
  const Type type = ir.floatType();
  Type other = ir.floatType().withLanes(type.lanes);
  if (type.bits == 16) other = libraryType(ir, other);
  if (other != type && ir.random().percent(40)) {
    return ir.keep(ir.cast(other.bits < type.bits ? "fpext" : "fptrunc", ir.any(other), type));
  }
  const unsigned bits = ir.anyWidth();
  const Value number = ir.any(type.integer(type.bits < 64 ? std::min(bits, kMostHostBits) : bits));
  ir.keep(ir.cast(ir.random().word({"sitofp", "uitofp"}), number, type));
}

void toInteger(IrWriter& ir) {
  const std::string operation = ir.random().word({"fptosi", "fptoui", "fptosi.sat", "fptoui.sat", "lrint", "llround"});
  const bool rounds = operation[0] == 'l';
  const Value value = ir.any(rounds ? libraryType(ir, ir.floatType()) : ir.floatType());

  const bool isLimited = operation.ends_with(".sat") || value.type.bits < 64;
  const unsigned bits = rounds ? 64 : ir.anyWidth();
  const Type type = value.type.integer(isLimited ? std::min(bits, kMostHostBits) : bits);
  if (operation.ends_with(".sat")) return ir.keep(ir.call(type, operation, {value}));
  if (rounds && (type.lanes > 0 || value.type.bits == 16)) return;

  const Value bound =
      ir.cast("uitofp", IrWriter::splat(type, llvm::toString(llvm::APInt::getSignedMinValue(type.bits), 10, false)),
              value.type);
  const Value magnitude = ir.call(value.type, "fabs", {value});
  const Value inRange = ir.select(ir.compare("olt", magnitude, bound), operation == "fptoui" ? magnitude : value,
                                  IrWriter::splat(value.type, "0.0"));
  ir.keep(rounds ? ir.call(type, operation, {inRange}) : ir.cast(operation, inRange, type));
}

}  // namespace

std::vector<Statement> numberStatements() {
  return {{arithmetic, 14}, {shift, 8},           {divide, 4},          {compare, 7},     {select, 3},
          {resize, 8},      {unaryIntrinsic, 6},  {binaryIntrinsic, 7}, {funnelShift, 3}, {overflow, 4},
          {hint, 1},        {floatArithmetic, 3}, {floatUnary, 2},      {floatBinary, 3}, {floatParts, 1},
          {floatClass, 1},  {toFloat, 3},         {toInteger, 4}};
}

}  // namespace ocl2spv::difftest
