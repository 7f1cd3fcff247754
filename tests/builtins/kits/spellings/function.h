#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "harness/module_view.h"
#include "harness/translate.h"
#include "ledger/ledger.h"
#include "sources.h"

namespace ocl2spv::test {

/// A library of one function, whose parameters are the operands to look for.
class Function : public ModuleView {
 public:
  explicit Function(const Words& words) : ModuleView(words) {}
  explicit Function(const std::string& source, const Options& options = {}, const Allowed& allowed = {})
      : ModuleView(translateIr(ledger::inspected(compile(spelled(Spelling::OpenClC, "", source)),
                                                 "No runtime has the feature, or no value shows it"),
                               options, allowed)) {}

  /// For builtins that no runtime can run, for this reason.
  static Function unrunnable(std::string_view reason, const std::string& source, const Allowed& allowed = {}) {
    return Function(
        translateIr(ledger::inspected(compile(spelled(Spelling::OpenClC, "", source)), reason), {}, allowed));
  }

  [[nodiscard]] std::uint32_t parameter(std::size_t index) const {
    return all(spv::Op::OpFunctionParameter).at(index).result;
  }
  [[nodiscard]] std::uint32_t returned() const { return only(spv::Op::OpReturnValue)[0]; }
};

}  // namespace ocl2spv::test
