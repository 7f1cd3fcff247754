#include "builtins/enqueue/ndranges.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "support/refusal.h"

namespace ocl2spv::builtins::ndranges {
namespace {

/// The places of the arguments. Place 0 is the result's, so it can stand for an argument that is left out.
struct Places {
  std::size_t global = 0;
  std::size_t local = 0;
  std::size_t offset = 0;
};

Value sizesArgument(Call& call, std::size_t place, unsigned dimensions) {
  Module& module = call.module();
  if (dimensions == 1) return place == 0 ? module.constant(module.sizeType(), 0) : call.argument(place);
  const Type type = module.arrayType(module.sizeType(), dimensions);
  if (place == 0)
    return module.composite(type, std::vector<spirv::Operand>(dimensions, module.constant(type.element(), 0)));
  const Value given = call.argument(place);
  if (given.type.isPointer()) return loadSizes(module, call.pointerArgument(place, type));
  if (given.type != type) throw Refusal(Code::BuiltinSignature, "an array must have one size_t for each dimension");
  return given;
}

Value emitRange(Call& call, Places places, unsigned dimensions) {
  Module& module = call.module();
  const Type range = call.passedType(0);
  const Type sizes = module.arrayType(module.sizeType(), 3);
  if (range.members() != std::vector{module.intType(32), sizes, sizes, sizes}) {
    throw Refusal(Code::BuiltinSignature, "its result is no ndrange_t");
  }
  const Value result = call.pointerArgument(0, range);
  const Value value =
      module.emit(spv::Op::OpBuildNDRange, range,
                  {sizesArgument(call, places.global, dimensions), sizesArgument(call, places.local, dimensions),
                   sizesArgument(call, places.offset, dimensions)});
  module.emitVoid(spv::Op::OpStore,
                  {result, value, spv::MemoryAccessMask::Aligned, spirv::Literal{module.addressBits() / 8}});
  return {};
}

}  // namespace

Value build(Call& call, unsigned dimensions) {
  switch (call.argumentCount() - 1) {
    case 1: return emitRange(call, {.global = 1}, dimensions);
    case 2: return emitRange(call, {.global = 1, .local = 2}, dimensions);
    default: return emitRange(call, {.global = 2, .local = 3, .offset = 1}, dimensions);
  }
}

Value buildSpelled(Call& call, unsigned dimensions) {
  return emitRange(call, {.global = 1, .local = 2, .offset = 3}, dimensions);
}

bool takesArrays(const Declaration& declaration) {
  return std::ranges::all_of(std::span(declaration.parameters).subspan(1),
                             [](Type type) { return type.opcode() == spv::Op::OpTypeArray; });
}

Value loadSizes(spirv::Module& module, Value pointer) {
  return module.emit(OpLoad, pointer.type.element(),
                     {pointer, spv::MemoryAccessMask::Aligned, spirv::Literal{module.addressBits() / 8}});
}

}  // namespace ocl2spv::builtins::ndranges
