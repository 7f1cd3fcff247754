// What a shader gets from the host and the device: descriptors, push constants, specialisation and built-in variables.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <ocl2spv/vulkan_interface.hpp>

#include <map>
#include <tuple>

#include "ir/shader_calls.h"
#include "lower/addresses.h"
#include "lower/types.h"

namespace ocl2spv::lower {

class Resources {
 public:
  Resources(spirv::Module& module, Types& types, const VulkanInterface& interface);

  spirv::Value write(Scope& scope, const llvm::CallInst& call, ir::ShaderCall what);
  /// A variable in private or local memory.
  spirv::Value declare(const llvm::GlobalVariable& variable);
  spirv::Value specialised(std::uint32_t id, spirv::Type type, std::uint64_t usual);

  /// The variables that were used since the last time. Only a kernel uses any.
  std::vector<spirv::Operand> takeUsed();

 private:
  using Binding = std::pair<std::uint32_t, std::uint32_t>;  // With its set first.

  spirv::Value variable(spirv::Type type, spv::StorageClass storage, std::optional<Binding> binding);
  spirv::Value word(const llvm::CallInst& call, bool isPushed);
  spirv::Value descriptor(spirv::Type type, const llvm::CallInst& call, unsigned setPlace);
  spirv::Value accessImage(Scope& scope, const llvm::CallInst& call, ir::ShaderCall what);
  spirv::Value lengthOf(const llvm::ArrayType& fixed, const llvm::MDNode& growth);

  spirv::Module& module_;
  Types& types_;
  llvm::StringMap<const VulkanKernel*> kernels_;
  std::map<std::uint32_t, spirv::Type> blocks_;  // By their words.
  std::map<std::pair<std::uint32_t, std::optional<Binding>>, spirv::Value> variables_;
  std::map<std::tuple<std::uint32_t, unsigned, std::uint64_t>, spirv::Value> specialised_;
  llvm::SetVector<std::uint32_t> used_;
};

}  // namespace ocl2spv::lower
