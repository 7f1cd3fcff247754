#pragma once

#include <cstdint>
#include <string_view>

namespace ocl2spv::input {

enum class FileKind : std::uint8_t {
  Bitcode,
  Text,
  Empty,
  Spirv,
  SpirvAssembly,
  Object,
  Archive,
  OffloadBundle,
  PrecompiledHeader,
  Source,
  Unknown,
};

/// Tells from its content what a file is. Text means LLVM IR.
FileKind sniff(std::string_view bytes);

/// What a file of a kind that cannot be read is, and what to do about it.
std::string_view explain(FileKind kind);

}  // namespace ocl2spv::input
