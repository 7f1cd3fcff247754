// The registry's face to the lowering.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "builtins/registry/call.h"
#include "mangle/signature.h"
#include "spirv/module.h"

namespace ocl2spv::builtins {

/// A function without a body, as the IR declares it.
struct Declaration {
  std::string_view symbol;
  const mangle::Signature& signature;
  spirv::Type result;
  std::vector<spirv::Type> parameters;  ///< Every pointer points to bytes.
  bool returnsThroughPointer = false;   ///< The first parameter is the result, which the mangled name omits.
  bool isVariadic = false;
  unsigned addressBits = 64;
  bool keepsHalvesAsBits = false;  ///< The calls then have integers where this has halves.
};

/// Writes one call and returns its result, if it has one. May throw Refusal.
using Builtin = std::function<spirv::Value(Call&)>;

/// Looks a declaration up, once for all its calls. Returns an empty function if it is no builtin. Throws Refusal with
/// BuiltinSignature for a builtin's name that no overload fits, and with UnsupportedBuiltin for one that we refuse.
Builtin resolve(const Declaration& declaration);

/// Whether `resolve` translates or refuses a declaration of this symbol, whatever its types are.
bool namesBuiltin(const mangle::Signature& signature);

/// Whether a builtin has this name, without its mangling.
bool isBuiltinName(std::string_view name);

/// For a function or variable that `resolve` leaves to the program: whether its name belongs to OpenCL or to a vendor
/// all the same, so that no other module is likely to define it.
bool looksLikeBuiltin(const mangle::Signature& signature);

/// The pointer to the built-in variable that an external global such as __spirv_BuiltInWorkgroupId stands for, or no
/// value if the symbol is none. The variable has the type that OpenCL demands.
spirv::Value resolveVariable(spirv::Module& module, std::string_view symbol);

}  // namespace ocl2spv::builtins
