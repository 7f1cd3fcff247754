#include "builtins/dot/arm_dot.h"

#include "builtins/integer/word.h"
#include "builtins/registry/arguments.h"

namespace ocl2spv::builtins::arm_dot {

spirv::Value dot(Call& call, Overflow overflow) {
  const bool hasSign = isSigned(call, 0);
  const Word left = Word(call, 0).resized(32, hasSign);
  const Word right = Word(call, 1).resized(32, hasSign);
  const Word sum = left.apply(spv::Op::OpIMul, right).sumOfLanes();
  if (call.argumentCount() == 2) return sum.value();
  const Word start(call, 2);
  if (overflow == Overflow::Wraps) return (start + sum).value();
  return start.apply(hasSign ? OpenCLLIB::SAdd_sat : OpenCLLIB::UAdd_sat, sum).value();
}

}  // namespace ocl2spv::builtins::arm_dot
