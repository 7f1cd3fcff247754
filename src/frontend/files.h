// The files that Clang sees.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <string>

#include "frontend/frontend.h"

namespace ocl2spv::frontend {

/// Clang's resource folder, whose headers are built in.
inline constexpr llvm::StringLiteral kResourceFolder = "/ocl2spv/clang";

/// Ours, to follow Clang's header of OpenCL.
inline constexpr llvm::StringLiteral kAmendmentsHeader = "ocl2spv-amendments.h";

inline std::string builtInPath(llvm::StringRef header) { return (kResourceFolder + "/include/" + header).str(); }

/// Empty if there is none of that name.
llvm::StringRef builtInHeader(llvm::StringRef name);

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> filesFor(const Request& request);

}  // namespace ocl2spv::frontend
