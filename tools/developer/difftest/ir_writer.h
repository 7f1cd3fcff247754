// The means by which random statements of LLVM IR are written: types, a pool of values, and observation.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program.h"
#include "random.h"

namespace ocl2spv::difftest {

struct Type {
  unsigned bits = 32;
  unsigned lanes = 0;  ///< 0 for a scalar.
  bool isFloat = false;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] unsigned count() const { return lanes == 0 ? 1 : lanes; }
  [[nodiscard]] unsigned totalBits() const { return bits * count(); }
  [[nodiscard]] Type withLanes(unsigned newLanes) const { return {bits, newLanes, isFloat}; }
  [[nodiscard]] Type integer(unsigned newBits) const { return {newBits, lanes}; }
  bool operator==(const Type&) const = default;
};

struct Value {
  Type type;
  std::string name;

  [[nodiscard]] std::string typed() const { return type.text() + " " + name; }
};

/// No value in the pool is ever poison, and every NaN in it is the same one.
class IrWriter {
 public:
  IrWriter(std::uint64_t seed, const Abilities& abilities);

  Random& random() { return random_; }
  Abilities& abilities() { return abilities_; }

  // One program keeps to a few widths and lengths, so that its statements use each other's results.
  unsigned anyWidth() { return random_.from(widths_); }
  Type integerType();
  Type floatType();
  Type anyType() { return random_.percent(80) ? integerType() : floatType(); }
  Type asVector(Type type);

  /// A value from the pool, from the input or a constant.
  Value any(Type type);
  Value constant(Type type);
  static Value splat(Type type, const std::string& scalar);

  /// An unsigned value below `end`.
  Value below(Type type, unsigned end);

  /// Writes one line as it is.
  void line(const std::string& text);
  /// Writes an instruction and returns the name of its result.
  std::string name(const std::string& instruction);
  Value emit(Type type, const std::string& instruction) { return {type, name(instruction)}; }

  Value binary(const std::string& operation, const Value& left, const Value& right);
  Value compare(const std::string& predicate, const Value& left, const Value& right);
  Value select(const Value& condition, const Value& ifTrue, const Value& ifFalse);
  Value cast(const std::string& operation, const Value& value, Type type);
  Value resize(const Value& value, unsigned bits, bool isSigned = false);
  std::string call(const std::string& resultType, const std::string& intrinsic, const std::vector<Value>& arguments);
  Value call(Type type, const std::string& intrinsic, const std::vector<Value>& arguments);

  /// For an operation that may give either zero.
  Value withOneZero(const Value& value);

  /// Stores a result to the output and adds it to the pool.
  void keep(Value value);

  /// Returns a typed pointer to `bytes` of the output, for a statement that writes them itself.
  std::string reserveOutput(unsigned bytes, unsigned alignment, const std::string& statement);
  std::string inputAt(unsigned bytes, unsigned alignment);

  /// A new name for a value, a block or a global, without its sigil.
  std::string fresh();
  void startBlock(const std::string& label);
  [[nodiscard]] const std::string& block() const { return block_; }

  /// Values made after `mark` do not dominate what follows, and leave the pool.
  [[nodiscard]] std::size_t mark() const { return pool_.size(); }
  void forgetSince(std::size_t mark) { pool_.resize(mark); }

  /// Returns a typed pointer to a new private variable.
  std::string variable(const std::string& type);
  void define(const std::string& global) { globals_ += global + "\n"; }

  Program finish();

 private:
  std::string integerLiteral(unsigned bits);
  Value fromInput(Type type);
  Value withOneNan(const Value& value);
  Type withAnyLanes(Type type);

  Random random_;
  Abilities abilities_;
  std::string function_;
  std::vector<unsigned> widths_;
  std::vector<unsigned> floatWidths_;
  std::vector<unsigned> lengths_;
  std::vector<Value> pool_;
  std::string globals_;
  std::string variables_;
  std::string body_;
  std::string block_ = "entry";
  std::string lastInstruction_;
  unsigned names_ = 0;
  Program program_;
};

/// A kind of statement, and how often to choose it.
struct Statement {
  void (*write)(IrWriter&);
  unsigned weight;
};

// Each family has its own file.
std::vector<Statement> numberStatements();
std::vector<Statement> vectorStatements();
std::vector<Statement> memoryStatements();
std::vector<Statement> poisonStatements();
std::vector<Statement> spaceStatements();

/// Traps for some inputs, here or in a callee.
void writeTrap(IrWriter& ir);

}  // namespace ocl2spv::difftest
