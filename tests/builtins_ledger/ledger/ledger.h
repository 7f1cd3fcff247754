// The record of which builtins the tests have really exercised. The test builtins_ledger fails on a name of the
// registry that no passing test has entered.
//
// Both functions take bitcode or .ll text, enter every builtin that it calls, and return it:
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

/// The test checks the translation operand by operand. The reason why no runtime can run it goes into the docs.
std::string inspected(std::string ir, std::string_view reason);

}  // namespace ocl2spv::test::ledger
