#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

#include "support/budget.h"

namespace ocl2spv::legalize {

struct Needs {
  bool isLibrary = false;
  bool unconditionalBarriers = false;  ///< The driver goes wrong on barriers and group functions behind a branch.
};

/// Rewrites a verified module until SPIR-V can express all of it, or adds errors to `diagnostics`. After an error the
/// module is fit only to be destroyed. Otherwise:
///
/// - Integers have 1, 8, 16, 32 or 64 bits. Vectors have 2, 3, 4, 8 or 16 lanes and hold no pointers.
/// - i1 and its vectors are only logic: and, or, xor, icmp eq and ne, select, phi, freeze, branch conditions, zext,
///   sext, trunc, lane and member access, arguments and results. They are never in memory, a switch, an index or a
///   bitcast.
/// - No select has an aggregate type. A bitcast is between equally large numbers or vectors, or changes nothing.
/// - A constant expression is a getelementptr, addrspacecast, ptrtoint, inttoptr or bitcast, of scalar type.
/// - Program-scope variables are outside address space 0, apart from external ones.
/// - Local variables have no zero initialiser, and no aggregate or initialiser holds their address.
/// - No phi or select has an image or a sampler, and the bits of a sampler are constant.
/// - A switch has at most 16383 cases, a phi at most 32766 edges, a struct in memory at most 16383 members, and an
///   array constant that is not all zero at most 65532 elements.
/// - A bfloat is only moved, chosen and reinterpreted, and never atomically.
/// - No trap is left. The operand of a freeze is never poison or undef, and a dynamic lane index is in range.
/// - No memset is left, and no memmove. Other intrinsics are left only if the lowering has a row for them, or if they
///   have no translation, in which case the lowering refuses them by name.
///
/// The values that debug records describe are exempt: they may be constants of any type.
void run(llvm::Module& module, const Needs& needs, Budget& budget, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::legalize
