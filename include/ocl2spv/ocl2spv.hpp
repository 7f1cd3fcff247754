#pragma once

#include <ocl2spv/export.h>
#include <ocl2spv/custom_builtin.hpp>
#include <ocl2spv/diagnostic.hpp>
#include <ocl2spv/reflection.hpp>
#include <ocl2spv/target.hpp>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv {

/// One LLVM module, as bitcode or as text. The bytes stay the caller's and must outlive the call.
struct Input {
  std::string name;  ///< Used in diagnostics only.
  std::string_view bytes;
};

/// How much of the input's debug information to keep.
enum class DebugInfo : std::uint8_t {
  None,
  Lines,
  Full,    ///< Only lines for an environment, since none promises more, and for a device that lacks the extension.
  Forced,  ///< Like Full, but for an environment too.
};

/// The instruction set for debug information beyond lines.
enum class DebugFormat : std::uint8_t {
  OpenCl100,       ///< OpenCL.DebugInfo.100
  NonSemantic100,  ///< NonSemantic.Shader.DebugInfo.100
  NonSemantic200,  ///< NonSemantic.Shader.DebugInfo.200, which DPC++ and HIP ask for.
};

struct Options {
  Target target;
  /// Export external definitions and import undefined symbols. A module without kernels is always a library.
  bool library = false;
  /// Keep only these kernels and what they reach. Empty keeps all.
  std::vector<std::string> kernels;
  DebugInfo debugInfo = DebugInfo::Full;
  /// Let debug information say what pointers to structs, vectors and arrays point to. The specification allows it,
  /// but older releases of spirv-val refuse it; without it such a pointee is only named.
  bool debugPointees = false;
  /// Also give values their OpName, for people who read the module. Functions, variables and structs always have it.
  bool keepNames = false;
  /// An intrinsic without a translation is imported, not refused, if its name starts with one of these.
  std::vector<std::string> importedIntrinsics;
  /// Fill in Result::reflection.
  bool reflect = false;
  std::vector<CustomBuiltin> customBuiltins;
  /// Do not free the parsed input. It saves a tenth of the time in a process that is about to exit.
  bool leakMemory = false;
  DebugFormat debugFormat = DebugFormat::OpenCl100;
  /// Only warn of recursion. OpenCL forbids it, but a driver with a call stack runs it.
  bool allowRecursion = false;
  /// Carry the attributes and metadata of functions and variables in NonSemantic.AuxData, for a way back to LLVM.
  bool preserveAuxiliaryData = false;
  /// Where the work-items of a sub-group make relaxed updates of one address, let one atomic serve them all.
  bool aggregateAtomics = false;
  /// Add a note for each fallback, and for each optimisation that was asked for and could not be made.
  bool remarks = false;
  /// The work-items in a work-group, for the occupancy of kernels that require no size. 0: not known.
  std::uint64_t workGroupSize = 0;
  /// The steps by which a program may expand: the base, and so many more for each byte of input. A step is about one
  /// instruction that a rewrite adds.
  std::uint64_t budgetBase = 1'000'000;
  std::uint64_t budgetPerInputByte = 2;
  /// On the wall clock, from the start of the call. 0 is none.
  std::chrono::milliseconds timeLimit{0};
  /// Asked often, and perhaps on another thread than the caller's. If it answers true, the call soon ends.
  std::function<bool()> shouldStop;
  /// The caller vouches that its bitcode is undamaged, so it is read without a guard.
  bool trustInput = false;
  /// Division and sqrt of float are correctly rounded, as with -cl-fp32-correctly-rounded-divide-sqrt.
  bool correctlyRoundedDivideSqrt = false;

  // For a look inside. <ocl2spv/passes.hpp> lists the names.
  /// Add the IR to Result::listing after each of these passes, or after "all".
  std::vector<std::string> printAfter;
  /// Run only these passes, and give the IR in Result::listing in place of a module. ok() is then false.
  std::vector<std::string> onlyPasses;
  /// Run LLVM's verifier after each pass. So does OCL2SPV_VERIFY_EACH=1 in the environment.
  bool verifyEach = false;
};

struct StageTime {
  std::string stage;
  std::chrono::nanoseconds time{};
};

struct Result {
  std::vector<std::uint32_t> words;  ///< The SPIR-V module; empty if any diagnostic is an error.
  std::vector<Diagnostic> diagnostics;
  std::vector<StageTime> stageTimes;     ///< "read", each pass that ran, "scan", "lower", perhaps "reflect".
  std::optional<Reflection> reflection;  ///< If Options::reflect is set.
  std::string listing;                   ///< LLVM IR as text, if the options ask for it.

  [[nodiscard]] bool ok() const { return !words.empty(); }
};

/// Links the inputs and translates them. Safe from many threads; the same arguments give the same words.
/// Invalid IR and damaged bitcode get a diagnostic.
OCL2SPV_API Result translate(std::span<const Input> inputs, const Options& options = {});
OCL2SPV_API Result translate(const Input& input, const Options& options = {});

/// The library's version, such as "1.2.3".
OCL2SPV_API std::string_view version();
/// That of the LLVM in this build, which reads no bitcode of a later major version.
OCL2SPV_API std::string_view llvmVersion();

}  // namespace ocl2spv
