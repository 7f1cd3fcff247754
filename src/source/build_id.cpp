// It is read from memory, since the file may have been replaced by now.
#include "source/build_id.h"

#include <link.h>

#include <span>

// NOLINTNEXTLINE(*-reserved-identifier,readability-identifier-naming): the linker's name.
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;

namespace ocl2spv::source {

std::string_view buildId() {
  const char* const image = reinterpret_cast<const char*>(&__ehdr_start);
  const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(image + __ehdr_start.e_phoff), __ehdr_start.e_phnum);
  ElfW(Addr) start = 0;
  for (const auto& segment : segments) {
    if (segment.p_type == PT_LOAD && segment.p_offset == 0) start = segment.p_vaddr;
    if (segment.p_type != PT_NOTE) continue;
    const auto padded = [&](std::size_t size) { return (size + segment.p_align - 1) & ~(segment.p_align - 1); };
    for (std::size_t at = 0; at < segment.p_memsz;) {
      const char* const place = image + (segment.p_vaddr - start) + at;
      const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(place);
      const std::size_t head = padded(sizeof note + note.n_namesz);
      if (note.n_type == NT_GNU_BUILD_ID) return {place + head, note.n_descsz};
      at += head + padded(note.n_descsz);
    }
  }
  return {};
}

}  // namespace ocl2spv::source
