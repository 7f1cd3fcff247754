// What the stages note on functions and calls for each other.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace ocl2spv::ir {

inline constexpr llvm::StringLiteral kOwnMarkPrefix = "ocl2spv.";

/// How the names of the functions start that stand for an indirect call.
inline constexpr llvm::StringLiteral kDispatcherName = "ocl2spv.indirect_call";

/// The same for those that stand for printf in a shader.
inline constexpr llvm::StringLiteral kPrinterName = "ocl2spv.print";

/// An attribute: a pointer may lead to the function, so it keeps its signature.
inline constexpr llvm::StringLiteral kPointedTo = "ocl2spv.pointed-to";
/// An attribute: the function's stack grows as it runs, so llvm.stacksave and llvm.stackrestore count.
inline constexpr llvm::StringLiteral kGrowsStack = "ocl2spv.grows-stack";
/// An attribute. Its value is the priority in the upper half of a number, and the place among the roots in the lower.
inline constexpr llvm::StringLiteral kConstructorMark = "ocl2spv.constructor";
/// An attribute: the function is to be inlined, whatever else it says.
inline constexpr llvm::StringLiteral kMustInline = "ocl2spv.must-inline";
/// An attribute of a builtin's call: its fallback needs all work-items of the group.
inline constexpr llvm::StringLiteral kNeedsWholeGroup = "ocl2spv.needs-whole-group";
/// Another one of such a call: only some may come to it, so the others must be brought there.
inline constexpr llvm::StringLiteral kMustGather = "ocl2spv.must-gather";
/// Metadata of an indirect call: the functions of this module that it may reach.
inline constexpr llvm::StringLiteral kCalleesKind = "ocl2spv.callees";

/// A front end's attribute for a function whose address the host takes.
inline constexpr llvm::StringLiteral kReferencedIndirectly = "referenced-indirectly";

}  // namespace ocl2spv::ir
