// Both spellings first gather an Access, and the same two functions then write it.
#include "builtins/images/image_access.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "builtins/images/image_shapes.h"
#include "builtins/registry/arguments.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::image_access {
namespace {

using images::padded;
using images::planeDimensions;
using images::sizeLanes;
using spirv::ImageShape;
using spirv::Operand;
using Mask = spv::ImageOperandsMask;

struct Access {
  Value image;  ///< Sampled or not.
  Value coordinate;
  Channels channels = Channels::Other;
  Mask selector = Mask::MaskNone;  ///< Lod, Grad, Sample or none: OpenCL has no access with two of them.
  std::vector<Value> selection;    ///< The selector's values.
};

bool isSampled(Type image) { return image.opcode() == OpTypeSampledImage; }

/// Completes an instruction's operands with the mask and its values.
std::vector<Operand> withImageOperands(Module& module, std::vector<Operand> operands, const Access& access) {
  Mask mask = access.selector;
  if (access.channels != Channels::Other && module.takeVersionForHint(spirv::version1(4))) {
    mask = mask | (access.channels == Channels::Signed ? Mask::SignExtend : Mask::ZeroExtend);
  }
  if (mask != Mask::MaskNone) operands.emplace_back(mask);
  operands.insert(operands.end(), access.selection.begin(), access.selection.end());
  return operands;
}

/// SPIR-V takes exactly one lane for each dimension of a layer, where OpenCL C pads three to four.
Value trimGradient(Module& module, Value gradient) {
  if (gradient.type.lanes() != 4) return gradient;
  return module.emit(OpVectorShuffle, module.vectorType(gradient.type.scalar(), 3),
                     {gradient, gradient, Literal{0}, Literal{1}, Literal{2}});
}

/// OpenCL demands four lanes where a __spirv_ call may pass three, and ignores the last.
Value padCoordinate(Module& module, Value coordinate) {
  if (coordinate.type.lanes() != 3) return coordinate;
  return module.emit(OpVectorShuffle, module.vectorType(coordinate.type.scalar(), 4),
                     {coordinate, coordinate, Literal{0}, Literal{1}, Literal{2}, Literal{2}});
}

/// What OpenCL has for a texel of this type. Sampling gives four lanes even from a depth image.
Type wholeTexel(Module& module, Type image, Type texel) {
  const bool isDepth = image.image().depth && !isSampled(image);
  return module.vectorType(texel.isInteger() ? module.intType(32) : texel.scalar(), isDepth ? 1 : 4);
}

Value emitRead(Module& module, const Access& access, Type result) {
  const std::vector<Operand> operands = withImageOperands(module, {access.image, access.coordinate}, access);
  Value texel = module.emit(isSampled(access.image.type) ? OpImageSampleExplicitLod : OpImageRead,
                            wholeTexel(module, access.image.type, result), operands);
  if (result.lanes() != texel.type.lanes()) {
    std::vector<Operand> lanes(result.isVector() ? 2 : 1, texel);
    for (std::uint32_t lane = 0; lane < result.lanes(); ++lane) lanes.emplace_back(Literal{lane});
    texel = module.emit(result.isVector() ? OpVectorShuffle : OpCompositeExtract,
                        module.vectorType(texel.type.scalar(), result.lanes()), lanes);
  }
  return spirv::resize(module, texel, result, false);
}

void emitWrite(Module& module, const Access& access, Value texel) {
  const Type whole = wholeTexel(module, access.image.type, texel.type);
  if (whole.width() != texel.type.width() && access.channels == Channels::Other)
    throw Refusal(Code::BuiltinSignature, "its mangled name or its mask must give the sign of the texel");
  texel = spirv::resize(module, texel, module.vectorType(whole.scalar(), texel.type.lanes()),
                        access.channels == Channels::Signed);
  if (texel.type != whole) {
    std::vector<Operand> lanes;
    lanes.reserve(4);
    for (std::uint32_t lane = 0; lane < texel.type.lanes(); ++lane)
      lanes.emplace_back(texel.type.isVector() ? module.emit(OpCompositeExtract, whole.scalar(), {texel, Literal{lane}})
                                               : texel);
    lanes.resize(4, module.constant(whole.scalar(), 0));
    texel = module.emit(OpCompositeConstruct, whole, lanes);
  }
  module.emitVoid(OpImageWrite, withImageOperands(module, {access.image, access.coordinate, texel}, access));
}

/// Takes the selector's values from the arguments from `first` on.
void select(Call& call, Access& access, Mask selector, std::size_t first) {
  access.selector = selector;
  if (selector != Mask::Grad) {
    access.selection = {call.argument(first)};
    return;
  }
  access.selection = {trimGradient(call.module(), call.argument(first)),
                      trimGradient(call.module(), call.argument(first + 1))};
}

Value combine(Call& call) {
  const Value image = call.argument(0);
  return call.module().emit(OpSampledImage, call.module().sampledImageType(image.type), {image, call.argument(1)});
}

Access gatherSampledRead(Call& call) {
  Access access{.coordinate = call.argument(2)};
  if (call.argumentCount() > 3) {
    select(call, access, call.argumentCount() == 4 ? Mask::Lod : Mask::Grad, 3);
  } else {
    access.selector = Mask::Lod;
    access.selection = {call.module().constant(call.module().floatType(32), 0)};
  }
  access.image = combine(call);
  return access;
}

Channels channelsOf(const mangle::Type& texel) {
  if (!texel.isInteger()) return Channels::Other;
  return texel.kind == mangle::Kind::Signed ? Channels::Signed : Channels::Unsigned;
}

/// Whether a selector that a __spirv_ call names suits the image and the arguments from `first` on.
bool suitsSelector(Call& call, Type image, Mask selector, std::size_t first) {
  const std::size_t count = call.argumentCount() - first;
  const ImageShape& shape = image.image();
  const auto isGradient = [&](std::size_t index) {
    return padded(call.argument(index).type.lanes()) == padded(planeDimensions(shape));
  };
  switch (selector) {
    case Mask::MaskNone: return count == 0 && !isSampled(image) && !shape.multisampled;
    case Mask::Sample: return count == 1 && shape.multisampled;
    case Mask::Lod: return count == 1 && images::hasLevels(shape) && !call.argument(first).type.isVector();
    case Mask::Grad: return count == 2 && isGradient(first) && isGradient(first + 1);
    default: return false;
  }
}

/// `place` is that of the mask, which may be left out. Without a sign in the mask, the texel's mangled type has one.
Access gatherSpelled(Call& call, std::size_t place, const mangle::Type* texel) {
  Access access{.image = call.argument(0), .coordinate = padCoordinate(call.module(), call.argument(1))};
  const bool hasMask = place < call.argumentCount();
  const auto bits = static_cast<std::uint32_t>(hasMask ? requireConstant(call, place, "mask of image operands") : 0);
  constexpr auto signExtend = static_cast<std::uint32_t>(Mask::SignExtend);
  constexpr auto zeroExtend = static_cast<std::uint32_t>(Mask::ZeroExtend);
  if (texel != nullptr) access.channels = channelsOf(*texel);
  if ((bits & signExtend) != 0) access.channels = Channels::Signed;
  if ((bits & zeroExtend) != 0) access.channels = Channels::Unsigned;

  const auto selector = static_cast<Mask>(bits & ~(signExtend | zeroExtend));
  const std::size_t first = hasMask ? place + 1 : place;
  if (!suitsSelector(call, access.image.type, selector, first)) {
    throw Refusal(Code::BuiltinSignature, "the mask of image operands, " + std::to_string(bits) +
                                              ", does not suit OpenCL, the image or the arguments after it");
  }
  if (selector == Mask::Lod) images::checkLevel(call, first);
  // Level 0 is the default, and runtimes without mipmaps do not expect to see it named.
  const bool isDefault = selector == Mask::Lod && !isSampled(access.image.type) && call.constantArgument(first) == 0U;
  if (selector != Mask::MaskNone && !isDefault) select(call, access, selector, first);
  return access;
}

bool suitsCoordinate(const ImageShape& shape, Type coordinate) {
  return padded(coordinate.lanes()) == padded(sizeLanes(shape));
}

bool suitsTexel(const ImageShape& shape, Type texel) {
  return shape.depth ? !texel.isVector() && texel.isFloat() && texel.width() == 32 : texel.isVector();
}

bool isReadable(const ImageShape& shape) { return shape.access != spv::AccessQualifier::WriteOnly; }

}  // namespace

Value read(Call& call, Channels channels) {
  Access access;
  if (call.argument(1).type.opcode() == OpTypeSampler) {
    access = gatherSampledRead(call);
  } else {
    access = {.image = call.argument(0), .coordinate = call.argument(1)};
    if (call.argumentCount() == 3) select(call, access, Mask::Sample, 2);
  }
  access.channels = channels;
  return emitRead(call.module(), access, call.resultType());
}

Value write(Call& call, Channels channels) {
  Access access{.image = call.argument(0), .coordinate = call.argument(1), .channels = channels};
  // The level stands before the texel.
  if (call.argumentCount() == 4) select(call, access, Mask::Lod, 2);
  emitWrite(call.module(), access, call.argument(call.argumentCount() - 1));
  return {};
}

Value spelledRead(Call& call) {
  const std::optional<mangle::Type>& texel = call.signature().result;
  return emitRead(call.module(), gatherSpelled(call, 2, texel ? &*texel : nullptr), call.resultType());
}

Value spelledWrite(Call& call) {
  const Access access = gatherSpelled(call, 3, call.signature().isMangled ? &mangledType(call, 2) : nullptr);
  emitWrite(call.module(), access, call.argument(2));
  return {};
}

Value sampledImage(Call& call) { return combine(call); }

bool suitsRead(const Declaration& declaration) {
  const ImageShape& shape = declaration.parameters[0].image();
  return isReadable(shape) && suitsCoordinate(shape, declaration.parameters[1]) &&
         suitsTexel(shape, declaration.result) && shape.multisampled == (declaration.parameters.size() == 3);
}

bool suitsSampledRead(const Declaration& declaration) {
  const std::vector<Type>& parameters = declaration.parameters;
  const ImageShape& shape = parameters[0].image();
  const bool suitsGradients = parameters.size() < 5 || (parameters[3] == parameters[4] &&
                                                        parameters[3].lanes() == padded(planeDimensions(shape)));
  return isReadable(shape) && images::hasLevels(shape) && suitsCoordinate(shape, parameters[2]) &&
         suitsTexel(shape, declaration.result) && suitsGradients;
}

bool suitsWrite(const Declaration& declaration) {
  const std::vector<Type>& parameters = declaration.parameters;
  const ImageShape& shape = parameters[0].image();
  return kIsWritable<0>(declaration) && !shape.multisampled && suitsCoordinate(shape, parameters[1]) &&
         suitsTexel(shape, parameters.back()) && (parameters.size() == 3 || images::hasLevels(shape));
}

bool suitsSpelledRead(const Declaration& declaration) {
  const Type image = declaration.parameters[0];
  const ImageShape& shape = image.image();
  const bool isWholeSample = isSampled(image) && declaration.result.isVector();
  return isReadable(shape) && suitsCoordinate(shape, declaration.parameters[1]) &&
         (isWholeSample || !shape.depth || suitsTexel(shape, declaration.result));
}

bool suitsSpelledWrite(const Declaration& declaration) {
  const ImageShape& shape = declaration.parameters[0].image();
  return kIsWritable<0>(declaration) && !shape.multisampled && suitsCoordinate(shape, declaration.parameters[1]) &&
         (!shape.depth || suitsTexel(shape, declaration.parameters[2]));
}

bool suitsSampledImage(const Declaration& declaration) {
  const Type image = declaration.parameters[0];
  return declaration.result.element() == image && isReadable(image.image()) && images::hasLevels(image.image());
}

}  // namespace ocl2spv::builtins::image_access
