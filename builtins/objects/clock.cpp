#include "builtins/objects/clock.h"

#include "builtins/arguments.h"
#include "target/features.h"

namespace ocl2spv::builtins::kernel_clock {

spirv::Value read(Call& call, spv::Scope scope) {
  call.module().rules().checkPart(target::clockPart(scope));
  return objects::scopedInstruction(call, spv::Op::OpReadClockKHR, scope);
}

spirv::Value spelledRead(Call& call) {
  const spirv::Value time = objects::spelledScopedInstruction(call, spv::Op::OpReadClockKHR, spv::Scope::Device);
  call.module().rules().checkPart(target::clockPart(static_cast<spv::Scope>(requireConstant(call, 0, "scope"))));
  return time;
}

}  // namespace ocl2spv::builtins::kernel_clock
