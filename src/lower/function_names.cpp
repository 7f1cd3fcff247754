#include "lower/function_names.h"

#include <llvm/ADT/STLExtras.h>

#include <array>
#include <string_view>

#include "builtins/registry/registry.h"
#include "lower/context.h"
#include "lower/linkage.h"

namespace ocl2spv::lower {
namespace {

/// The functions of C that LLVM's optimiser folds or calls, apart from those that OpenCL has too.
constexpr auto kLibraryFunctions = std::to_array<std::string_view>(
    {"atoi",    "atol",    "atoll",   "bcmp",    "bcopy",   "bzero",    "cabs",      "calloc",   "exit",    "ffs",
     "ffsll",   "fls",     "flsll",   "free",    "isascii", "isdigit",  "labs",      "llabs",    "llrint",  "llround",
     "lrint",   "lround",  "malloc",  "memccpy", "memchr",  "memcmp",   "memcpy",    "memmove",  "mempcpy", "memrchr",
     "memset",  "putchar", "puts",    "realloc", "scalbn",  "snprintf", "sprintf",   "stpcpy",   "strcat",  "strchr",
     "strcmp",  "strcpy",  "strcspn", "strdup",  "strlen",  "strncat",  "strncmp",   "strncpy",  "strnlen", "strpbrk",
     "strrchr", "strspn",  "strstr",  "strtol",  "toascii", "abort",    "nearbyint", "roundeven"});

bool isLibraryName(std::string_view name) {
  return builtins::isBuiltinName(name) || llvm::is_contained(kLibraryFunctions, name);
}

// The names that the quirk library-names is about.
bool isDriversName(std::string_view symbol) {
  if (const std::string_view name = mangle::leadingName(symbol); !name.empty()) {
    return builtins::isBuiltinName(name) && builtins::namesBuiltin(mangle::parse(symbol));
  }
  const bool mayNameType = symbol.ends_with('f') || symbol.ends_with('l');
  return isLibraryName(symbol) || (mayNameType && isLibraryName(symbol.substr(0, symbol.size() - 1)));
}

}  // namespace

std::string nameFor(const Context& context, const FunctionRecord& record, spirv::Id id) {
  const llvm::Function& function = *record.source;
  if (!function.hasName()) return "ocl2spv.unnamed." + std::to_string(id.word);
  const std::string name = function.getName().str();
  // A name stands for one function, so the body behind an entry point gets another.
  if (record.entryId) return id == record.entryId ? name : "ocl2spv.body." + name;
  return context.module.rules().has("library-names") && !isLinked(context, function) && isDriversName(name)
             ? "ocl2spv.own." + name
             : name;
}

}  // namespace ocl2spv::lower
