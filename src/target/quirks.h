// The faults of drivers that ocl2spv avoids. Other code only names a row: rules.has("signed-abs").
// docs/reference/runtime-faults.md lists these rows, and tests/quirks has a kernel for each.
#pragma once

#include <ocl2spv/target.hpp>

#include <bitset>

#include "target/known_names.h"

namespace ocl2spv::target {

/// One bit for each of kDrivers.
enum Driver : std::uint8_t { kIntelCpu = 1, kIntelGpu = 2, kLlvmpipe = 4, kPocl = 8 };

struct DriverFacts {
  std::string_view name;
  /// The one that is tested. From this version on, the driver counts as free of the faults that do not name it.
  std::string_view version;
};
inline constexpr auto kDrivers = std::to_array<DriverFacts>(
    {{"intel-cpu", "2026.22"}, {"intel-gpu", "22.43"}, {"llvmpipe", "25.0"}, {"pocl", "7.1"}});

struct QuirkFacts {
  std::string_view name;
  unsigned seenOn;
  std::string_view symptom;
  std::string_view remedy;
  unsigned suspects = 0;  ///< They share the code at fault, and are not known to be free of it.
};

// clang-format off
inline constexpr auto kQuirks = std::to_array<QuirkFacts>({
    // A zero hides no private address: the vectoriser may skip the sum when no work-item is active, and still load.
    {"bare-addresses", kIntelCpu, "A phi that names a local variable, or a private one near a barrier, misplaces it",
     "Where the address is handed on, a zero is added or it passes through a volatile variable"},
    {"block-names", kIntelCpu, "Aborts when it enqueues a block whose kernel has a dot in its name",
     "The kernel is renamed"},
    {"common-extremes", kIntelCpu, "The vectoriser crashes on fmax_common and fmin_common in a loop",
     "fmax and fmin are written"},
    {"enqueue-values", kIntelCpu, "Crashes if the ND-range or a local size of OpEnqueueKernel is a value, as specified",
     "Pointers to them are passed", kIntelGpu | kPocl},
    {"exclusive-float-sums", kIntelCpu, "sub_group_non_uniform_scan_exclusive_add of floats counts absent work-items",
     "With a profile, it gets its fallback"},
    {"group-work-by-address", kIntelCpu | kIntelGpu, "A barrier or a local variable behind a function pointer fails",
     "Such a function is called by name"},
    {"local-pointers-from-integers", kIntelCpu, "A store through a local pointer that is made of an integer is lost",
     "The pointer passes through a volatile variable"},
    {"merged-variables", kIntelCpu, "The vectoriser misreads a pointer that is chosen between private variables",
     "Their addresses escape through a volatile variable"},
    {"negated-sign", kIntelCpu, "(0 - x) >> 31 gives 0 for the least integer",
     "The test of a signed product for overflow does without that shift"},
    {"null-local-pointers", kIntelCpu, "Stores through a local pointer are lost if it is null in some turn of a loop",
     "A variable that holds a pointer is not cleared for a freeze"},
    {"tiny-remainders", kIntelCpu, "fmod of a denormal number by itself gives that number",
     "frem gives 0 in place of a remainder as large as the divisor"},
    {"unnoticed-products", kIntelCpu, "A non-uniform product is wrong if the kernel has no other sub-group function",
     "An unused sum stands before it"},
    {"unsigned-nan", kIntelCpu, "A saturating conversion of NaN to an unsigned integer gives the greatest one",
     "Before a freeze, NaN is replaced with 0"},
    {"library-names", kIntelCpu | kPocl, "A function with the name of a builtin or of C's library is taken for that",
     "It gets another name, unless it is exported", kIntelGpu | kLlvmpipe},
    {"pair-results", kIntelCpu | kIntelGpu | kPocl, "OpIAddCarry, OpISubBorrow and OpUMulExtended cannot be built",
     "Each word of the result is computed by itself"},
    {"visible-places", kIntelCpu | kPocl, "Barriers that a trap has put in one order go wrong once jumps are threaded",
     "The number that says where a work-item goes on is mixed with a volatile zero, and the group meets at each loop"},
    {"branching-moves", kPocl, "A branch between two loops that copy overlapping bytes gives wrong bytes",
     "memmove is one loop for both directions"},
    {"conditional-barriers", kPocl, "At a barrier that depends on a branch, all work-items follow the first one",
     "The barriers are put in one order, as in a kernel that traps"},
    {"event-signatures", kPocl, "Crashes on an event as a parameter or a result", "The helper is inlined"},
    {"helper-locals", kPocl, "A helper that names a local variable gets another one than the kernel",
     "The kernel hands its address down"},
    {"helper-variables", kPocl, "The work-items share a helper's private variable whose address is taken",
     "The helper is marked Inline"},
    {"hollow-extensions", kPocl, "Ballot queries and Intel's functions of chars and shorts are announced, but do not link",
     "With a profile, they get their fallbacks"},
    {"lasting-loads", kPocl, "A value that is used after a barrier is loaded again there, when it may have changed",
     "The load is volatile, or the result of many loads passes through a volatile variable"},
    // It follows uniform branches from the kernel's entry, and takes each block on its way to be run by all work-items.
    // It gives up for good at a branch that depends on the work-item and has code on both sides.
    {"shared-loops", kPocl, "Where only some work-items should come to a loop, all follow the first one",
     "The kernel starts with a branch on the work-item"},
    {"signed-abs", kPocl, "s_abs is taken to be positive, also for the least integer",
     "llvm.abs is a comparison and a negation", kIntelGpu},
    {"sub-groups-as-barriers", kPocl, "Unless all sub-groups call a sub-group function alike, work-items run twice or not at all",
     "All come to each call, and atomics are aggregated only where they do so anyway"},
    {"initialiser-addresses", kLlvmpipe | kPocl, "An address in an initialiser aborts the compiler or is misplaced",
     "Initialisers hold offsets, and tables of strings are built at run time"},
    {"irreducible-loops", kIntelGpu | kLlvmpipe | kPocl, "A loop with several entries hangs or crashes the compiler",
     "Each loop gets one entry"},
    {"chosen-loads", kLlvmpipe, "A load through a private pointer that is chosen at run time gives an earlier value",
     "The load is volatile"},
    {"constant-number-pointers", kLlvmpipe, "Aborts on a pointer that is made of a number in a constant aggregate",
     "Tables of function numbers hold integers"},
    {"helper-barriers", kLlvmpipe, "Crashes on a barrier in a function that is not inlined",
     "Each function on the way is marked Inline"},
    {"helper-images", kLlvmpipe, "Crashes on an image or a sampler in a function that is not inlined",
     "The function is marked Inline"},
    {"linked-lines", kLlvmpipe, "clLinkProgram aborts if any module but the first has OpLine",
     "A library for a device that takes no more than lines gets none"},
    {"linked-versions", kLlvmpipe, "clLinkProgram refuses modules of different SPIR-V versions",
     "A library for a device has exactly the version of --spirv-max-version"},
    {"long-local-vectors", kLlvmpipe, "Crashes on the bytes of a local variable that is a vector of over 16 bytes",
     "The variable is an array of one vector"},
    {"misaligned-locals", kLlvmpipe, "A number in local memory that is aligned to less than its size is misread",
     "It is accessed as a vector of aligned units"},
    {"narrow-signs", kLlvmpipe, "The compiler can die on the sign extension of an integer narrower than a byte",
     "The sign is extended in 32 bits"},
    {"packed-arguments", kLlvmpipe, "A packed struct as a kernel's argument is read from the word below",
     "It is declared as a struct of aligned units"},
    {"private-bytes", kLlvmpipe, "Crashes on a private variable that is addressed in bytes and accessed in words",
     "A constant offset counts in units of the access"},
    {"unnamed-functions", kLlvmpipe, "Crashes on a function without OpName", "Each function gets a name"},
    {"unread-copies", kLlvmpipe, "OpCopyMemorySized is not counted as a read, so a store to its source is lost",
     "Loads and stores are written wherever such a store cannot be ruled out"},
    {"vanished-variables", kLlvmpipe, "Crashes on an access to private memory once all variables are optimised away",
     "One variable stays in memory where a generic pointer may be private"},
    {"zero-factors", kLlvmpipe, "fma with a zero factor gives the addend, which may be a zero of the wrong sign",
     "For bfloat, that case is a product and a sum"},
    {"array-signatures", kIntelGpu, "Crashes on an array as a parameter or a result",
     "In a helper's signature, it is wrapped in a struct"},
    {"circling-ids", kIntelGpu, "Overflows its stack on a work-item's id that a loop's phis pass round",
     "Where barriers are put in one order, the ids are read once at the start"},
    {"logical-operations", kIntelGpu, "Lacks OpLogicalNot, and crashes on comparisons of Boolean vectors",
     "OpSelect is written"},
    {"switch-edges", kIntelGpu, "Crashes on several edges from one OpSwitch into an OpPhi",
     "They lead through one block"},
});
// clang-format on

/// A row of kQuirks, or none. A literal converts to one only if it is listed.
struct Quirk {
  constexpr Quirk() = default;
  // NOLINTNEXTLINE(*-explicit-*)
  consteval Quirk(const char* name) : row(std::ranges::find(kQuirks, name, &QuirkFacts::name) - kQuirks.begin()) {
    if (empty()) nameIsNotListed();
  }
  [[nodiscard]] constexpr bool empty() const { return row == kQuirks.size(); }

  std::size_t row = kQuirks.size();
};

using Quirks = std::bitset<kQuirks.size()>;
/// Those that are on. Throws a Refusal if the target names one that does not exist.
Quirks quirksOf(const Target& target);

}  // namespace ocl2spv::target
