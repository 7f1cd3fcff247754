#include "fixture.h"

#include <string>

#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {

Program buildIr(std::string_view ir) {
  return Program::fromSpirv(translateIr(ledger::run(std::string(ir))), "-cl-std=CL3.0");
}

Program buildSource(std::string_view source, const Clang& clang) { return buildIr(compile(source, clang)); }

INSTANTIATE_TEST_SUITE_P(Objects, Spelled, testing::Values(Spelling::OpenClC, Spelling::Spirv),
                         testing::PrintToStringParamName());

}  // namespace ocl2spv::test
