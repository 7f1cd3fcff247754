// docs/reference/annotations.md gives the fate of every attribute, operand bundle and decoration.
#include "passes/normalize/passes.h"

#include <array>

namespace ocl2spv::passes::normalize {
namespace {

using llvm::Attribute;

constexpr std::array kRefusedAttributes = {Attribute::InAlloca,     Attribute::Naked,
                                           Attribute::Preallocated, Attribute::PresplitCoroutine,
                                           Attribute::ReturnsTwice, Attribute::SwiftError};

/// With these, a back end adds calls that the IR does not show.
constexpr auto kRefusedNamedAttributes = std::to_array<llvm::StringLiteral>(
    {"instrument-function-entry", "instrument-function-entry-inlined", "instrument-function-exit",
     "instrument-function-exit-inlined", "trap-func-name"});

[[noreturn]] void refuse(const llvm::Twine& what) {
  throw Refusal(Code::UnsupportedConstruct, (what + " has no form in SPIR-V for OpenCL").str());
}

class Audit {
 public:
  Audit(const llvm::Module& source, Reporter& reporter) : reporter_(reporter) {
    llvm::SmallVector<llvm::StringRef, 64> kinds;
    source.getMDKindNames(kinds);
    mayHaveDecorations_ = llvm::is_contained(kinds, kDecorationsKind);
    mayHaveExplicitSimd_ = llvm::is_contained(kinds, kExplicitSimdKind);
  }

  void run(const Function& function) {
    reporting(function, [&] { checkFunction(function); });
    for (const llvm::User* user : function.users()) {
      if (const auto* call = llvm::dyn_cast<CallInst>(user)) reporting(*call, [&] { checkCall(*call); });
    }
    if (!mayHaveDecorations_) return;
    for (const Instruction& instruction : llvm::instructions(function)) {
      if (!instruction.hasMetadataOtherThanDebugLoc()) continue;
      reporting(instruction, [&] { requestedDecorations(instruction.getMetadata(kDecorationsKind), instruction); });
    }
  }

  void run(const GlobalVariable& variable) {
    if (!mayHaveDecorations_ || variable.isDeclaration()) return;
    reporting(variable, [&] { requestedDecorations(variable.getMetadata(kDecorationsKind), variable); });
  }

 private:
  static constexpr llvm::StringLiteral kExplicitSimdKind = "sycl_explicit_simd";

  void reporting(const auto& place, auto check) {
    try {
      check();
    } catch (const Refusal& refusal) {
      reporter_.report(refusal, place);
    }
  }

  void checkAttributes(const llvm::AttributeList& attributes) {
    if (attributes.isEmpty() || accepted_.contains(attributes)) return;
    for (const Attribute::AttrKind kind : kRefusedAttributes) {
      if (attributes.hasAttrSomewhere(kind)) refuse("the attribute " + Attribute::getNameFromAttrKind(kind));
    }
    for (const llvm::StringRef name : kRefusedNamedAttributes) {
      if (attributes.hasFnAttr(name)) refuse("the attribute " + name);
    }
    accepted_.insert(attributes);
  }

  void checkFunction(const Function& function) {
    checkAttributes(function.getAttributes());
    if (function.hasPrefixData()) refuse("prefix data");
    if (function.hasPrologueData()) refuse("prologue data");
    if (function.hasGC()) refuse("a garbage collector");
    // It would pass for an ordinary function.
    if (llvm::is_contained({llvm::CallingConv::AMDGPU_KERNEL, llvm::CallingConv::PTX_Kernel},
                           function.getCallingConv())) {
      throw Refusal(Code::UnsupportedConstruct, "the calling convention of a kernel must be spir_kernel");
    }
    if (mayHaveExplicitSimd_ && function.hasMetadata(kExplicitSimdKind)) {
      throw notImplemented("ESIMD (!sycl_explicit_simd)");
    }
    if (mayHaveDecorations_) requestedDecorations(function.getMetadata(kDecorationsKind), function);
  }

  void checkCall(const CallInst& call) {
    checkAttributes(call.getAttributes());
    if (call.hasOperandBundles() && !llvm::isa<llvm::AssumeInst>(call)) {
      refuse("the operand bundle \"" + call.getOperandBundleAt(0).getTagName() + "\"");
    }
  }

  Reporter& reporter_;
  bool mayHaveDecorations_ = false;
  bool mayHaveExplicitSimd_ = false;
  llvm::DenseSet<llvm::AttributeList> accepted_;
};

}  // namespace

void audit(Job& job) {
  Audit audit(job.module, job.reporter);
  for (const Function& function : job.module) audit.run(function);
  for (const GlobalVariable& variable : job.module.globals()) audit.run(variable);
}

}  // namespace ocl2spv::passes::normalize
