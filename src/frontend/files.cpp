#include "frontend/files.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <memory>
#include <tuple>
#include <utility>

#include "support/embedded.h"

asm(OCL2SPV_BEGIN_FILES("kOcl2spvHeaders")
#include "built_in_headers.inc"
        OCL2SPV_END_FILES);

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
#if defined(cl_khr_extended_async_copies) || defined(cl_khr_async_work_group_copy_fence) || \
    defined(cl_khr_work_group_uniform_arithmetic) || defined(cl_intel_subgroup_2d_block_io) || \
    defined(cl_intel_subgroup_matrix_multiply_accumulate)
#include <ocl2spv-extensions.h>
#endif
)";

llvm::StringRef clangsHeader(llvm::StringRef name) { return embeddedFile(kOcl2spvHeaders, name); }

/// Were the marks to change, this would declare nothing, and the full header would have its turn.
std::string vendorHeader() {
  const llvm::StringRef full = clangsHeader(kFullHeader);
  const std::size_t end = full.rfind("#pragma OPENCL EXTENSION all : disable");
  const std::size_t start = full.take_front(end).find("\n#if defined(cl_intel_subgroups)\n");
  return R"(#pragma clang system_header
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#define __ovld __attribute__((overloadable))
#define __conv __attribute__((convergent))
#define __purefn __attribute__((pure))
#define __cnfn __attribute__((const))
)" + full.slice(start, end).str() +
         "#pragma OPENCL EXTENSION all : disable\n#undef __ovld\n#undef __conv\n#undef __purefn\n#undef __cnfn\n";
}

/// LLVM takes a digest of each file that is added, so a built-in header is added only when it is asked for.
class MemoryFiles : public llvm::vfs::InMemoryFileSystem {
 public:
  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    offer(path.str());
    return InMemoryFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    offer(path.str());
    return InMemoryFileSystem::openFileForRead(path);
  }

  void offer(llvm::StringRef path) {
    if (!path.starts_with(kResourceFolder) || InMemoryFileSystem::status(path)) return;
    const llvm::StringRef name = llvm::sys::path::filename(path);
    const llvm::StringRef text = builtInHeader(name);
    if (!text.empty()) addFile(builtInPath(name), 0, llvm::MemoryBuffer::getMemBuffer(text, name));
  }
};

}  // namespace

llvm::StringRef builtInHeader(llvm::StringRef name) {
  if (name == kAmendmentsHeader) return kAmendments;
  if (name != kVendorHeader) return clangsHeader(name);
  static const std::string* const kText = new std::string(vendorHeader());  // Other threads may outlive a destructor.
  return *kText;
}

Files filesFor(const Request& request, Outcome& outcome) {
  const auto memory = llvm::makeIntrusiveRefCnt<MemoryFiles>();
  memory->offer(builtInPath(kBaseHeader));
  for (const dialect::File& file : request.files) {
    memory->offer(file.path);
    memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy(file.text, file.path));
  }
  if (!request.readsFiles) {
    std::ignore = memory->setCurrentWorkingDirectory("/");
    return memory;
  }
  Files disk = llvm::vfs::createPhysicalFileSystem();
  // The current folder may have been deleted, which an overlay does not survive.
  if (!disk->getCurrentWorkingDirectory()) std::ignore = disk->setCurrentWorkingDirectory("/");
  if (request.notesProbes) disk = watched(std::move(disk), outcome);
  const auto both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(disk));
  both->pushOverlay(memory);
  return both;
}

}  // namespace ocl2spv::frontend
