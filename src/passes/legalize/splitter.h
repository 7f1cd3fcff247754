// The part of changing a value's type that does not depend on what the value means.
//
// A value of a type that SPIR-V lacks is held as a list of parts of one simpler type: lanes or limbs. One walk over the
// function, definitions before uses, writes the new code beside the old, which is erased at the end. Where the parts
// must be a single value (an argument, a result, a member of an aggregate) they are packed into an array.
#pragma once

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
    Type* part;
    unsigned count;
  };

  // These are asked only about the types to remove, not about aggregates that hold them.
  virtual Shape shapeOf(Type* type) = 0;
  virtual Values splitConstant(Constant& constant) = 0;

  /// Makes parts whose bits are arbitrary into a proper value of `type`.
  virtual Values normalize(Values parts, Type* /*type*/) { return parts; }

  /// Returns the parts of the result: one if its type stays, none if it has none. To keep the instruction after
  /// changing it in place, return it. Phis, calls of ordinary functions, returns and the like do not come here.
  virtual Values rewrite(Instruction& instruction) = 0;

  /// A value whose type stays is its own only part.
  Values parts(Value* value);

  bool changes(const Type* type) { return (job_.scanner.of(type) & finding_) != 0; }
  Builder& builder() { return job_.builder; }
  const target::Rules& rules() { return job_.rules; }

  /// Names the operation and the type that it cannot be applied to.
  [[noreturn]] void refuse(const Instruction& instruction);

 private:
  Shape anyShapeOf(Type* type);
  Type* packedType(Type* type);
  llvm::FunctionType* packedSignature(llvm::FunctionType* signature);
  llvm::AttributeList attributesFor(llvm::AttributeList attributes, llvm::FunctionType* oldSignature);
  Constant* packConstant(Constant& constant);
  Value* pack(Value* value);
  Values unpack(Value* packed, Type* oldType);
  Values unpackForeign(Value* packed, Type* oldType);

  void replaceFunction();
  bool isAffected(const Instruction& instruction);
  Values rewriteAny(Instruction& instruction);
  Values rewriteCall(CallInst& call);
  Values rewriteSelect(llvm::SelectInst& select);
  Values startPhi(PHINode& phi);
  void finishPhi(PHINode& phi);

  FunctionJob& job_;
  Finding finding_;
  llvm::DenseMap<Value*, Values> parts_;
  llvm::DenseMap<Type*, Type*> aggregates_;
  std::vector<Instruction*> replaced_;
};

}  // namespace ocl2spv::passes::legalize
