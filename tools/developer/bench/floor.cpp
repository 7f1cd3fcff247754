// The yardstick: a program that parses and verifies a whole module, writes nothing and frees nothing.
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstdlib>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto file = llvm::MemoryBuffer::getFile(argv[1]);
  if (!file) return 1;
  llvm::LLVMContext context;
  auto module = llvm::parseBitcodeFile(**file, context);
  const bool isValid = module && !llvm::verifyModule(**module);
  std::_Exit(isValid ? 0 : 1);
}
