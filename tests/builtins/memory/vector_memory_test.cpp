// Every access starts one element into its buffer where the function allows that, so it has only element alignment.
// Stores are checked over their whole region, so a write to a neighbour shows.
#include <gtest/gtest.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "batch.h"
#include "harness/conditions.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

constexpr std::size_t kItems = 64;
constexpr std::size_t kRegionLanes = (kItems + 1) * 16;
constexpr std::size_t kRegionBytes = kRegionLanes * 8;

struct Access {
  std::string name;
  Type value;
  Type memory;
  bool isAligned = false;
  Rounding rounding = Rounding::Even;
  std::string lastArgument;  ///< A constant that a __spirv_ form takes.

  [[nodiscard]] bool isStore() const { return name.find("vstore") != std::string::npos; }
  [[nodiscard]] Type source() const { return isStore() ? value : memory; }
  [[nodiscard]] Type target() const { return isStore() ? memory : value; }
  [[nodiscard]] std::size_t valueLane(std::size_t item, unsigned lane) const { return item * value.stride() + lane; }
  [[nodiscard]] std::size_t memoryLane(std::size_t item, unsigned lane) const {
    return isAligned ? valueLane(item, lane) : 1 + item * value.lanes + lane;
  }
};

std::string region(const std::string& buffer, std::size_t index, Type type) {
  return "((global " + type.name() + "*)(" + buffer + " + " + std::to_string(index * kRegionBytes) + "))";
}

std::string declarationOf(const Access& access) {
  if (!access.name.starts_with("__spirv_")) return "";
  const std::string rest =
      "size_t, global " + access.memory.name() + (access.lastArgument.empty() ? "*);\n" : "*, int);\n");
  const std::string value = access.value.name();
  return "__attribute__((overloadable)) " +
         (access.isStore() ? "void " + access.name + "(" + value + ", " : value + " " + access.name + "(") + rest;
}

std::string statementOf(const Access& access, std::size_t index) {
  const std::string rest = "i, " + region(access.isStore() ? "out" : "in", index, access.memory) +
                           (access.isAligned ? "" : " + 1") +
                           (access.lastArgument.empty() ? "" : ", " + access.lastArgument) + ");\n";
  if (access.isStore()) return access.name + "(" + region("in", index, access.value) + "[i], " + rest;
  return region("out", index, access.value) + "[i] = " + access.name + "(" + rest;
}

void compare(const Access& access, const Lanes& source, const Bytes& outputs, std::size_t start) {
  const Type target = access.target();
  std::vector<Answer> expected(kRegionLanes, access.isStore() ? target.fromBits(0xa5a5a5a5a5a5a5a5) : Answer());
  for (std::size_t item = 0; item < kItems; ++item) {
    // The runtimes write the padding after three aligned halves.
    if (access.isAligned && access.value.lanes == 3) expected[access.memoryLane(item, 3)].reset();
    for (unsigned lane = 0; lane < access.value.lanes; ++lane) {
      const std::size_t inValue = access.valueLane(item, lane);
      const std::size_t inMemory = access.memoryLane(item, lane);
      expected[access.isStore() ? inMemory : inValue] =
          target.fit(source[access.isStore() ? inValue : inMemory], access.rounding);
    }
  }
  for (std::size_t lane = 0; lane < kRegionLanes; ++lane) {
    const Real actual = laneAt(outputs, start, target, lane);
    ASSERT_TRUE(!expected[lane] || isSame(actual, *expected[lane]))
        << access.name << " of " << access.value.name() << ": lane " << lane << " is " << actual << ", not "
        << *expected[lane];
  }
}

void check(const std::vector<Access>& accesses) {
  std::string declarations = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
  std::string kernel = "kernel void k(global uchar* in, global uchar* out) {\nsize_t i = get_global_id(0);\n";
  Bytes inputs;
  std::vector<Lanes> sources;
  for (const Access& access : accesses) {
    declarations += declarationOf(access);
    kernel += statementOf(access, sources.size());
    sources.push_back(sampleValues(access.source(), kRegionLanes, 0));
    for (const Real value : sources.back()) append(inputs, access.source(), value);
    inputs.resize(sources.size() * kRegionBytes);
  }
  Bytes outputs(inputs.size(), 0xa5);
  const std::string bitcode = compile(declarations + kernel + "}");
  Program::fromSpirv(translateIr(ledger::run(bitcode), withFallbacks()))
      .run("k", {.global = {kItems}, .local = {16}}, {buffer(inputs), buffer(outputs)});
  for (std::size_t index = 0; index < accesses.size(); ++index)
    compare(accesses[index], sources[index], outputs, index * kRegionBytes);
}

/// Mesa rounds a double to a half wrongly, from its own compiler too.
Type widestToHalf() { return Device::current().isMesa() ? kFloat : kDouble; }

void addHalves(std::vector<Access>& accesses, unsigned lanes, bool isAligned) {
  const std::string stem = (isAligned ? "a_half" : "_half") + (lanes == 1 ? "" : std::to_string(lanes));
  accesses.push_back({"vload" + stem, kFloat[lanes], kHalf, isAligned});
  accesses.push_back({"vstore" + stem, kFloat[lanes], kHalf, isAligned});
  for (const RoundingSuffix& suffix : kRoundings) {
    const Type value = accesses.size() % 5 == 0 ? widestToHalf() : kFloat;
    accesses.push_back({"vstore" + stem + suffix.text, value[lanes], kHalf, isAligned, suffix.rounding});
  }
}

TEST(VectorMemory, LoadsAndStores) {
  std::vector<Access> accesses;
  std::size_t turn = 0;
  for (const Type type : kNumbers) {
    for (const unsigned lanes : {3U, 2U << turn++ % 4}) {
      for (const std::string stem : {"vload", "vstore"})
        accesses.push_back({stem + std::to_string(lanes), type[lanes], type});
    }
  }
  check(accesses);
}

TEST(VectorMemory, HalvesInEveryRoundingMode) {
  std::vector<Access> accesses;
  addHalves(accesses, 1, false);
  for (const unsigned lanes : kVectorSizes) {
    for (const bool isAligned : {false, true}) addHalves(accesses, lanes, isAligned);
  }
  check(accesses);
}

TEST(VectorMemory, SpirvInstructions) {
  check({
      {"__spirv_ocl_vloadn_Rshort3", kShort[3], kShort, false, Rounding::Even, "3"},
      {"__spirv_ocl_vloadn_Rfloat4", kFloat[4], kFloat},
      {"__spirv_ocl_vload_half_Rfloat", kFloat, kHalf},
      {"__spirv_ocl_vload_halfn_Rfloat3", kFloat[3], kHalf, false, Rounding::Even, "3"},
      {"__spirv_ocl_vloada_halfn_Rfloat3", kFloat[3], kHalf, true, Rounding::Even, "3"},
      {"__spirv_ocl_vstoren", kULong[3], kULong},
      {"__spirv_ocl_vstore_half", kFloat, kHalf},
      {"__spirv_ocl_vstore_half_r", kFloat, kHalf, false, Rounding::Zero, "1"},
      {"__spirv_ocl_vstore_halfn", kFloat[3], kHalf},
      {"__spirv_ocl_vstore_halfn_r", kFloat[3], kHalf, false, Rounding::Up, "2"},
      {"__spirv_ocl_vstorea_halfn", kFloat[3], kHalf, true},
      {"__spirv_ocl_vstorea_halfn_r", widestToHalf()[3], kHalf, true, Rounding::Down, "3"},
  });
}

TEST(VectorMemory, PointersIntoEveryAddressSpace) {
  const char* source = R"(
    kernel void k(constant float* in, global float* out, local float* shared) {
      float own[4];
      vstore2(vload2(0, in + 1), 1, own);
      vstore2(vload2(1, own), 0, shared + 1);
      vstore2(vload2(0, shared + 1), 0, out);
      out[2] = fract(in[1], shared) + modf(in[2], out + 3);
      out[4] = shared[0];
    })";
  for (const std::string standard : {"CL1.2", "CL2.0"}) {
    const std::vector<float> in{0, 2.25F, -7.5F};
    std::vector<float> out(5);
    Program::fromSpirv(translateSource(source, {.flags = "-cl-std=" + standard}))
        .run("k", {}, {buffer(in), buffer(out), local(16)});
    EXPECT_EQ(out, (std::vector<float>{2.25F, -7.5F, -0.25F, -7, 2})) << standard;
  }
}

}  // namespace
}  // namespace ocl2spv::test
