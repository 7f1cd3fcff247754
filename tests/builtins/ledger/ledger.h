// The record of which rows and overloads of the registry the tests have checked. The test builtins_ledger fails on a
// row that no passing test has entered, and builtins_swap_sweep on one whose tests do not notice another instruction.
//
// Both functions take bitcode or .ll text, enter every builtin that it calls, and return the IR to translate:
//
//   Program::fromSpirv(translateIr(ledger::run(compile(source))))
//
// The entries count once the current test has passed.
#pragma once

#include <string>
#include <string_view>

namespace ocl2spv::test::ledger {

/// The test runs this module on the current runtime and compares its results with a reference.
std::string run(std::string ir);

/// The test checks the translation operand by operand. The reason why no run would do goes into the docs.
std::string inspected(std::string ir, std::string_view reason);

/// During the swap sweep, the name whose instruction is swapped; otherwise empty. A test may then check only that.
std::string swappedName();

}  // namespace ocl2spv::test::ledger
