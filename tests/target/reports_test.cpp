// Profiles from what clinfo and ocloc print.
#include <gmock/gmock.h>
#include <ocl2spv/target.hpp>

#include <string>
#include <vector>

#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

ProcessResult runProfiler(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), buildPath("bin/ocl2spv-profile"));
  return runProcess(arguments);
}

DeviceProfile profileFrom(const std::vector<std::string>& arguments) {
  const ProcessResult result = runProfiler(arguments);
  EXPECT_EQ(result.err, "");
  return parseDeviceProfile(result.out).profile.value();
}

constexpr const char* kTwoGpus = R"({"platforms": [{}, {}], "devices": [
  {"online": [{"CL_DEVICE_NAME": "First\u001b", "CL_DEVICE_VERSION": "OpenCL 3.0 NEO", "CL_DEVICE_IMAGE_SUPPORT": true,
    "CL_DEVICE_EXTENSIONS": "cl_khr_fp16 cl_intel_device_attribute_query ", "CL_DEVICE_IL_VERSION": "SPIR-V_1.2 ",
    "CL_DEVICE_OPENCL_C_FEATURES": {"__opencl_c_pipes": {"raw": 12582912}}, "CL_DEVICE_SUB_GROUP_SIZES_INTEL": [8, 16],
    "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES": {"raw": 17}, "CL_DEVICE_LOCAL_MEM_SIZE": 65536,
    "CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL": 16, "CL_DEVICE_NUM_THREADS_PER_EU_INTEL": 7, "CL_DEVICE_TYPE": {"raw": 4}}]},
  {"online": [{"CL_DEVICE_NAME": "Second", "CL_DEVICE_VERSION": "OpenCL 2.0 ", "CL_DEVICE_WAVEFRONT_WIDTH_AMD": 64,
    "CL_DEVICE_EXTENSIONS": "cl_amd_device_attribute_query", "CL_DEVICE_MAX_WORK_GROUP_SIZE": "<error -30>",
    "CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD": 131072, "CL_DEVICE_TYPE": {"raw": 4}}]}]})";

TEST(Reports, ClinfoGivesEachDevice) {
  const TempFolder folder;
  const std::string path = folder.write("clinfo.json", "\xEF\xBB\xBF"s + kTwoGpus);
  EXPECT_EQ(runProfiler({"--clinfo", path, "--list"}).out, "0  First\\x1b\n1  Second\n");
  EXPECT_EQ(profileFrom({"--clinfo", path, "--name", "GPU"}),
            (DeviceProfile{.name = "GPU",
                           .spirvVersions = {{1, 2}},
                           .extensions = {"cl_intel_device_attribute_query", "cl_khr_fp16"},
                           .features = {"__opencl_c_images", "__opencl_c_pipes"},
                           .fenceCapabilities = {"relaxed", "work_group"},
                           .localMemoryBytes = 65536,
                           .subGroupSizes = {8, 16},
                           .computeUnitSubGroups = 112,
                           .driver = "intel-gpu"}));
  EXPECT_EQ(profileFrom({"--clinfo", path, "1"}), (DeviceProfile{.name = "Second",
                                                                 .environment = Environment::OpenCL20,
                                                                 .extensions = {"cl_amd_device_attribute_query"},
                                                                 .preferredSubGroupSize = 64,
                                                                 .computeUnitLocalMemoryBytes = 131072,
                                                                 .takesNoSpirv = true}));
}

TEST(Reports, OclocsAnswersMayBeAFolderOrOneFile) {
  const TempFolder folder;
  folder.write("CL_DEVICE_EXTENSIONS", "cl_khr_fp16 cl_khr_il_program \0"s);
  EXPECT_THAT(runProfiler({"--ocloc", folder.path()}).err, HasSubstr("ocloc query CL_DEVICE_OPENCL_C_FEATURES"));
  folder.write("CL_DEVICE_OPENCL_C_FEATURES", "__opencl_c_images:3.0.0\0"s);
  folder.write("CL_DEVICE_PROFILE", "FULL_PROFILE\0"s);
  const DeviceProfile profile = profileFrom({"--ocloc", folder.path()});
  EXPECT_THAT(profile.extensions, ElementsAre("cl_khr_fp16", "cl_khr_il_program"));
  EXPECT_THAT(profile.features, ElementsAre("__opencl_c_images", "__opencl_c_int64"));

  std::string wide = "\xFF\xFE";
  for (const char letter : "FULL_PROFILE\r\n__opencl_c_images:3.0.0\r\ncl_khr_il_program:1.0.0 cl_khr_fp16:1.0.0\r\n"s)
    wide += {letter, '\0'};
  EXPECT_EQ(profileFrom({"--ocloc", folder.write("all.txt", wide)}), profile);
  EXPECT_EQ(profileFrom({"--ocloc", folder.write("old.txt", "cl_khr_fp16\n\"OpenCL C\":1.0.0 \"OpenCL C\":1.2.0")})
                .environment,
            Environment::OpenCL12);
}

TEST(Reports, OtherFilesAreRefusedByName) {
  const TempFolder folder;
  for (const char* text : {"", "cl_\xff \"OpenCL C\":1.2.0", "Number of platforms 1", "{}",
                           R"({"devices": [{"online": [{"CL_DEVICE_NAME": "x"}]}]})"}) {
    for (const char* option : {"--clinfo", "--ocloc"}) {
      const ProcessResult result = runProfiler({option, folder.write("report.txt", text)});
      EXPECT_EQ(result.status, 2);
      EXPECT_THAT(result.err, HasSubstr("report.txt"));
      EXPECT_EQ(result.out, "");
    }
  }
}

}  // namespace
}  // namespace ocl2spv::test
