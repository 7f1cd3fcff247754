#include <CL/cl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <ocl2spv/query_device.hpp>
#include <ocl2spv/target.hpp>

#include <cstring>
#include <random>
#include <string>
#include <string_view>

#include "harness/translate.h"

namespace ocl2spv {
namespace {

using testing::HasSubstr;

DeviceProfile fullProfile() {
  return {.name = "A \"device\" [with] {marks} \\ and \xC3\xA9",
          .environment = Environment::OpenCL21,
          .addressBits = 32,
          .spirvVersions = {{1, 0}, {1, 2}},
          .extensions = {"cl_khr_fp64"},
          .features = {"__opencl_c_images"},
          .spirvExtensions = {"SPV_X"},
          .fenceCapabilities = {"relaxed", "device"},
          .localMemoryBytes = UINT64_MAX,
          .maxWorkGroupSize = 256,
          .maxWorkItemSizes = {256, 128, 64},
          .subGroupSizes = {8, 16}};
}

std::string refusalOf(std::string_view json) {
  const ParsedDeviceProfile parsed = parseDeviceProfile(json, "d.json");
  EXPECT_FALSE(parsed.profile);
  return test::buildLog(parsed.diagnostics);
}

TEST(DeviceProfile, SurvivesTheRoundTrip) {
  const ParsedDeviceProfile parsed = parseDeviceProfile(toJson(fullProfile()));
  EXPECT_EQ(parsed.profile, fullProfile());
  EXPECT_THAT(parsed.diagnostics, testing::IsEmpty());
  EXPECT_EQ(parseDeviceProfile(toJson(DeviceProfile{.name = "a\xff"})).profile.value().name, "a\xEF\xBF\xBD");
}

TEST(DeviceProfile, ReadsVersion1AsItWasReleased) {
  EXPECT_EQ(parseDeviceProfile(R"({
    "format": "ocl2spv-device-profile", "version": 1, "name": "A \"device\" [with] {marks} \\ and \u00e9",
    "openClVersion": "2.1", "addressBits": 32, "spirvVersions": ["1.0", "1.2"], "extensions": ["cl_khr_fp64"],
    "features": ["__opencl_c_images"], "spirvExtensions": ["SPV_X"], "fenceCapabilities": ["relaxed", "device"],
    "localMemoryBytes": 18446744073709551615, "maxWorkGroupSize": 256, "maxWorkItemSizes": [256, 128, 64],
    "subGroupSizes": [8, 16]})")
                .profile,
            fullProfile());
}

TEST(DeviceProfile, ReadsWhatWindowsSaves) {
  const DeviceProfile expected{.localMemoryBytes = 1024};
  const std::string text = "{\r\n\"version\": 1,\r\n\"localMemoryBytes\": 1024\r\n}\r\n";
  std::string wide = "\xFF\xFE";
  for (const char character : text) wide += {character, '\0'};
  EXPECT_EQ(parseDeviceProfile("\xEF\xBB\xBF" + text).profile, expected);
  EXPECT_EQ(parseDeviceProfile(wide).profile, expected);
}

TEST(DeviceProfile, WarnsOfAnUnknownField) {
  const ParsedDeviceProfile parsed = parseDeviceProfile(R"({"version": 1, "localMemory": 4})");
  EXPECT_TRUE(parsed.profile);
  EXPECT_THAT(test::buildLog(parsed.diagnostics), HasSubstr("warning: the device profile's field \"localMemory\""));
}

TEST(DeviceProfile, SaysWhatIsWrong) {
  EXPECT_THAT(refusalOf(" "), HasSubstr("d.json: error: the device profile is empty"));
  EXPECT_THAT(refusalOf("{\n\"version\": 1,}"), HasSubstr("is not JSON: [2:"));
  EXPECT_THAT(refusalOf("[]"), HasSubstr("is not a JSON object"));
  EXPECT_THAT(refusalOf("{}"), HasSubstr("lacks \"version\""));
  EXPECT_THAT(refusalOf(R"({"version": 2, "name": []})"), HasSubstr("has version 2, but this ocl2spv reads up to"));
  EXPECT_THAT(refusalOf(R"({"format": "ocl2spv-reflection", "version": 1})"), HasSubstr("has the format"));
  EXPECT_THAT(refusalOf(std::string(100000, '[')), HasSubstr("nests deeper"));
  EXPECT_THAT(refusalOf(std::string(2 << 20, ' ')), HasSubstr("larger than"));
  for (const std::string field :
       {R"("localMemoryBytes": -1)", R"("localMemoryBytes": "4")", R"("localMemoryBytes": 1.5)", R"("addressBits": 48)",
        R"("openClVersion": 3.0)", R"("spirvVersions": ["2.0"])", R"("extensions": "cl_khr_fp64")",
        R"("extensions": ["cl_khr_fp64 cl_khr_fp16"])", R"("fenceCapabilities": ["all"])"}) {
    EXPECT_THAT(refusalOf("{\"version\": 1, " + field + "}"),
                HasSubstr("must give " + field.substr(0, field.find(':'))));
  }
}

TEST(DeviceProfile, GivesAProfileOrAnErrorForDamagedText) {
  std::mt19937 random(1);
  const std::string whole = toJson(fullProfile());
  for (int round = 0; round < 2000; ++round) {
    std::string text = whole;
    text[random() % text.size()] = static_cast<char>(random());
    const ParsedDeviceProfile parsed = parseDeviceProfile(text);
    const bool hasError = !parsed.diagnostics.empty() && parsed.diagnostics[0].severity == Severity::Error;
    ASSERT_NE(parsed.profile.has_value(), hasError) << text;
  }
}

cl_int CL_API_CALL answerAsOldDevice(cl_device_id /*device*/, cl_device_info query, std::size_t room, void* out,
                                     std::size_t* size) {
  const char* answer = nullptr;
  if (query == CL_DEVICE_VERSION) answer = "OpenCL 1.2 Mock";
  if (query == CL_DEVICE_PROFILE) answer = "EMBEDDED_PROFILE";
  if (query == CL_DEVICE_EXTENSIONS) answer = "cl_khr_il_program  cl_khr_fp16 ";
  if (query == CL_DEVICE_IL_VERSION) answer = "SPIR-V_1.0 OTHER_1.1";
  if (answer == nullptr) return CL_INVALID_VALUE;
  if (size != nullptr) *size = std::strlen(answer) + 1;
  if (out != nullptr) std::memcpy(out, answer, room);
  return CL_SUCCESS;
}

TEST(DeviceProfile, IsMadeFromADeviceThatKnowsFewQueries) {
  EXPECT_EQ(queryDevice(nullptr, answerAsOldDevice),
            (DeviceProfile{.environment = Environment::OpenCL12,
                           .spirvVersions = {{1, 0}},
                           .extensions = {"cl_khr_fp16", "cl_khr_il_program"}}));
}

TEST(TargetNames, AreReadAsTheyAreWritten) {
  EXPECT_EQ(parseEnvironment("opencl1.2"), Environment::OpenCL12);
  EXPECT_EQ(parseEnvironment("opencl3.1"), Environment::OpenCL31);
  EXPECT_EQ(name(Environment::OpenCL21), "opencl2.1");
  EXPECT_EQ(parseEnvironment("vulkan1.1"), std::nullopt);
  EXPECT_EQ(parseSpirvVersion("1.6"), (SpirvVersion{1, 6}));
  for (const char* text : {"", "1", "1.7", "1.20", "1.2 "}) EXPECT_EQ(parseSpirvVersion(text), std::nullopt) << text;
}

}  // namespace
}  // namespace ocl2spv
