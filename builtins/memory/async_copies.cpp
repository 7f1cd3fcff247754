#include "builtins/memory/async_copies.h"

#include <cstddef>
#include <cstdint>

#include "builtins/registry/arguments.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::async_copies {
namespace {

/// The only scope that OpenCL allows here. A spelled call must name it.
Value workGroupScope(const Call& call, bool isSpelled) {
  if (isSpelled) checkScope(requireConstant(call, 0, "scope"));
  return call.module().constant32(static_cast<std::uint32_t>(spv::Scope::Workgroup));
}

}  // namespace

void checkScope(std::optional<std::uint64_t> scope) {
  if (scope != static_cast<std::uint64_t>(spv::Scope::Workgroup))
    throw Refusal(Code::UnsupportedConstruct, "OpenCL has async copies only with the scope Workgroup");
}

Value copy(Call& call, bool isSpelled) {
  Module& module = call.module();
  const std::size_t to = isSpelled ? 1 : 0;
  const std::size_t event = call.argumentCount() - 1;
  const std::size_t count = to + 2;
  // Counts and strides are in elements, so the pointee decides how many bytes move. A 3-vector moves as four lanes.
  mangle::Type mangled = mangledType(call, to);
  if (mangled.lanes == 3) mangled.lanes = 4;
  const spirv::Type element = movedType(module, mangled);
  const Value stride = event == count + 1 ? module.constant(module.sizeType(), 1) : call.argument(count + 1);
  return module.emit(spv::Op::OpGroupAsyncCopy, call.resultType(),
                     {workGroupScope(call, isSpelled), call.pointerArgument(to, element),
                      call.pointerArgument(to + 1, element), call.argument(count), stride, call.argument(event)});
}

Value wait(Call& call, bool isSpelled) {
  Module& module = call.module();
  const std::size_t count = isSpelled ? 1 : 0;
  module.emitVoid(spv::Op::OpGroupWaitEvents,
                  {workGroupScope(call, isSpelled), call.argument(count),
                   call.pointerArgument(count + 1, module.handleType(spv::Op::OpTypeEvent))});
  return {};
}

}  // namespace ocl2spv::builtins::async_copies
