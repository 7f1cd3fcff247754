#include "input/triple.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/TargetParser/Triple.h>

#include <string_view>

#include "input/failure.h"

namespace ocl2spv::input {
namespace {

constexpr std::string_view kAlignments =
    "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

// Suffixes give a SPIR-V version (spirv64v1.2) or a vendor's device (spir64_gen). Returns 0 for a foreign triple.
unsigned pointerBits(llvm::StringRef triple) {
  if (triple.contains("-vulkan")) return 0;
  const llvm::StringRef architecture = triple.split('-').first.split('_').first;
  if (architecture == "spir64" || architecture.starts_with("spirv64")) return 64;
  if (architecture == "spir" || architecture.starts_with("spirv32")) return 32;
  return 0;
}

std::string layoutFor(unsigned bits) { return (bits == 32 ? "e-p:32:32-" : "e-") + std::string(kAlignments) + "-G1"; }

// OpenCL aligns every number and vector to its size, rounded up to a power of two.
std::string misalignedType(const llvm::DataLayout& layout, llvm::LLVMContext& context) {
  for (const unsigned bits : {8U, 16U, 32U, 64U}) {
    const auto isAligned = [&](llvm::Type* type, unsigned lanes) {
      return layout.getABITypeAlign(type).value() == llvm::PowerOf2Ceil(lanes * bits / 8);
    };
    llvm::Type* integer = llvm::Type::getIntNTy(context, bits);
    llvm::Type* real = bits == 16   ? llvm::Type::getHalfTy(context)
                       : bits == 32 ? llvm::Type::getFloatTy(context)
                       : bits == 64 ? llvm::Type::getDoubleTy(context)
                                    : integer;
    if (!isAligned(integer, 1) || !isAligned(real, 1)) return std::to_string(bits) + "-bit numbers";
    for (const unsigned lanes : {2U, 3U, 4U, 8U, 16U}) {
      if (!isAligned(llvm::FixedVectorType::get(integer, lanes), lanes)) {
        return std::to_string(lanes * bits) + "-bit vectors";
      }
    }
  }
  return layout.getABITypeAlign(llvm::StructType::get(llvm::Type::getInt8Ty(context))) == 1 ? "" : "structs";
}

std::string contradiction(const llvm::Module& module, unsigned bits) {
  constexpr unsigned kAddressSpaces = 5;
  const llvm::DataLayout& layout = module.getDataLayout();
  if (layout.isBigEndian()) return "it is big-endian";
  if (layout.getAllocaAddrSpace() != 0) return "private variables are not in address space 0";
  for (unsigned space = 0; space < kAddressSpaces; ++space) {
    if (layout.getPointerSizeInBits(space) != bits || layout.getIndexSizeInBits(space) != bits ||
        layout.getPointerABIAlignment(space) != bits / 8) {
      return "pointers to address space " + std::to_string(space) + " are not aligned " + std::to_string(bits) +
             "-bit values";
    }
  }
  const std::string type = misalignedType(layout, module.getContext());
  return type.empty() ? "" : type + " have another alignment";
}

}  // namespace

std::optional<std::string> layoutIfMissing(llvm::StringRef triple, llvm::StringRef layout) {
  // The bitcode reader has already added the address space of globals, even to an empty layout.
  const unsigned bits = pointerBits(triple);
  if (bits == 0 || (!layout.empty() && layout != "G1")) return std::nullopt;
  return layoutFor(bits);
}

void checkTarget(llvm::Module& module) {
  const std::string& input = module.getModuleIdentifier();
  const std::string triple = module.getTargetTriple().str();
  const unsigned bits = pointerBits(triple);
  if (bits == 0) {
    fail(Code::ForeignTarget, input,
         (triple.empty() ? "the module has no target triple" : "the module was compiled for " + quote(triple)) +
             "; compile it for spir, spir64, spirv32 or spirv64, as with 'clang -target spir64'");
  }
  if (!module.getTargetTriple().isSPIROrSPIRV()) module.setTargetTriple(llvm::Triple(bits == 32 ? "spir" : "spir64"));

  const std::string& layout = module.getDataLayoutStr();
  if (layout == layoutFor(bits)) return;
  if (const std::string reason = contradiction(module, bits); !reason.empty()) {
    fail(Code::ForeignTarget, input,
         "the data layout " + quote(layout) + " is not that of OpenCL on " + quote(triple) + ": " + reason +
             "; compile the source for that triple instead of changing the triple afterwards");
  }
}

}  // namespace ocl2spv::input
