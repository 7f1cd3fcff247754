#include "lower/debug/records.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Support/Path.h>

#include <array>
#include <limits>
#include <string>

namespace ocl2spv::lower::debug {
namespace {

/// In the order of DebugFormat.
constexpr std::array kSetNames{"OpenCL.DebugInfo.100", "NonSemantic.Shader.DebugInfo.100",
                               "NonSemantic.Shader.DebugInfo.200"};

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

Records::Records(spirv::Module& module, Files& files, const llvm::DICompileUnit& unit, DebugFormat format)
    : module_(module),
      files_(files),
      format_(format),
      set_(module.extendedSet(kSetNames.at(static_cast<std::size_t>(format)))),
      void_(module.voidType()) {
  constexpr spirv::Literal kFormatVersion{0x10000};
  constexpr spirv::Literal kDwarfVersion{4};
  none_ = add(OpenCLDebugInfo100DebugInfoNone, {});
  // Debuggers read expressions in the unit's language. The oldest validators know only the C++ of OpenCL 2.2.
  const bool isCxx =
      !is(DebugFormat::OpenCl100) && !unit.getSourceLanguage().hasVersionedName() &&
      llvm::dwarf::isCPlusPlus(static_cast<llvm::dwarf::SourceLanguage>(unit.getSourceLanguage().getName()));
  Fields fields{kFormatVersion, kDwarfVersion, source(unit.getFile()),
                isCxx ? spv::SourceLanguage::OpenCL_CPP : spv::SourceLanguage::OpenCL_C};
  if (is(DebugFormat::NonSemantic200)) fields.emplace_back(text(unit.getProducer()));
  unit_ = add(OpenCLDebugInfo100DebugCompilationUnit, fields);
}

llvm::SmallVector<spirv::Operand, 10> Records::operandsFor(llvm::ArrayRef<Field> fields) {
  llvm::SmallVector<spirv::Operand, 10> operands;
  for (const auto& [operand, isNumber] : fields)
    operands.push_back(isNumber && !is(DebugFormat::OpenCl100) ? module_.constant32(operand.word) : operand);
  return operands;
}

spirv::Id Records::add(std::uint32_t instruction, llvm::ArrayRef<Field> fields, spirv::Id id) {
  const auto operands = operandsFor(fields);
  if (!id) id = module_.newId();
  // In these two, version 200 has other operands than 100. The validator knows only those of 100, and every reader of
  // 200 also reads 100, so they are taken from that set.
  const bool differs =
      instruction == OpenCLDebugInfo100DebugTypeArray || instruction == OpenCLDebugInfo100DebugInlinedAt;
  const spirv::Id set = differs && is(DebugFormat::NonSemantic200) ? module_.extendedSet(kSetNames[1]) : set_;
  module_.declareExtended(id, set, instruction, void_, {operands});
  return id;
}

void Records::emit(std::uint32_t instruction, llvm::ArrayRef<Field> fields) {
  const auto operands = operandsFor(fields);
  module_.extended(set_, instruction, void_, {operands});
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
