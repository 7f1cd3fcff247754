#include "builtins/objects/events.h"

namespace ocl2spv::builtins::events {

spirv::Value listArgument(Call& call, std::size_t index) {
  return call.pointerArgument(index, call.module().handleType(OpTypeDeviceEvent));
}

spirv::Value marker(Call& call) {
  return call.module().emit(OpEnqueueMarker, call.resultType(),
                            {call.argument(0), call.argument(1), listArgument(call, 2), listArgument(call, 3)});
}

}  // namespace ocl2spv::builtins::events
