#include "builtins/images/image_queries.h"

#include "builtins/images/image_shapes.h"
#include "spirv/operations.h"

namespace ocl2spv::builtins {
namespace image_queries {
namespace {

using images::planeDimensions;
using images::sizeLanes;
using spirv::ImageShape;

const ImageShape& shapeOf(const Declaration& declaration) { return declaration.parameters[0].image(); }

/// The extents of a layer and then the number of layers, at level 0 unless a second argument names another.
Value querySize(Call& call) {
  Module& module = call.module();
  const Value image = call.argument(0);
  const Type type = module.vectorType(module.intType(32), sizeLanes(image.type.image()));
  if (!images::hasLevels(image.type.image())) return module.emit(OpImageQuerySize, type, {image});
  if (call.argumentCount() == 1) return module.emit(OpImageQuerySizeLod, type, {image, module.constant32(0)});
  images::checkLevel(call, 1);
  return module.emit(OpImageQuerySizeLod, type, {image, call.argument(1)});
}

Value laneOf(Module& module, Value size, unsigned lane) {
  return size.type.isVector() ? module.emit(OpCompositeExtract, size.type.scalar(), {size, Literal{lane}}) : size;
}

}  // namespace

Value extent(Call& call, unsigned dimension) { return laneOf(call.module(), querySize(call), dimension); }

Value extents(Call& call) {
  Module& module = call.module();
  const Value size = querySize(call);
  const Type result = call.resultType();
  if (size.type == result) return size;
  if (result.lanes() == 2) return module.emit(OpVectorShuffle, result, {size, size, Literal{0}, Literal{1}});
  return module.emit(OpVectorShuffle, result,
                     {size, module.null(size.type), Literal{0}, Literal{1}, Literal{2}, Literal{3}});
}

Value layerCount(Call& call) {
  const Value size = querySize(call);
  const Value count = laneOf(call.module(), size, size.type.lanes() - 1);
  return spirv::resize(call.module(), count, call.resultType(), /*isSigned=*/false);
}

Value spelledSize(Call& call) {
  return spirv::resize(call.module(), querySize(call), call.resultType(), /*isSigned=*/false);
}

bool hasHeight(const Declaration& declaration) { return planeDimensions(shapeOf(declaration)) >= 2; }
bool hasDepth(const Declaration& declaration) { return planeDimensions(shapeOf(declaration)) == 3; }
bool hasLayers(const Declaration& declaration) { return shapeOf(declaration).arrayed; }
bool hasLevels(const Declaration& declaration) { return images::hasLevels(shapeOf(declaration)); }
bool hasSamples(const Declaration& declaration) { return shapeOf(declaration).multisampled; }

bool suitsExtents(const Declaration& declaration) {
  return declaration.result.lanes() == images::padded(planeDimensions(shapeOf(declaration)));
}

bool suitsSpelledSize(const Declaration& declaration) {
  return declaration.result.lanes() == sizeLanes(shapeOf(declaration));
}

}  // namespace image_queries

spirv::Value generate(Call& call, ImageQuery what) {
  spirv::Module& module = call.module();
  const spirv::Value value = module.emit(what.opcode, call.resultType(), {call.argument(0)});
  return what.base == 0 ? value : module.emit(spv::Op::OpIAdd, value.type, {value, module.constant32(what.base)});
}

}  // namespace ocl2spv::builtins
