// Sources that Clang's parser takes, and that its code generator would crash on.
#pragma once

#include <clang/AST/DeclCXX.h>

namespace ocl2spv::frontend {

/// Mends a function's body where it can, and otherwise reports an error. It does so also for those in a namespace.
void guardDeclaration(clang::Decl& declaration);

/// Reports an error if an object of the class is made, and its virtual destructor has no operator delete to call.
void guardVirtualTable(const clang::CXXRecordDecl& record);

}  // namespace ocl2spv::frontend
