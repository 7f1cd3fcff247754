#pragma once

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <memory>
#include <string>

#include "support/budget.h"

namespace ocl2spv::input {

/// Parses LLVM IR in UTF-8, without verifying it. `text` is a string because the lexer needs the closing zero.
std::unique_ptr<llvm::Module> parseText(const std::string& name, std::string text, llvm::LLVMContext& context,
                                        const Budget& budget);

/// The first step of parseText: refuses what would overflow the parser's stack.
void checkTextNesting(const std::string& name, const std::string& text, llvm::LLVMContext& context,
                      const Budget& budget);

}  // namespace ocl2spv::input
