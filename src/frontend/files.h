// The files that Clang sees.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <string>

#include "frontend/probes.h"

namespace ocl2spv::frontend {

/// Clang's resource folder, whose headers are built in.
inline constexpr llvm::StringLiteral kResourceFolder = "/ocl2spv/clang";

/// Ours, to follow Clang's header of OpenCL.
inline constexpr llvm::StringLiteral kAmendmentsHeader = "ocl2spv-amendments.h";

inline constexpr llvm::StringLiteral kBaseHeader = "opencl-c-base.h";
inline constexpr llvm::StringLiteral kFullHeader = "opencl-c.h";
/// Only the end of the full header, where the vendors' extensions are.
inline constexpr llvm::StringLiteral kVendorHeader = "ocl2spv-vendors.h";

inline std::string builtInPath(llvm::StringRef header) { return (kResourceFolder + "/include/" + header).str(); }

/// Empty if there is none of that name.
llvm::StringRef builtInHeader(llvm::StringRef name);

/// The outcome gets the probes, if the request asks for them.
Files filesFor(const Request& request, Outcome& outcome);

}  // namespace ocl2spv::frontend
