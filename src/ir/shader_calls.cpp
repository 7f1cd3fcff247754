#include "ir/shader_calls.h"

#include <array>

namespace ocl2spv::ir {
namespace {

constexpr llvm::StringLiteral kShaderPrefix = "ocl2spv.shader.";
/// In the order of ShaderCall.
constexpr auto kShaderCallNames = std::to_array<llvm::StringRef>(
    {"input", "pushed", "uniform", "specialised", "shared", "size", "read", "write", "sample"});

}  // namespace

Value* callShader(Builder& builder, ShaderCall what, Type* result, llvm::ArrayRef<Value*> arguments) {
  return builder.callSymbol((kShaderPrefix + kShaderCallNames.at(static_cast<std::size_t>(what))).str(), result,
                            arguments);
}

std::optional<ShaderCall> shaderCallOf(const Function& function) {
  llvm::StringRef name = function.getName();
  if (!function.isDeclaration() || !name.consume_front(kShaderPrefix)) return std::nullopt;
  const auto* found = llvm::find(kShaderCallNames, name.split('.').first);
  if (found == kShaderCallNames.end()) return std::nullopt;
  return static_cast<ShaderCall>(found - kShaderCallNames.begin());
}

}  // namespace ocl2spv::ir
