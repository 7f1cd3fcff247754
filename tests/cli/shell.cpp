#include "shell.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "harness/paths.h"
#include "harness/translate.h"

namespace ocl2spv::test {

const char* const kFillSource = R"(
  __attribute__((noinline)) int triple(int x) { return 3 * x; }
  kernel void fill(global int* out, int base) { out[get_global_id(0)] = triple(base) + get_global_id(0); }
  kernel void clear(global int* out) { out[get_global_id(0)] = 0; }
)";

std::string largeModule() {
  std::string text = "target triple = \"spir64\"\ndefine spir_kernel void @k(ptr addrspace(1) %p) {\n";
  for (int line = 0; line < 100'000; ++line)
    text += "store volatile i32 " + std::to_string(line) + ", ptr addrspace(1) %p\n";
  return text + "ret void\n}\n";
}

Shell::Shell() {
  static const std::string bitcode = compile(kFillSource, {.flags = "-cl-std=CL1.2"});
  write("fill.bc", bitcode);
}

ProcessResult Shell::run(const std::string& script) const {
  const std::string path = "PATH=" + buildPath("bin") + ":" + std::getenv("PATH");
  return runProcess({"bash", "-e", "-o", "pipefail", "-c", script},
                    {.environment = {path, "LC_ALL=C"}, .folder = folder_.path()});
}

std::string Shell::succeed(const std::string& script) const {
  const ProcessResult result = run(script);
  EXPECT_EQ(result.status, 0) << script;
  EXPECT_EQ(result.err, "") << script;
  return result.out;
}

void Shell::fail(const std::string& script, int status, const std::vector<std::string>& parts) const {
  const ProcessResult result = run(script);
  EXPECT_EQ(result.status, status) << script << "\n" << result.err;
  EXPECT_EQ(result.out, "") << script;
  for (const std::string& part : parts) EXPECT_THAT(result.err, HasSubstr(part)) << script;
}

ModuleView Shell::module(const std::string& name, const std::vector<std::string>& imports) const {
  const Words words = asWords(read(name));
  requireValid(words, {}, {.imports = imports});
  return ModuleView(words);
}

std::vector<std::string> Shell::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path()))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace ocl2spv::test
