// Finds what SPIR-V cannot express. Every instruction of every run passes through here, and nearly all are fine.
#pragma once

#include <array>
#include <cstdint>

#include "passes/job.h"

namespace ocl2spv::passes::legalize {

/// Each finding names the rewrite that removes it.
enum Finding : std::uint32_t {
  kConstants = 1 << 0,
  kMemoryTypes = 1 << 1,
  kIntrinsics = 1 << 2,
  kVectors = 1 << 3,
  kWideOperations = 1 << 4,
  kIntegers = 1 << 5,
  kBooleans = 1 << 6,
  kAggregateSelects = 1 << 7,
  kLongSwitches = 1 << 8,
  kLongPhis = 1 << 9,
  kDecoratedConversions = 1 << 16,
  kShortFloats = 1 << 17,
  kFearsPoison = 1 << 18,  ///< Dealt with once the whole module is legal.

  // These are facts about a type, and ask for no rewrite by themselves.
  kHoldsBoolean = 1 << 10,
  kHoldsLongStruct = 1 << 11,
  kHoldsLongArray = 1 << 12,
  kHoldsEmptyArray = 1 << 13,
};
using Findings = unsigned;

inline constexpr Findings kOddInRegisters = kVectors | kIntegers;
inline constexpr Findings kOddInMemory = kOddInRegisters | kHoldsBoolean | kHoldsLongStruct;

/// The attributes that say what a pointer parameter points to.
inline constexpr std::array kPointeeAttributes = {llvm::Attribute::ByVal, llvm::Attribute::ByRef,
                                                  llvm::Attribute::StructRet};

/// Throws a Refusal where a limit on widths, lengths or nesting is passed.
class Scanner {
 public:
  explicit Scanner(const target::Rules& rules) : rules_(rules) {}

  Findings of(const Function& function);
  Findings of(const Instruction& instruction);

  Findings of(const Type* type, unsigned depth = 0) {
    if (const auto* integer = llvm::dyn_cast<llvm::IntegerType>(type)) {
      if (isNumberWidth(integer->getBitWidth())) return 0;
      if (integer->getBitWidth() == 1) return kHoldsBoolean;
    } else if (type == lastPlainVector_ || (!type->isVectorTy() && !type->isAggregateType())) {
      return 0;
    }
    return ofUncommon(type, depth);
  }

  /// Whether the lowering cannot write this constant, even once its own type is legal.
  bool isUnwritable(const Constant* constant, unsigned depth = 0);

  /// Whether the operation of `expression` has no constant form in SPIR-V, whatever its operands are.
  bool isOddExpression(const ConstantExpr& expression);

  /// To be called when constants may have been destroyed.
  void forgetConstants() { unwritable_.clear(); }

 private:
  Findings ofUncommon(const Type* type, unsigned depth);
  Findings ofOperation(const Instruction& instruction, Findings result);
  /// For an operation that computes with `value`.
  [[nodiscard]] Findings asFloat(const Value* value) const;
  Findings ofAccess(const Type* type);
  Findings ofCall(const CallInst& call);
  Findings ofParameters(const llvm::AttributeList& attributes);

  const target::Rules& rules_;
  const Type* lastPlainVector_ = nullptr;
  llvm::DenseMap<const Type*, Findings> aggregates_;
  llvm::DenseMap<const Constant*, bool> unwritable_;
};

}  // namespace ocl2spv::passes::legalize
