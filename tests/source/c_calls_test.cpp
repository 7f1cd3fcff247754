#include <gmock/gmock.h>
#include <ocl2spv/source.h>

#include <array>
#include <memory>
#include <string_view>

#include "harness/files.h"
#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using Answer = std::unique_ptr<ocl2spv_result, decltype(&ocl2spv_result_destroy)>;

Answer held(ocl2spv_result* result) { return {result, ocl2spv_result_destroy}; }
ocl2spv_input inputOf(const char* name, std::string_view text) { return {name, text.data(), text.size()}; }

TEST(SourceInC, CompilesApartAndLinks) {
  const ocl2spv_input header = inputOf("f.h", "int f(void);");
  const ocl2spv_input caller = inputOf("a.cl", "#include \"f.h\"\nkernel void k(global int* p) { *p = f(); }");
  const ocl2spv_input callee = inputOf(nullptr, "int f(void) { return N; }");
  const Answer first = held(ocl2spv_compile(&caller, nullptr, &header, 1, nullptr));
  const Answer second = held(ocl2spv_compile(&callee, "-DN=3", nullptr, 0, nullptr));
  EXPECT_TRUE(ocl2spv_result_ok(first.get()) && ocl2spv_result_ok(second.get()));
  const std::array objects{ocl2spv_result_bitcode(first.get()), ocl2spv_result_bitcode(second.get())};
  EXPECT_STREQ(objects[0].name, "a.cl");
  const Answer linked = held(ocl2spv_translate(objects.data(), objects.size(), nullptr));
  requireValid({ocl2spv_result_words(linked.get()), ocl2spv_result_word_count(linked.get())});
}

TEST(SourceInC, PrecompilesAndLinksThroughACache) {
  const TempFolder folder;
  const std::unique_ptr<ocl2spv_options, decltype(&ocl2spv_options_destroy)> options(ocl2spv_options_create(),
                                                                                     ocl2spv_options_destroy);
  ASSERT_TRUE(ocl2spv_options_set_cache(options.get(), folder.path().c_str(), 0));
  const ocl2spv_input source = inputOf("a.cl", "kernel void k(global int* p) { *p = 1; }");
  for (const std::string_view stage : {"link", "cache"}) {
    const Answer object = held(ocl2spv_precompile(&source, nullptr, nullptr, 0, options.get()));
    const ocl2spv_input bitcode = ocl2spv_result_bitcode(object.get());
    const Answer linked = held(ocl2spv_link(&bitcode, 1, true, options.get()));
    requireValid({ocl2spv_result_words(linked.get()), ocl2spv_result_word_count(linked.get())});
    EXPECT_EQ(ocl2spv_result_stage_time(linked.get(), 0)->stage, stage);
  }
}

TEST(SourceInC, FailsWithDiagnosticsAndALog) {
  const std::unique_ptr<ocl2spv_options, decltype(&ocl2spv_options_destroy)> options(ocl2spv_options_create(),
                                                                                     ocl2spv_options_destroy);
  ASSERT_TRUE(ocl2spv_options_set_reads_files(options.get(), false));
  const ocl2spv_input source = inputOf("a.cl", "\n#include \"/dev/null\"");
  EXPECT_TRUE(ocl2spv_result_ok(held(ocl2spv_build(&source, "", nullptr, 0, nullptr)).get()));
  for (int round = 0; round < 2; ++round) {
    const Answer result = held(ocl2spv_build(&source, "", nullptr, 0, options.get()));
    EXPECT_FALSE(ocl2spv_result_ok(result.get()));
    EXPECT_EQ(ocl2spv_result_diagnostic(result.get(), 0)->code, OCL2SPV_CODE_INVALID_SOURCE);
    EXPECT_EQ(ocl2spv_result_diagnostic(result.get(), 0)->line, 2);
    EXPECT_THAT(ocl2spv_result_log(result.get()), testing::StartsWith("a.cl:2:10: fatal error:"));
    ocl2spv_options_set_isolation(options.get(), nullptr, 60'000, 0);
  }
  EXPECT_THAT(ocl2spv_result_log(held(ocl2spv_build(nullptr, "", nullptr, 0, nullptr)).get()),
              testing::HasSubstr("null was given"));
}

}  // namespace
}  // namespace ocl2spv::test
