#include "lower/debug/records.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Path.h>

#include <limits>
#include <string>

namespace ocl2spv::lower::debug {
namespace {

// Names in debug information are no reason to refuse a module, so one that fits no instruction is cut.
spirv::Id stringOf(spirv::Module& module, llvm::StringRef text) {
  return module.string(text.take_front(spirv::kMaxInstructionWords));
}

}  // namespace

spirv::Id Files::name(const llvm::DIFile* file) {
  spirv::Id& id = names_[file];
  if (id) return id;
  std::string path = file != nullptr ? file->getFilename().str() : "";
  if (!path.empty() && !file->getDirectory().empty() && llvm::sys::path::is_relative(path)) {
    path = (file->getDirectory() + "/" + path).str();
  }
  id = stringOf(module_, path);
  return id;
}

Records::Records(spirv::Module& module, Files& files, const llvm::DICompileUnit& unit)
    : module_(module), files_(files), set_(module.extendedSet("OpenCL.DebugInfo.100")), void_(module.voidType()) {
  constexpr spirv::Literal kFormatVersion{0x10000};
  constexpr spirv::Literal kDwarfVersion{4};
  none_ = add(OpenCLDebugInfo100DebugInfoNone, {});
  unit_ = add(OpenCLDebugInfo100DebugCompilationUnit,
              {kFormatVersion, kDwarfVersion, source(unit.getFile()), spv::SourceLanguage::OpenCL_C});
}

spirv::Id Records::add(OpenCLDebugInfo100Instructions instruction, spirv::Operands operands, spirv::Id id) {
  if (!id) id = module_.newId();
  module_.declareExtended(id, set_, instruction, void_, operands);
  return id;
}

void Records::emit(OpenCLDebugInfo100Instructions instruction, spirv::Operands operands) {
  module_.extended(set_, instruction, void_, operands);
}

spirv::Id Records::source(const llvm::DIFile* file) {
  spirv::Id& id = sources_[file];
  if (!id) id = add(OpenCLDebugInfo100DebugSource, {files_.name(file)});
  return id;
}

spirv::Id Records::text(llvm::StringRef text) { return stringOf(module_, text); }

spirv::Id Records::number(std::uint64_t value) {
  const bool isWide =
      value > std::numeric_limits<std::uint32_t>::max() && module_.rules().allowsCapability(spv::Capability::Int64);
  return module_.constant(module_.intType(isWide ? 64 : 32), value).id;
}

spv::StorageClass Records::storage(spv::StorageClass wanted) {
  if (wanted != spv::StorageClass::Generic) return wanted;
  if (!module_.rules().allowsCapability(spv::Capability::GenericPointer)) return spv::StorageClass::Function;
  module_.require(spv::Capability::GenericPointer);
  return wanted;
}

}  // namespace ocl2spv::lower::debug
