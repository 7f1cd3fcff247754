// Files that the assembler builds into the program, in a table that needs no relocation.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

/// For asm(): OCL2SPV_BEGIN_FILES("kTable") OCL2SPV_FILE("name", "path")... OCL2SPV_END_FILES
///
/// Each entry is the size of its content, its name and its content. The last two end with a zero and are aligned.
#define OCL2SPV_BEGIN_FILES(table) \
  ".pushsection .rodata." table ", \"a\"\n.balign 4\n.globl " table "\n.hidden " table "\n" table ":\n"
#define OCL2SPV_FILE(name, path) \
  ".int 2f - 1f\n.asciz \"" name "\"\n.balign 4\n1: .incbin \"" path "\"\n2: .byte 0\n.balign 4\n"
#define OCL2SPV_END_FILES ".int 0\n.popsection"

namespace ocl2spv {

/// Empty if the table has no file of this name.
inline std::string_view embeddedFile(const char* table, std::string_view wanted) {
  const auto past = [](std::string_view text) { return text.data() + (text.size() / 4 + 1) * 4; };
  for (std::uint32_t size = 0; std::memcpy(&size, table, sizeof size), size != 0;) {
    const std::string_view name = table + sizeof size;
    const std::string_view content(past(name), size);
    if (name == wanted) return content;
    table = past(content);
  }
  return {};
}

}  // namespace ocl2spv
