// The source's types as debug records.
//
// The validator is stricter than the specification: it takes only a basic type under a typedef or a vector, and in
// older releases (2023.1, for one) also under a pointer or a qualifier. Drivers run it, so such a typedef or qualifier
// is left out, and such a pointer points to an opaque type of the right name, unless exact pointees are asked for.
// Those releases do not look into NonSemantic200.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "lower/debug/records.h"

namespace ocl2spv::lower::debug {

class SourceTypes {
 public:
  SourceTypes(Records& records, bool exactPointees)
      : records_(records), exactPointees_(exactPointees || records.is(DebugFormat::NonSemantic200)) {}

  spirv::Id get(const llvm::DIType* type);
  spirv::Id function(const llvm::DISubroutineType* type);

 private:
  /// A member whose id its struct has named already. Writing it later ends the cycles of recursive types. The formats
  /// without forward references end them with a declaration of the struct.
  struct PendingMember {
    const llvm::DIDerivedType* member;
    spirv::Id id;
    spirv::Id parent;
  };

  spirv::Id add(const llvm::DIType* type, unsigned depth);
  spirv::Id addBasic(llvm::StringRef name, std::uint64_t bits,
                     OpenCLDebugInfo100DebugBaseTypeAttributeEncoding encoding);
  spirv::Id addDerived(const llvm::DIDerivedType& type, unsigned depth);
  spirv::Id addPointer(const llvm::DIDerivedType& type, unsigned depth);
  spirv::Id addArray(const llvm::DICompositeType& type, unsigned depth);
  spirv::Id addEnum(const llvm::DICompositeType& type, unsigned depth);
  spirv::Id addStruct(const llvm::DICompositeType& type, llvm::StringRef name, unsigned depth);
  spirv::Id addMember(const PendingMember& pending, unsigned depth);
  spirv::Id opaque(llvm::StringRef name);

  Records& records_;
  bool exactPointees_;
  llvm::DenseMap<const llvm::DIType*, spirv::Id> types_;
  llvm::DenseMap<llvm::StringRef, spirv::Id> opaqueTypes_;
  llvm::SmallVector<PendingMember> pending_;
  llvm::DenseSet<const llvm::DIType*> openStructs_;
};

}  // namespace ocl2spv::lower::debug
