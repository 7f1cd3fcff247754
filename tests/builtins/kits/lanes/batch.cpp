#include "batch.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iomanip>
#include <limits>
#include <map>
#include <set>
#include <sstream>

#include "harness/conditions.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "ledger/ledger.h"
#include "mesa_faults.h"

namespace ocl2spv::test {
namespace {

constexpr std::size_t kItems = 96;
constexpr std::size_t kGroupSize = 32;
constexpr std::size_t kMostLanes = 16;
/// The runtimes' compilers take more than linear time in the size of a kernel.
constexpr std::size_t kCasesPerKernel = 100;

/// The input buffer: a column of values for each lane type and argument position.
class Inputs {
 public:
  struct Column {
    std::size_t start = 0;
    Lanes values;
  };

  const Column& column(Type type, unsigned position) {
    Column& column = columns_[{type[1].name(), position}];
    if (column.values.empty()) {
      column = {bytes_.size(), sampleValues(type[1], kItems * kMostLanes, position)};
      for (const Real value : column.values) append(bytes_, type, value);
    }
    return column;
  }

  std::vector<Lanes> arguments(const Case& one, std::size_t item) {
    std::vector<Lanes> arguments;
    for (const Type type : one.parameters) {
      const Real* first = column(type, arguments.size()).values.data() + item * type.stride();
      arguments.emplace_back(first, first + type.lanes);
    }
    return arguments;
  }

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

 private:
  std::map<std::pair<std::string, unsigned>, Column> columns_;
  Bytes bytes_;
};

std::string element(const std::string& buffer, std::size_t start, Type type) {
  return "((global " + type.name() + "*)(" + buffer + " + " + std::to_string(start) + "))[i]";
}

std::string declarationOf(const Case& one) {
  if (one.declaration.empty() && !one.name.starts_with("__spirv_")) return "";
  std::string types;
  for (const Type type : one.parameters) types += (types.empty() ? "" : ", ") + type.name();
  const std::string derived = one.result.name() + " " + one.name + "(" + types + ")";
  return "__attribute__((overloadable)) " + (one.declaration.empty() ? derived : one.declaration) + ";\n";
}

std::string statementOf(const Case& one, Inputs& inputs, std::size_t outputStart) {
  std::string text = "  { " + one.result.name() + " r; ";
  std::string arguments;
  for (unsigned position = 0; position < one.parameters.size(); ++position) {
    const Type type = one.parameters[position];
    const std::string name(1, static_cast<char>('a' + position));
    text += type.name() + " " + name + " = " + element("in", inputs.column(type, position).start, type) + "; ";
    arguments += (position == 0 ? "" : ", ") + name;
  }
  text += one.body.empty() ? "r = " + one.name + "(" + arguments + ");" : one.body;
  return text + " " + element("out", outputStart, one.result) + " = r; }\n";
}

Answer answerFor(const Case& one, const std::vector<Lanes>& arguments, unsigned lane) {
  if (one.whole) return one.whole(arguments, lane);
  std::array<Real, 4> values{};
  for (std::size_t index = 0; index < arguments.size(); ++index)
    values[index] = arguments[index][lane % arguments[index].size()];
  return one.eachLane({values[0], values[1], values[2], values[3], one.parameters.front(), one.result});
}

bool isClose(const Case& one, Real actual, Real exact) {
  if (isSame(actual, one.result.fit(exact))) return true;
  if (one.ulps == 0 || !std::isfinite(exact)) return false;
  return std::fabs(actual - exact) <= one.ulps * one.result.ulp(std::max(std::fabs(exact), one.scale));
}

std::string describe(const Case& one, const std::vector<Lanes>& arguments) {
  std::ostringstream text;
  text << std::setprecision(20) << one.result.name() << " " << one.name;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    text << (index == 0 ? "(" : ", ") << one.parameters[index].name();
    for (const Real value : arguments[index]) text << " " << value;
  }
  text << ") " << one.body;
  return text.str();
}

/// A device without denormal floats may take one for zero, as an argument or as a result.
bool mayBeFlushed(Type type, Real value) {
  static const bool hasDenormals =
      (Device::current().info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM) != 0;
  return !hasDenormals && type.isFloat() && type.width == 32 && value != 0 &&
         std::fabs(value) < std::numeric_limits<float>::min();
}

bool hasFlushedArgument(const Case& one, const std::vector<Lanes>& arguments, unsigned lane) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (mayBeFlushed(one.parameters[index], arguments[index][lane % arguments[index].size()])) return true;
  }
  return false;
}

/// Reports a case's first wrong lane.
void compare(const Case& one, Inputs& inputs, const Bytes& outputs, std::size_t start) {
  std::size_t answered = 0;
  for (std::size_t item = 0; item < kItems; ++item) {
    const std::vector<Lanes> arguments = inputs.arguments(one, item);
    for (unsigned lane = 0; lane < one.result.lanes; ++lane) {
      const Answer exact = answerFor(one, arguments, lane);
      if (!exact || mayBeFlushed(one.result, *exact) || hasFlushedArgument(one, arguments, lane)) continue;
      ++answered;
      const Real actual = laneAt(outputs, start, one.result, item * one.result.stride() + lane);
      if (isClose(one, actual, *exact)) continue;
      ADD_FAILURE() << std::setprecision(20) << "lane " << lane << " is " << actual << ", not "
                    << one.result.fit(*exact) << ": " << describe(one, arguments);
      return;
    }
  }
  EXPECT_GE(answered, 4U) << "too few inputs are in the domain of " << describe(one, inputs.arguments(one, 0));
}

bool usesHalf(const Case& one) {
  const auto isHalf = [](Type type) { return type.isFloat() && type.width == 16; };
  return isHalf(one.result) || std::ranges::any_of(one.parameters, isHalf);
}

/// Why the device cannot give the right value, or nothing. docs/reference/runtime-faults.md has the symptoms.
std::string_view obstacleTo(const Case& one) {
  const Device& device = Device::current();
  if (device.isMesa() && isMissingOnMesa(one)) return "Mesa's library lacks the function";
  const bool isWrong = (device.isIntel() && one.isWrongOnIntel) || (device.isPocl() && one.isWrongOnPocl) ||
                       (device.isMesa() && isWrongOnMesa(one));
  return isWrong ? "the runtime gives wrong values, from source too" : "";
}

std::string kernelName(std::size_t caseIndex) { return "k" + std::to_string(caseIndex / kCasesPerKernel); }

/// Some cases as OpenCL C, with their buffers.
class Trial {
 public:
  explicit Trial(std::vector<Case> cases) : cases_(std::move(cases)) {
    std::string kernels;
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      const Case& one = cases_[index];
      if (index % kCasesPerKernel == 0) {
        kernels += (index == 0 ? "" : "}\n") + ("kernel void " + kernelName(index)) +
                   "(global uchar* in, global uchar* out) {\n  size_t i = get_global_id(0);\n";
      }
      source_ += declarationOf(one);
      kernels += statementOf(one, inputs_, starts_.back());
      const std::size_t size = kItems * one.result.stride() * one.result.width / 8;
      starts_.push_back(starts_.back() + (size + 127) / 128 * 128);
    }
    source_ += kernels + "}\n";
  }

  void compareWithHost(const std::string& clangFlags) {
    const Bytes outputs = runTranslated(clangFlags);
    for (std::size_t index = 0; index < cases_.size(); ++index)
      compare(cases_[index], inputs_, outputs, starts_[index]);
  }

 private:
  [[nodiscard]] Bytes runTranslated(const std::string& clangFlags) const {
    const Program program =
        Program::fromSpirv(translateIr(ledger::run(compile(source_, {.flags = "-O1 " + clangFlags})), withFallbacks()));
    Bytes outputs(starts_.back(), 0xa5);
    for (std::size_t index = 0; index < cases_.size(); index += kCasesPerKernel) {
      program.run(kernelName(index), {.global = {kItems}, .local = {kGroupSize}},
                  {buffer(inputs_.bytes()), buffer(outputs)});
    }
    return outputs;
  }

  std::vector<Case> cases_;
  Inputs inputs_;
  std::vector<std::size_t> starts_{0};
  std::string source_ = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
};

}  // namespace

void Batch::check(const std::string& clangFlags) const {
  ASSERT_FALSE(cases_.empty());
  std::vector<Case> sound;
  std::map<std::string_view, std::set<std::string>> leftOut;
  const std::string swapped = ledger::swappedName();
  // Of a batch with halves, only those have a fallback.
  const bool isAlwaysChecked = std::ranges::none_of(cases_, usesHalf);
  for (const Case& one : cases_) {
    if (!one.name.starts_with(swapped) && one.body.find(swapped) == std::string::npos) continue;
    if (conditions().isBare && !usesHalf(one) && !isAlwaysChecked) continue;
    const std::string_view obstacle = obstacleTo(one);
    if (obstacle.empty()) {
      sound.push_back(one);
    } else {
      leftOut[obstacle].insert(one.name + " of " + one.parameters.front()[1].name());
    }
  }
  const std::size_t checked = sound.size();
  if (checked != 0) Trial(std::move(sound)).compareWithHost(clangFlags);
  if (checked == 0 || !leftOut.empty())
    GTEST_SKIP() << checked << " cases ran, and these did not: " << testing::PrintToString(leftOut);
}

Types Batch::shapes(const Types& scalars, const std::vector<unsigned>& sizes) {
  Types types;
  unsigned turn = turn_++;
  for (const Type scalar : scalars) types.insert(types.end(), {scalar, scalar[sizes[turn++ % sizes.size()]]});
  return types;
}

bool isSame(Real left, Real right) {
  return std::isnan(left) ? std::isnan(right) : left == right && std::signbit(left) == std::signbit(right);
}

}  // namespace ocl2spv::test
