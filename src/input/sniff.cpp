#include "input/sniff.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/BinaryFormat/Magic.h>

#include <array>

#include "support/text.h"

namespace ocl2spv::input {
namespace {

llvm::StringRef afterIrComments(llvm::StringRef text) {
  for (text = text.ltrim(); text.starts_with(";") || text.starts_with("/*"); text = text.ltrim()) {
    text = text.split(text.starts_with(";") ? "\n" : "*/").second;
  }
  return text;
}

bool startsLikeIr(llvm::StringRef code) {
  constexpr std::array<std::string_view, 6> kKeywords = {"attributes", "declare",         "define",
                                                         "module",     "source_filename", "target"};
  if (code.empty() || llvm::StringRef("%@!$^").contains(code.front())) return true;
  const std::string_view word = code.take_while([](char letter) { return llvm::isAlpha(letter) || letter == '_'; });
  return llvm::is_contained(kKeywords, word);
}

FileKind sniffText(llvm::StringRef text) {
  if (text.trim().empty()) return FileKind::Empty;
  if (text.contains('\0')) return FileKind::Unknown;
  const llvm::StringRef code = afterIrComments(text);
  if (code.starts_with("OpCapability")) return FileKind::SpirvAssembly;
  if (startsLikeIr(code)) return FileKind::Text;
  const bool looksLikeC = code.starts_with("#") || code.starts_with("//") || (code.contains('(') && code.contains('{'));
  return looksLikeC ? FileKind::Source : FileKind::Unknown;
}

}  // namespace

FileKind sniff(std::string_view bytes) {
  switch (llvm::identify_magic(bytes)) {
    case llvm::file_magic::bitcode: return FileKind::Bitcode;
    case llvm::file_magic::spirv_object: return FileKind::Spirv;
    case llvm::file_magic::archive: return FileKind::Archive;
    case llvm::file_magic::clang_ast: return FileKind::PrecompiledHeader;
    case llvm::file_magic::cuda_fatbinary:
    case llvm::file_magic::offload_binary:
    case llvm::file_magic::offload_bundle:
    case llvm::file_magic::offload_bundle_compressed: return FileKind::OffloadBundle;
    case llvm::file_magic::unknown: break;
    default:
      // Some object formats have a magic of two letters, with which text may begin as well.
      if (bytes.find('\0') != std::string_view::npos) return FileKind::Object;
  }
  return sniffText(decodedText(bytes));
}

std::string_view explain(FileKind kind) {
  switch (kind) {
    case FileKind::Empty: return "the file is empty; check the step that should have written LLVM bitcode to it";
    case FileKind::Spirv:
      return "the file is already a SPIR-V module; ocl2spv translates LLVM bitcode, which clang writes with -emit-llvm";
    case FileKind::SpirvAssembly: return "the file is SPIR-V assembly, not LLVM IR; assemble it with spirv-as";
    case FileKind::Object:
      return "the file is an object file or an executable, not LLVM bitcode; "
             "compile the source with 'clang -target spir64 -c -emit-llvm'";
    case FileKind::Archive:
      return "the file is an archive, not LLVM bitcode; extract its members with 'llvm-ar x' and give them as inputs";
    case FileKind::OffloadBundle:
      return "the file is an offload bundle, not LLVM bitcode; "
             "compile the source with '--offload-device-only --no-gpu-bundle-output -emit-llvm'";
    case FileKind::PrecompiledHeader:
      return "the file is a precompiled header or a clang AST, not LLVM bitcode; "
             "compile the source with 'clang -target spir64 -c -emit-llvm'";
    case FileKind::Source:
      return "the file looks like OpenCL source, not LLVM bitcode; compile it with "
             "'clang -target spir64 -c -emit-llvm', or give it to the ocl2spv command under a name that ends in .cl";
    default:
      return "the file is neither LLVM bitcode nor LLVM IR as text; "
             "compile OpenCL source with 'clang -target spir64 -c -emit-llvm'";
  }
}

}  // namespace ocl2spv::input
