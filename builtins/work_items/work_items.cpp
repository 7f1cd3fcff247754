#include "builtins/work_items/work_items.h"

#include <algorithm>
#include <optional>

#include "builtins/registry/registry.h"
#include "spirv/operations.h"

namespace ocl2spv::builtins {
namespace work_items {
namespace {

using enum spv::Op;

constexpr std::uint32_t kDimensions = 3;

Type typeOf(Module& module, Shape shape) {
  switch (shape) {
    case Shape::Index: return module.sizeType();
    case Shape::Count: return module.intType(32);
    case Shape::Mask: return module.vectorType(module.intType(32), 4);
    default: return module.vectorType(module.sizeType(), kDimensions);
  }
}

Value load(Module& module, spv::BuiltIn builtIn, Shape shape) {
  const Type type = typeOf(module, shape);
  return module.emit(OpLoad, type, {module.builtInVariable(builtIn, type)});
}

Value loadDimension(Call& call, spv::BuiltIn builtIn, Shape shape) {
  Module& module = call.module();
  const Type size = module.sizeType();
  const auto beyond = [&] { return module.constant(size, shape == Shape::Extent ? 1 : 0); };
  if (const std::optional<std::uint64_t> known = call.constantArgument(0)) {
    if (*known >= kDimensions) return beyond();
    const spirv::Literal lane{static_cast<std::uint32_t>(*known)};
    return module.emit(OpCompositeExtract, size, {load(module, builtIn, shape), lane});
  }
  // Reading a lane that does not exist is undefined even if the result is not used.
  const Value dimension = call.argument(0);
  const Value exists = spirv::compare(module, OpULessThan, dimension, module.constant32(kDimensions));
  const Value lane = spirv::select(module, exists, dimension, module.constant32(0));
  const Value value = module.emit(OpVectorExtractDynamic, size, {load(module, builtIn, shape), lane});
  return spirv::select(module, exists, value, beyond());
}

}  // namespace
}  // namespace work_items

spirv::Value generate(Call& call, BuiltInVariable what) {
  const spirv::Value value = call.argumentCount() == 0 ? work_items::load(call.module(), what.builtIn, what.shape)
                                                       : work_items::loadDimension(call, what.builtIn, what.shape);
  return spirv::resize(call.module(), value, call.resultType(), /*isSigned=*/false);
}

spirv::Value resolveVariable(spirv::Module& module, std::string_view symbol) {
  using work_items::kVariables;
  // The masks came from an extension, and some front ends still use its names.
  if (symbol.ends_with("MaskKHR")) symbol.remove_suffix(3);
  const auto* variable = std::ranges::find(kVariables, symbol, &work_items::Variable::symbol);
  if (variable == kVariables.end()) return {};
  if (!variable->feature.empty()) module.rules().checkOpenClFeature(variable->feature);
  return module.builtInVariable(variable->builtIn, work_items::typeOf(module, variable->shape));
}

}  // namespace ocl2spv::builtins
