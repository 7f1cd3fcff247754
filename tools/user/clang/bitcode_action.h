#pragma once

#include <clang/Tooling/Tooling.h>

#include <memory>

namespace ocl2spv::frontend {

/// Compiles one OpenCL source to bitcode, and prints Clang's diagnostics.
class BitcodeAction : public clang::tooling::ToolAction {
 public:
  bool runInvocation(std::shared_ptr<clang::CompilerInvocation> invocation, clang::FileManager* files,
                     std::shared_ptr<clang::PCHContainerOperations> containers,
                     clang::DiagnosticConsumer* driverDiagnostics) override;
};

}  // namespace ocl2spv::frontend
