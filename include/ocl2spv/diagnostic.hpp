#pragma once

#include <ocl2spv/export.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace ocl2spv {

enum class Severity : std::uint8_t { Error, Warning, Note };

/// Why a diagnostic was given. Numbers and names are stable; later releases may add more.
enum class Code : std::uint16_t {
  Internal = 1,              ///< A fault of ocl2spv itself.
  InvalidOption = 2,         ///< The options contradict each other or the input.
  InputOutput = 3,           ///< A file cannot be read or written.
  NotBitcode = 4,            ///< The input is empty, or another kind of file.
  DamagedInput = 5,          ///< LLVM cannot read the input.
  InvalidIr = 6,             ///< The input breaks the rules of LLVM IR.
  ForeignTarget = 7,         ///< The input was not compiled for SPIR or SPIR-V.
  UnsupportedConstruct = 8,  ///< SPIR-V for OpenCL cannot express something in the input.
  Recursion = 9,             ///< A function calls itself, directly or through others.
  UndefinedSymbol = 10,      ///< A complete program uses something that nothing defines.
  BuiltinSignature = 11,     ///< A builtin is declared or called in a way that does not fit it.
  UnsupportedBuiltin = 12,   ///< A known builtin or intrinsic has no translation.
  TargetLacksFeature = 13,   ///< The chosen environment or device cannot run the program.
  LimitExceeded = 14,        ///< A limit of SPIR-V, of the device or of ocl2spv is passed.
  LinkConflict = 15,         ///< Several inputs do not fit together.
  InvalidModule = 16,        ///< Validation refused a SPIR-V module.
  InvalidSource = 17,        ///< Clang has something to say about OpenCL source.
  Remark = 18,               ///< A fallback was used, or an optimisation was not made.
  Cancelled = 19,            ///< The caller has stopped the translation, or its time limit has.
  NewerInput = 20,           ///< The bitcode is from a newer LLVM than that of this build.
};

struct Diagnostic {
  Severity severity = Severity::Error;
  Code code = Code::Internal;
  std::string message;   ///< Complete in itself: it names the function and the construct.
  std::string input;     ///< The name of the input.
  std::string function;  ///< The function's symbol, or empty.
  std::string file;      ///< The source file where the input has debug information, or empty.
  unsigned line = 0;     ///< From 1; 0 when unknown.
  unsigned column = 0;   ///< From 1; 0 when unknown.
};

/// The stable spelling of a code, such as "undefined-symbol".
OCL2SPV_API std::string_view name(Code code);

/// One entry of a build log, without a line end: "blur.bc: blur.cl:3:7: error: MESSAGE [CODE]".
OCL2SPV_API std::string format(const Diagnostic& diagnostic);

}  // namespace ocl2spv
