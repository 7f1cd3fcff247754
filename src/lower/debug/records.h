#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <spirv/unified1/OpenCLDebugInfo100.h>

#include <cstdint>

#include "spirv/module.h"

namespace ocl2spv::lower::debug {

/// The names of source files, as OpString.
class Files {
 public:
  explicit Files(spirv::Module& module) : module_(module) {}

  spirv::Id name(const llvm::DIFile* file);

 private:
  spirv::Module& module_;
  llvm::DenseMap<const llvm::DIFile*, spirv::Id> names_;
};

/// Writes the instructions of OpenCL.DebugInfo.100. Linked inputs share one compilation unit.
class Records {
 public:
  Records(spirv::Module& module, Files& files, const llvm::DICompileUnit& unit);

  /// Among the module's globals. `id` is for a record that was referred to ahead of itself.
  spirv::Id add(OpenCLDebugInfo100Instructions instruction, spirv::Operands operands, spirv::Id id = {});
  /// In the current block.
  void emit(OpenCLDebugInfo100Instructions instruction, spirv::Operands operands);

  [[nodiscard]] spirv::Module& module() const { return module_; }
  [[nodiscard]] spirv::Id unit() const { return unit_; }
  [[nodiscard]] spirv::Id none() const { return none_; }
  spirv::Id source(const llvm::DIFile* file);
  spirv::Id text(llvm::StringRef text);
  /// A constant, which is 64 bits wide only if it must be and the target allows it.
  spirv::Id number(std::uint64_t value);
  /// Declares the capability of a pointer's storage class. Where the target lacks it, the pointer shows as private.
  spv::StorageClass storage(spv::StorageClass wanted);

 private:
  spirv::Module& module_;
  Files& files_;
  spirv::Id set_;
  spirv::Type void_;
  spirv::Id none_;
  spirv::Id unit_;
  llvm::DenseMap<const llvm::DIFile*, spirv::Id> sources_;
};

inline constexpr spirv::Literal kNoColumn{0};

}  // namespace ocl2spv::lower::debug
