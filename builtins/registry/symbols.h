// What the passes need of builtins' names, so that they know none themselves.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/writes.h"

namespace ocl2spv::builtins {

// Symbols to call. Those that are not mangled take their types from the call.
std::string symbolOf(spv::Op opcode);
std::string symbolOf(spv::BuiltIn variable);
std::string symbolOf(OpenCLLIB::Entrypoints instruction);
/// By the instruction's name in OpenCL.std.
std::string extendedSymbol(std::string_view instruction);
/// These two take fence flags, and suit their order and scope to the target.
inline constexpr std::string_view kBarrierSymbol = "_Z7barrierj";
inline constexpr std::string_view kFenceSymbol = "_Z9mem_fencej";
/// (flags, order, scope)
inline constexpr std::string_view kScopedFenceSymbol = "_Z22atomic_work_item_fencej12memory_order12memory_scope";
inline constexpr unsigned kAcquireReleaseOrder = 4;
inline constexpr unsigned kLocalFence = 1;
inline constexpr unsigned kGlobalFence = 2;
inline constexpr std::string_view kSamplerSymbol = "__translate_sampler_initializer";
inline constexpr std::string_view kPrintfSymbol = "printf";
/// The barrier that takes the arguments of this half of a split one.
std::string wholeBarrierFor(std::string_view half);
/// The atomic of the same spelling that adds or subtracts any amount, where this one has a step of 1.
std::string symbolWithAmount(Spelling spelling, bool adds, unsigned bits);
/// The builtin of OpenCL C that converts one lane as a call with this row and signature does.
std::string laneConversionSymbol(Conversion what, const mangle::Signature& signature, unsigned fromBits,
                                 unsigned toBits);

bool holdsAnyOf(const Writes& writes, std::initializer_list<spv::Op> opcodes);

// Questions about a symbol. They are quick, since they read only its name.
bool writesAnyOf(std::string_view symbol, std::initializer_list<spv::Op> opcodes);
std::optional<OpenCLLIB::Entrypoints> extendedOf(std::string_view symbol);
std::optional<spv::BuiltIn> variableOf(std::string_view symbol);
/// Whether a variable of this name stands for a built-in one, or is meant to.
inline bool isVariableSymbol(std::string_view symbol) { return symbol.starts_with("__spirv_BuiltIn"); }
bool isPrintf(std::string_view symbol);
/// Whether it only reads through its pointer, and does so in any address space.
bool readsAnySpace(std::string_view symbol);
/// Which of the `lanes` of an image's size a query gives, if only one.
std::optional<unsigned> sizeLaneOf(const mangle::Signature& signature, unsigned lanes);
/// For an image's read or write of integers.
bool hasSignedTexel(const mangle::Signature& signature);
/// Whether it only hands a value from one work-item to another.
bool handsOver(std::string_view symbol);
/// The objects that the symbol does not spell: the result and then the parameters, as "event" or "pipe_ro", or "".
std::vector<std::string_view> unspelledObjectsOf(std::string_view symbol);

}  // namespace ocl2spv::builtins
