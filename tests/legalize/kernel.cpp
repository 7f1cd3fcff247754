#include "kernel.h"

#include <sstream>
#include <utility>

#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

constexpr std::string_view kKeep = "keep ";
constexpr std::string_view kInput = " = input ";

template <class Output>
Output run(const std::string& ir, const Longs& input, Output output) {
  Program::fromSpirv(translateIr(ir), "-cl-std=CL3.0").run("k", {}, {buffer(input), buffer(output)});
  return output;
}

}  // namespace

std::string kernel(std::string_view body, std::string_view globals) {
  std::ostringstream text;
  text << globals << "\ndefine spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {\nentry:\n";
  std::istringstream lines{std::string(body)};
  unsigned kept = 0;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (line.starts_with(kKeep)) {
      text << "%kept" << kept << " = getelementptr i64, ptr addrspace(1) %out, i32 " << kept << '\n';
      text << "store " << line.substr(kKeep.size()) << ", ptr addrspace(1) %kept" << kept << '\n';
      ++kept;
    } else if (const std::size_t mark = line.find(kInput); mark != std::string::npos) {
      const std::string name = line.substr(0, mark);
      const std::size_t type = mark + kInput.size();
      const std::size_t word = line.rfind(' ');
      text << name << ".at = getelementptr i64, ptr addrspace(1) %in, i32" << line.substr(word) << '\n';
      text << name << " = load " << line.substr(type, word - type) << ", ptr addrspace(1) " << name << ".at, align 8\n";
    } else {
      text << line << '\n';
    }
  }
  text << "ret void\n}\n";
  return text.str();
}

Longs keptValues(std::string_view body, const Longs& input, std::string_view globals) {
  std::size_t count = 0;
  for (std::size_t at = body.find(kKeep); at != std::string_view::npos; at = body.find(kKeep, at + 1)) ++count;
  return run(kernel(body, globals), input, Longs(count));
}

Bytes writtenBytes(std::string_view body, const Longs& input, Bytes output, std::string_view globals) {
  return run(kernel(body, globals), input, std::move(output));
}

}  // namespace ocl2spv::test
