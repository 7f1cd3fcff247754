// LLVM's own atomic instructions, written by the same code as the atomic builtins.
#pragma once

#include <cstdint>

#include "spirv/module.h"

namespace ocl2spv::builtins {

enum class Update : std::uint8_t {
  Exchange,
  Add,
  Subtract,
  Increment,  ///< This and Decrement take no value.
  Decrement,
  And,
  Nand,
  Or,
  Xor,
  SignedMax,
  SignedMin,
  UnsignedMax,
  UnsignedMin,
  FloatAdd,
  FloatSubtract,
  FloatMax,
  FloatMin,
  FloatMaximum,
  FloatMinimum,
  FloatMaximumNumber,
  FloatMinimumNumber,
  IncrementWrap,
  DecrementWrap,
  SubtractIfNoWrap,
  SubtractSaturated,
};

struct Ordering {
  spv::Scope scope = spv::Scope::CrossDevice;
  spv::MemorySemanticsMask order = spv::MemorySemanticsMask::MaskNone;  ///< One order bit, and no storage bits.
  /// The program is OpenCL C 1.x, where an order means no more than mem_fence does.
  bool isOfOpenCl1 = false;
};

struct ExchangeResult {
  spirv::Value old;
  spirv::Value succeeded;
};

// Each pointer points to the type of the value: an integer, a float or a pointer. All may throw Refusal.
spirv::Value atomicLoad(spirv::Module& module, spirv::Value pointer, Ordering ordering);
void atomicStore(spirv::Module& module, spirv::Value pointer, spirv::Value value, Ordering ordering);
spirv::Value atomicUpdate(spirv::Module& module, Update update, spirv::Value pointer, spirv::Value value,
                          Ordering ordering);
ExchangeResult atomicCompareExchange(spirv::Module& module, spirv::Value pointer, spirv::Value expected,
                                     spirv::Value desired, Ordering ordering, spv::MemorySemanticsMask failureOrder);
void fence(spirv::Module& module, Ordering ordering);

}  // namespace ocl2spv::builtins
