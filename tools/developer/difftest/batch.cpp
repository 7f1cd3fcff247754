#include "batch.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <optional>
#include <span>
#include <stdexcept>

#include "compilers.h"
#include "harness/conditions.h"
#include "harness/files.h"
#include "harness/process.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "host.h"
#include "program.h"
#include "random.h"

namespace ocl2spv::difftest {
namespace {

using Bytes = std::vector<std::uint8_t>;
using std::to_string;

/// Each program runs on this many inputs, one to a work-item.
constexpr unsigned kRows = 16;
/// Where a program may trap, so that some work-items of a group do and others go on.
constexpr unsigned kGroupSize = 8;
constexpr std::uint8_t kUnwritten = 0xa5;

/// The same for every batch, so that a program fails alone just as it did in company. Later rows have longer runs of
/// the bytes that make carries, overflows, infinities and subnormal numbers.
Bytes makeInput() {
  Random random(0);
  Bytes input;
  while (input.size() < kRows * kInputBytes) {
    const unsigned row = input.size() / kInputBytes;
    if (random.percent(100 - row * 6)) {
      input.push_back(random.below(256));
    } else if (random.percent(50)) {
      input.insert(input.end(), random.between(1, 1 + row), random.number({0, 0xff}));
    } else {
      input.push_back(random.number({1, 0x7f, 0x80, 0xf0}));
    }
  }
  input.resize(kRows * kInputBytes);
  return input;
}

/// Where the programs of a batch put their results: one after another, in one row for each input.
class Suite {
 public:
  explicit Suite(const Batch& batch) : batch_(batch) {
    const test::Device& device = test::Device::current();
    const Abilities abilities{
        .hasConstantZeros = !device.isMesa(),
        .hasDenormalFloats = (device.info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM) != 0,
        .hasSoundDoubles = !device.isMesa(),
        .hasSoundSaturation = !device.isMesa()};
    for (std::uint64_t seed = batch.firstSeed; seed < batch.firstSeed + batch.count; ++seed) {
      const auto make = batch.language == Language::Ir ? randomIr : randomOpenClC;
      programs_.push_back(make(seed, abilities));
      starts_.push_back(starts_.back() + (programs_.back().outputBytes / 16 + 1) * 16);
    }
  }

  [[nodiscard]] std::string hostText() const;
  [[nodiscard]] std::string deviceText() const;
  [[nodiscard]] Bytes runOnHost(const std::string& library) const;
  [[nodiscard]] Bytes runOnDevice(const test::Words& module) const;
  void compare(const Bytes& expected, const Bytes& actual, const std::string& variant,
               std::vector<WrongValue>& wrong) const;

 private:
  [[nodiscard]] unsigned rowBytes() const { return starts_.back(); }
  [[nodiscard]] bool isIr() const { return batch_.language == Language::Ir; }
  [[nodiscard]] std::string nameOf(std::size_t program) const { return functionName(batch_.firstSeed + program); }
  [[nodiscard]] std::string programText() const;

  Batch batch_;
  std::vector<Program> programs_;
  std::vector<unsigned> starts_ = {0};
  Bytes input_ = makeInput();
};

/// The text around the programs.
struct Frames {
  const char* hostHead;
  const char* deviceHead;
  const char* kernel;
  const char* call;
};

constexpr Frames kIrFrames = {
    .hostHead = "define void @meet() {\n  ret void\n}\n",
    .deviceHead = R"(target triple = "spir64"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
define internal void @meet() convergent {
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}
)",
    .kernel = R"(define spir_kernel void @$0(ptr addrspace(1) %inputs, ptr addrspace(1) %outputs) {
  %row = call spir_func i64 @_Z13get_global_idj(i32 0)
  %in = getelementptr [$1 x i8], ptr addrspace(1) %inputs, i64 %row
  %out = getelementptr [$2 x i8], ptr addrspace(1) %outputs, i64 %row
$3  ret void
}
)",
    .call = R"(  %out$0 = getelementptr i8, ptr addrspace(1) %out, i32 $1
  call void @$0(ptr addrspace(1) %in, ptr addrspace(1) %out$0)
)"};

constexpr Frames kOpenClCFrames = {.hostHead = "static void meet(void) {}\n",
                                   .deviceHead = "static void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }\n",
                                   .kernel = R"(kernel void $0(global const ulong* in, global ulong* out) {
  in += get_global_id(0) * $1 / 8;
  out += get_global_id(0) * $2 / 8;
$3}
)",
                                   .call = "  $0(in, out + $1 / 8);\n"};

std::string Suite::programText() const {
  std::string all;
  for (const Program& program : programs_) all += program.text;
  return all;
}

std::string Suite::hostText() const { return (isIr() ? kIrFrames : kOpenClCFrames).hostHead + programText(); }

/// One kernel calls all programs, apart from those that may trap: each of these has its own.
std::string Suite::deviceText() const {
  const Frames& frames = isIr() ? kIrFrames : kOpenClCFrames;
  const auto kernel = [&](const std::string& name, const std::string& calls) {
    return fill(frames.kernel, {name, to_string(kInputBytes), to_string(rowBytes()), calls});
  };
  std::string text = frames.deviceHead + programText();
  std::string calls;
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    const std::string call = fill(frames.call, {nameOf(i), to_string(starts_[i])});
    if (programs_[i].mayTrap) {
      text += kernel("run_" + nameOf(i), call);
    } else {
      calls += call;
    }
  }
  return text + kernel("run", calls);
}

Bytes Suite::runOnHost(const std::string& library) const {
  const HostLibrary code(library);
  Bytes output(std::size_t{kRows} * rowBytes(), kUnwritten);
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    for (unsigned row = 0; row < kRows; ++row)
      code.call(nameOf(i), &input_[row * kInputBytes], &output[row * rowBytes() + starts_[i]]);
  }
  return output;
}

Bytes Suite::runOnDevice(const test::Words& module) const {
  Bytes output(std::size_t{kRows} * rowBytes(), kUnwritten);
  const test::Program program = test::Program::fromSpirv(module);
  const auto run = [&](const std::string& kernel, std::size_t groupSize) {
    program.run(kernel, {.global = {kRows}, .local = {groupSize}}, {test::buffer(input_), test::buffer(output)});
  };
  run("run", 1);
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    if (programs_[i].mayTrap) run("run_" + nameOf(i), kGroupSize);
  }
  return output;
}

std::string hexadecimal(std::span<const std::uint8_t> bytes) {
  return "0x" + llvm::toHex(Bytes(bytes.rbegin(), bytes.rend()), /*LowerCase=*/true);
}

/// The two spans are the whole output of `program` for one input.
std::optional<std::string> firstDifference(const Program& program, std::span<const std::uint8_t> expected,
                                           std::span<const std::uint8_t> actual) {
  const auto ownerOf = [&](std::size_t offset) {
    return std::ranges::find_if(program.observations, [&](const Observation& each) {
      return offset >= each.offset && (offset - each.offset) * 8 < each.bits;
    });
  };
  for (std::size_t offset = 0; offset < expected.size(); ++offset) {
    const unsigned difference = expected[offset] ^ actual[offset];
    if (difference == 0) continue;
    const auto owner = ownerOf(offset);
    if (owner == program.observations.end())
      return "byte " + to_string(offset) + " of the output belongs to no result, but was written";
    const unsigned specifiedBits = std::min<std::size_t>(8, owner->bits - (offset - owner->offset) * 8);
    if (difference % (1U << specifiedBits) == 0) continue;
    const unsigned size = (owner->bits + 7) / 8;
    return fill("$0 is $1 on the host and $2 on the device",
                {owner->statement, hexadecimal(expected.subspan(owner->offset, size)),
                 hexadecimal(actual.subspan(owner->offset, size))});
  }
  return std::nullopt;
}

void Suite::compare(const Bytes& expected, const Bytes& actual, const std::string& variant,
                    std::vector<WrongValue>& wrong) const {
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    const std::uint64_t seed = batch_.firstSeed + i;
    if (std::ranges::find(wrong, seed, &WrongValue::seed) != wrong.end()) continue;
    for (unsigned row = 0; row < kRows; ++row) {
      const auto part = [&](const Bytes& all) {
        return std::span(all).subspan(row * rowBytes() + starts_[i], starts_[i + 1] - starts_[i]);
      };
      const std::optional<std::string> difference = firstDifference(programs_[i], part(expected), part(actual));
      if (!difference) continue;
      wrong.push_back({seed, fill("$0, input $1: $2", {variant, to_string(row), *difference})});
      break;
    }
  }
}

/// With the no-wrap hints where the runtime takes them, since a wrong hint gives wrong values.
Options translationOptions() {
  Options options;
  if (!test::conditions().device) options.target.maxSpirvVersion = SpirvVersion{1, 4};
  return options;
}

}  // namespace

std::vector<WrongValue> runBatch(const Batch& batch, const std::string& folder, Coverage& coverage) {
  if (batch.language == Language::Mixed) return runMixedBatch(batch, folder, coverage);
  const Suite suite(batch);
  const bool isIr = batch.language == Language::Ir;
  const std::string hostSource = folder + (isIr ? "/host.ll" : "/host.cl");
  const std::string deviceSource = folder + (isIr ? "/device.ll" : "/device.cl");
  test::writeFile(hostSource, suite.hostText());
  test::writeFile(deviceSource, suite.deviceText());

  announce("computing the answers on the host");
  const std::string scalarised = folder + "/host.bc";
  if (isIr) {
    // LLVM's back end for the host crashes or goes wrong on some vectors of odd integers, so it gets few of them.
    test::outputOf({llvmTool("opt"), "-force-remove-attribute=noinline",
                    "-passes=forceattrs,cgscc(inline),function(scalarizer)", hostSource, "-o", scalarised});
  }
  clang({"-cl-std=CL2.0", "-O0", "-shared", "-fPIC", isIr ? scalarised : hostSource, "-o", folder + "/host.so", "-lm"});
  const Bytes expected = suite.runOnHost(folder + "/host.so");

  std::vector<WrongValue> wrong;
  for (const std::string& variant :
       isIr ? std::vector<std::string>{"IR"} : std::vector<std::string>{"-O0", batch.level}) {
    const std::string stem = folder + "/device" + (isIr ? "" : variant);
    if (!isIr) compileForDevice(deviceSource, {variant}, stem + ".bc");
    const std::string ir = test::readFile(isIr ? deviceSource : stem + ".bc");
    coverage.addModule(ir);
    announce("translating and validating " + variant);
    const test::Words module = test::translateIr(ir, test::withFallbacks(translationOptions()));
    test::writeFile(stem + ".spv", test::asBytes(module));
    announce("building and running " + variant + " on the device");
    suite.compare(expected, suite.runOnDevice(module), variant, wrong);
  }
  return wrong;
}

}  // namespace ocl2spv::difftest
