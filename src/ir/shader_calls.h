// What only a shader has. The passes for Vulkan say it in calls that the lowering knows.
#pragma once

#include <optional>

#include "ir/builder.h"

namespace ocl2spv::ir {

/// All arguments are constants, apart from a coordinate and a texel.
enum class ShaderCall : std::uint8_t {
  Input,        ///< (spv::BuiltIn)
  PushedWord,   ///< (index)
  UniformWord,  ///< (index), in the kernel's buffer of arguments.
  Specialised,  ///< (id, default)
  Shared,       ///< (PushConstantKind or kSubGroupSize). No such call reaches the lowering.
  // These start with an image: poison of its type, its Channel, its set and its binding.
  ImageSize,
  ImageRead,    ///< (image..., coordinate)
  ImageWrite,   ///< (image..., coordinate, texel)
  ImageSample,  ///< (image..., coordinate, the sampler's set and binding)
};
enum class Channel : std::uint8_t { Float, Signed, Unsigned };
inline constexpr unsigned kImageArguments = 4;
inline constexpr unsigned kSubGroupSize = 100;

Value* callShader(Builder& builder, ShaderCall what, Type* result, llvm::ArrayRef<Value*> arguments);
std::optional<ShaderCall> shaderCallOf(const Function& function);

inline std::uint64_t numberAt(const CallInst& call, unsigned index) {
  return llvm::cast<ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

/// Metadata of an array in local or private memory that specialisation makes longer. It has a node for each part: the
/// id and the default of a count, the bytes for each, and the power of two to which the part is rounded up.
inline constexpr llvm::StringLiteral kGrowthKind = "ocl2spv.growth";

/// NonSemantic.ClspvReflection gives a program's data as a string, with two digits for each byte.
inline constexpr std::size_t kDataBytesInOneString = 131064;

}  // namespace ocl2spv::ir
