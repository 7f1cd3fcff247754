// The one place that writes atomic instructions, for the builtins of every spelling and for LLVM's own atomics.
//
// OpenCL has atomics for integers of 32 and 64 bits, and with an extension for float addition, minimum and maximum.
// Other values of those sizes travel as integers, an update without an instruction is a compare-exchange loop, and a
// value of 8 or 16 bits is a field of the aligned word around it. Memory that only one work-item can write needs no
// atomic at all.
#pragma once

#include <functional>

#include "builtins/atomics/memory_instructions.h"
#include "builtins/atomics/memory_model.h"
#include "spirv/module.h"

namespace ocl2spv::builtins {

class AtomicObject {
 public:
  /// `pointer` points to the type of the value.
  AtomicObject(spirv::Module& module, spirv::Value pointer, OperandBits scope, OperandBits semantics);

  [[nodiscard]] spirv::Type type() const { return pointer_.type.element(); }

  spirv::Value load();
  void store(spirv::Value value);
  /// Returns the old value.
  spirv::Value update(Update update, spirv::Value value);
  /// Compares bits, not values, and never fails spuriously.
  ExchangeResult compareExchange(spirv::Value expected, spirv::Value desired, OperandBits failureSemantics);
  /// Of a 32-bit integer. Returns a boolean.
  spirv::Value testAndSet();
  void clear();

 private:
  /// The integer that atomic instructions work on, and where in it the value is.
  struct Word {
    spirv::Value pointer;
    spirv::Value shift;  ///< No value if the value fills the word.
  };
  using Change = std::function<spirv::Value(spirv::Value old)>;

  [[nodiscard]] bool isShared() const;
  /// Whether a load or a store is written as an update.
  [[nodiscard]] bool mustUpdate() const;
  [[nodiscard]] bool fillsWord() const { return bits_ >= 32; }
  Word word();
  spirv::Value toBits(spirv::Value value);
  spirv::Value fromBits(spirv::Value bits);
  spirv::Value extract(const Word& word, spirv::Value contents);
  spirv::Value insert(const Word& word, spirv::Value contents, spirv::Value value);
  /// Replaces the value by what `change` makes of it, and returns the old one.
  spirv::Value modify(const Change& change);
  /// No value if the target has no instruction for it.
  spirv::Value floatUpdate(Update update, spirv::Value value);

  spirv::Module& module_;
  spirv::Value pointer_;
  unsigned bits_;
  OperandBits scope_;
  OperandBits semantics_;
};

}  // namespace ocl2spv::builtins
