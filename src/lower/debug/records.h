#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <spirv/unified1/OpenCLDebugInfo100.h>
#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <type_traits>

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

/// An operand of a record. A number is a literal in OpenCL's format, and a constant in the others.
struct Field {
  // NOLINTBEGIN(*-explicit-constructor): lists are written as for spirv::Operand.
  Field(spirv::Id id) : operand(id) {}
  Field(spirv::Type type) : operand(type) {}
  Field(spirv::Literal literal) : operand(literal), isNumber(true) {}
  template <typename Enum>
    requires std::is_enum_v<Enum>
  Field(Enum enumerant) : operand(enumerant), isNumber(true) {}
  // NOLINTEND(*-explicit-constructor)

  spirv::Operand operand;
  bool isNumber = false;
};
using Fields = llvm::SmallVector<Field, 10>;

/// OpenCL's format lacks it. The formats share the numbers of their other instructions.
inline constexpr std::uint32_t kFunctionDefinition = 101;

/// Writes the instructions of one of the formats. Linked inputs share one compilation unit.
class Records {
 public:
  Records(spirv::Module& module, Files& files, const llvm::DICompileUnit& unit, DebugFormat format);

  [[nodiscard]] bool is(DebugFormat format) const { return format_ == format; }

  /// Among the module's globals. `id` is for a record that was referred to ahead of itself.
  spirv::Id add(std::uint32_t instruction, llvm::ArrayRef<Field> fields, spirv::Id id = {});
  /// In the current block.
  void emit(std::uint32_t instruction, llvm::ArrayRef<Field> fields);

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
  llvm::SmallVector<spirv::Operand, 10> operandsFor(llvm::ArrayRef<Field> fields);

  spirv::Module& module_;
  Files& files_;
  DebugFormat format_;
  spirv::Id set_;
  spirv::Type void_;
  spirv::Id none_;
  spirv::Id unit_;
  llvm::DenseMap<const llvm::DIFile*, spirv::Id> sources_;
};

inline constexpr spirv::Literal kNoColumn{0};

}  // namespace ocl2spv::lower::debug
