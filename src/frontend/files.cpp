#include "frontend/files.h"

#include <llvm/Support/Endian.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <memory>
#include <tuple>
#include <utility>

// Each header is the size of its text, its name and its text. The last two end with a zero, as Clang's lexer needs.
#define OCL2SPV_HEADER(name, path) ".int 2f - 1f\n.asciz \"" name "\"\n1: .incbin \"" path "\"\n2: .byte 0\n.balign 4\n"
asm(".pushsection .rodata.ocl2spv_headers, \"a\"\n.balign 4\n.globl kOcl2spvHeaders\n.hidden kOcl2spvHeaders\n"
    "kOcl2spvHeaders:\n"
#include "built_in_headers.inc"
    ".int 0\n.popsection");
#undef OCL2SPV_HEADER

extern "C" const char kOcl2spvHeaders[];  // NOLINT(*-c-arrays)

namespace ocl2spv::frontend {
namespace {

/// Clang crashes on its own definitions of these macros. The null event is SPIR-V's, whose bits are zero.
constexpr llvm::StringLiteral kAmendments = R"(#pragma clang system_header
#define __OCL2SPV_HANDLE(TYPE, BITS) static inline __attribute__((always_inline)) TYPE __ocl2spv_null_##TYPE(void) { \
  volatile __SIZE_TYPE__ __bits = BITS; return *(volatile __private TYPE*)&__bits; }
#if defined(__OPENCL_CPP_VERSION__) || __OPENCL_C_VERSION__ >= 200
#ifdef __opencl_c_device_enqueue
__OCL2SPV_HANDLE(clk_event_t, 0)
#undef CLK_NULL_EVENT
#define CLK_NULL_EVENT (__ocl2spv_null_clk_event_t())
#endif
#ifdef __opencl_c_pipes
__OCL2SPV_HANDLE(reserve_id_t, __SIZE_MAX__)
#undef CLK_NULL_RESERVE_ID
#define CLK_NULL_RESERVE_ID (__ocl2spv_null_reserve_id_t())
#endif
#endif
)";

template <typename Visit>
void forEachBuiltInHeader(Visit visit) {
  for (const char* entry = kOcl2spvHeaders;;) {
    const auto size = llvm::support::endian::read32(entry, llvm::endianness::native);
    if (size == 0) return;
    const llvm::StringRef name = entry + sizeof size;
    const llvm::StringRef text(name.end() + 1, size);
    visit(name, text);
    entry += llvm::alignTo(text.end() + 1 - entry, sizeof size);
  }
}

}  // namespace

llvm::StringRef builtInHeader(llvm::StringRef name) {
  llvm::StringRef found;
  forEachBuiltInHeader([&](llvm::StringRef own, llvm::StringRef text) { found = own == name ? text : found; });
  return found;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> filesFor(const Request& request) {
  const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  forEachBuiltInHeader([&](llvm::StringRef name, llvm::StringRef text) {
    memory->addFile(builtInPath(name), 0, llvm::MemoryBuffer::getMemBuffer(text, name));
  });
  memory->addFile(builtInPath(kAmendmentsHeader), 0, llvm::MemoryBuffer::getMemBuffer(kAmendments, kAmendmentsHeader));
  for (const File& file : request.files)
    memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy(file.text, file.path));
  if (!request.readsFiles) {
    std::ignore = memory->setCurrentWorkingDirectory("/");
    return memory;
  }
  std::unique_ptr<llvm::vfs::FileSystem> disk = llvm::vfs::createPhysicalFileSystem();
  // The current folder may have been deleted, which an overlay does not survive.
  if (!disk->getCurrentWorkingDirectory()) std::ignore = disk->setCurrentWorkingDirectory("/");
  const auto both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(disk));
  both->pushOverlay(memory);
  return both;
}

}  // namespace ocl2spv::frontend
