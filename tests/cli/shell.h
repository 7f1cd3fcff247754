#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/compile.h"
#include "harness/files.h"
#include "harness/module_view.h"
#include "harness/process.h"

namespace ocl2spv::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

/// Runs commands as a user types them, in a folder that starts with fill.bc and with our programs on PATH.
class Shell : public testing::Test {
 protected:
  Shell();

  [[nodiscard]] ProcessResult run(const std::string& script) const;
  /// Requires status 0 and nothing on standard error. Returns standard output.
  std::string succeed(const std::string& script) const;
  /// Requires this status, all the parts on standard error, and nothing on standard output.
  void fail(const std::string& script, int status, const std::vector<std::string>& parts) const;

  void write(const std::string& name, const std::string& bytes) const { folder_.write(name, bytes); }
  [[nodiscard]] std::string read(const std::string& name) const { return readFile(folder_.path(name)); }
  /// The module in a file, which must be valid.
  [[nodiscard]] ModuleView module(const std::string& name, const std::vector<std::string>& imports = {}) const;
  /// Every name in the folder, hidden ones too, sorted.
  [[nodiscard]] std::vector<std::string> files() const;

 private:
  TempFolder folder_;
};

/// The source of fill.bc: the kernels "fill" and "clear", and the function "triple".
extern const char* const kFillSource;

/// The text of a module that takes a good many milliseconds and mebibytes to translate.
std::string largeModule();

}  // namespace ocl2spv::test
