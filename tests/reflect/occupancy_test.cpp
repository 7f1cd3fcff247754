#include <gmock/gmock.h>

#include <cstdint>
#include <string>

#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;
using testing::Optional;

const DeviceProfile kGpu{.extensions = {"cl_khr_subgroups"},
                         .localMemoryBytes = 32768,
                         .maxWorkGroupSize = 512,
                         .subGroupSizes = {8, 16},
                         .computeUnitLocalMemoryBytes = 65536,
                         .computeUnitWorkItems = 2048,
                         .computeUnitSubGroups = 160};

Reflection reflectionOf(const std::string& attributes, unsigned localBytes, std::uint64_t size,
                        const DeviceProfile& device = kGpu) {
  const std::string source = attributes + " kernel void k(global char* p) { volatile local char bytes[" +
                             std::to_string(localBytes) + "]; *p = bytes[*p]; }";
  return tryTranslate(compile(source), {.target = {.device = device}, .reflect = true, .workGroupSize = size})
      .reflection.value();
}

TEST(Occupancy, NamesTheLimitThatBinds) {
  EXPECT_THAT(reflectionOf("", 20000, 64).kernels[0].occupancy,
              Optional(FieldsAre(64, 16, 3, OccupancyLimit::LocalMemory, false)));
  EXPECT_THAT(reflectionOf("", 1, 256).kernels[0].occupancy,
              Optional(FieldsAre(256, 16, 8, OccupancyLimit::WorkItems, false)));
  EXPECT_THAT(reflectionOf("", 1, 17).kernels[0].occupancy,
              Optional(FieldsAre(17, 16, 80, OccupancyLimit::SubGroups, false)));
  EXPECT_THAT(reflectionOf("", 1, 513).kernels[0].occupancy,
              Optional(FieldsAre(513, 16, 0, OccupancyLimit::WorkItems, false)));
  EXPECT_EQ(reflectionOf("", 1, 0).kernels[0].occupancy.has_value(), false);
}

TEST(Occupancy, RequiredSizesComeFirst) {
  const Reflection reflection =
      reflectionOf("__attribute__((reqd_work_group_size(16, 8, 1), intel_reqd_sub_group_size(8)))", 1, 32);
  EXPECT_THAT(reflection.kernels[0].occupancy, Optional(FieldsAre(128, 8, 10, OccupancyLimit::SubGroups, false)));
  EXPECT_THAT(toTable(reflection), HasSubstr("10 of 128 work-items, limited by sub-groups of 8"));
  EXPECT_THAT(toTable(reflection), HasSubstr("not counting registers"));
  EXPECT_THAT(toJson(reflection), HasSubstr(R"("limit": "sub_groups")"));
}

TEST(Occupancy, AProfileWithoutComputeUnitsGivesWhatOneWorkGroupMayUse) {
  const DeviceProfile old =
      parseDeviceProfile(R"({"version": 1, "localMemoryBytes": 4096, "maxWorkGroupSize": 256})").profile.value();
  EXPECT_THAT(reflectionOf("", 1, 64, old).kernels[0].occupancy,
              Optional(FieldsAre(64, 0, 4, OccupancyLimit::WorkItems, true)));
  EXPECT_THAT(reflectionOf("", 2000, 64, old).kernels[0].occupancy,
              Optional(FieldsAre(64, 0, 2, OccupancyLimit::LocalMemory, true)));
  EXPECT_EQ(parseDeviceProfile(toJson(kGpu)).profile, kGpu);
}

}  // namespace
}  // namespace ocl2spv::test
