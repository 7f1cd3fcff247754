// All that looks at a file before LLVM's readers do. Those are not hardened; ocl2spv-damage covers them.
#include <llvm/IR/LLVMContext.h>

#include <string>

#include "fuzzer.h"
#include "input/bitstream.h"
#include "input/failure.h"
#include "input/sniff.h"
#include "input/text.h"

void ocl2spv::fuzz::tryInput(std::string_view bytes) {
  const Input file{"file", bytes};
  const Options options;
  const Budget budget(options, {&file, 1});
  try {
    const input::FileKind kind = input::sniff(bytes);
    if (kind == input::FileKind::Bitcode) {
      if (input::survey(file, budget).hasHandleTypes)
        require(input::withReadableHandleCasts(file).size() == bytes.size());
    } else if (kind == input::FileKind::Text) {
      llvm::LLVMContext context;
      input::checkTextNesting(file.name, std::string(bytes), context, budget);
    }
  } catch (const input::Failure& failure) {
    require(failure.diagnostic().input == file.name);
  }
}
