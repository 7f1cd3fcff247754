// It is read from memory, since a file may have been replaced by now.
#include "source/build_id.h"

#include <clang/Basic/Version.h>
#include <link.h>
#include <llvm/TargetParser/Host.h>

#include <span>
#include <string_view>

namespace ocl2spv::source {
namespace {

std::string_view idOf(const dl_phdr_info& file) {
  for (const auto& segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    const auto padded = [&](std::size_t size) { return (size + segment.p_align - 1) & ~(segment.p_align - 1); };
    for (std::size_t at = 0; at < segment.p_memsz;) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
      const auto* const place = reinterpret_cast<const char*>(file.dlpi_addr + segment.p_vaddr + at);
      const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(place);
      const std::size_t head = padded(sizeof note + note.n_namesz);
      if (note.n_type == NT_GNU_BUILD_ID) return {place + head, note.n_descsz};
      at += head + padded(note.n_descsz);
    }
  }
  return {};
}

std::string_view idOfFileWith(auto* function) {
  struct Search {
    ElfW(Addr) address;
    std::string_view id;
  } search{.address = reinterpret_cast<ElfW(Addr)>(function)};
  const auto look = [](dl_phdr_info* file, std::size_t /*size*/, void* data) {
    auto& [address, id] = *static_cast<Search*>(data);
    for (const auto& segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
      if (segment.p_type == PT_LOAD && address - file->dlpi_addr - segment.p_vaddr < segment.p_memsz) id = idOf(*file);
    }
    return id.empty() ? 0 : 1;
  };
  dl_iterate_phdr(look, &search);
  return search.id;
}

}  // namespace

const std::string& buildId() {
  static const std::string kAll = [] {
    std::string all;
    // They are three files if LLVM is shared, and each can be upgraded alone.
    for (const std::string_view id :
         {idOfFileWith(&idOf), idOfFileWith(&llvm::sys::getProcessTriple), idOfFileWith(&clang::getClangFullVersion)}) {
      if (id.empty()) return std::string();
      all += id;
    }
    return all;
  }();
  return kAll;
}

}  // namespace ocl2spv::source
