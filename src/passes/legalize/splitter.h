// The part of changing a value's type that does not depend on what the value means.
//
// A value of a type that SPIR-V lacks is held as a list of parts of one simpler type: lanes or limbs. One walk over the
// function, definitions before uses, writes the new code beside the old, which is erased at the end. Where the parts
// must be a single value (an argument, a result, a member of an aggregate) they are packed into an array.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <utility>
#include <vector>

#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {

class Splitter {
 public:
  /// Removes the types for which the scanner reports `finding`.
  Splitter(FunctionJob& job, Finding finding) : job_(job), finding_(finding) {}
  virtual ~Splitter() = default;

  void run();

 protected:
  struct Shape {
    llvm::Type* part;
    unsigned count;
  };

  // These are asked only about the types to remove, not about aggregates that hold them.
  virtual Shape shapeOf(llvm::Type* type) = 0;
  virtual Values splitConstant(llvm::Constant& constant) = 0;

  /// Makes parts whose bits are arbitrary into a proper value of `type`.
  virtual Values normalize(Values parts, llvm::Type* /*type*/) { return parts; }

  /// Returns the parts of the result: one if its type stays, none if it has none. To keep the instruction after
  /// changing it in place, return it. Phis, calls of ordinary functions, returns and the like do not come here.
  virtual Values rewrite(llvm::Instruction& instruction) = 0;

  /// A value whose type stays is its own only part.
  Values parts(llvm::Value* value);

  bool changes(const llvm::Type* type) { return (job_.scanner.of(type) & finding_) != 0; }
  Builder& builder() { return job_.builder; }
  const target::Rules& rules() { return job_.rules; }

  /// Names the operation and the type that it cannot be applied to.
  [[noreturn]] void refuse(const llvm::Instruction& instruction);

 private:
  Shape anyShapeOf(llvm::Type* type);
  llvm::Type* packedType(llvm::Type* type);
  llvm::FunctionType* packedSignature(llvm::FunctionType* signature);
  llvm::AttributeList attributesFor(llvm::AttributeList attributes, llvm::FunctionType* oldSignature);
  llvm::Constant* packConstant(llvm::Constant& constant);
  llvm::Value* pack(llvm::Value* value);
  Values unpack(llvm::Value* packed, llvm::Type* oldType);
  Values unpackForeign(llvm::Value* packed, llvm::Type* oldType);

  void replaceFunction();
  bool isAffected(const llvm::Instruction& instruction);
  Values rewriteAny(llvm::Instruction& instruction);
  Values rewriteCall(llvm::CallInst& call);
  Values rewriteSelect(llvm::SelectInst& select);
  Values startPhi(llvm::PHINode& phi);
  void finishPhi(llvm::PHINode& phi);

  FunctionJob& job_;
  Finding finding_;
  llvm::DenseMap<llvm::Value*, Values> parts_;
  llvm::DenseMap<llvm::Type*, llvm::Type*> aggregates_;
  std::vector<llvm::Instruction*> replaced_;
};

}  // namespace ocl2spv::passes::legalize
