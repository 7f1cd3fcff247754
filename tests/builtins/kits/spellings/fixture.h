#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "harness/compile.h"
#include "harness/runtime.h"
#include "sources.h"

namespace ocl2spv::test {

/// Translates and builds a program whose results the test goes on to check.
Program buildIr(std::string_view ir);
Program buildSource(std::string_view source, const Clang& clang = {});

/// A test that runs once with OpenCL C's names and once with the __spirv_ ones.
class Spelled : public testing::TestWithParam<Spelling> {
 protected:
  static Program build(std::string_view macros, std::string_view source, const Clang& clang = {}) {
    return buildSource(spelled(GetParam(), macros, source), clang);
  }
};

inline bool deviceHas(std::string_view feature) { return Device::current().has(feature); }

}  // namespace ocl2spv::test
