#include "legalize/misaligned_accesses.h"

#include "legalize/rewrites.h"

namespace ocl2spv::legalize {

llvm::Value* accessInUnits(Builder& builder, llvm::Instruction& access) {
  llvm::Type* type = access.getAccessType();
  const unsigned unit = llvm::getLoadStoreAlignment(&access).value();
  const std::uint64_t size = type->getScalarSizeInBits() / 8;
  llvm::Type* units = llvm::FixedVectorType::get(builder.getIntNTy(unit * 8), size / unit);
  if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&access)) {
    // Folded, the cast of a constant would be an expression that SPIR-V lacks.
    for (const auto [i, lane] : llvm::enumerate(builder.lanes(store->getValueOperand())))
      builder.storePart(builder.Insert(new llvm::BitCastInst(lane, units)), *store, i * size);
    return nullptr;
  }
  Values lanes;
  for (std::uint64_t offset = 0; offset < type->getPrimitiveSizeInBits() / 8; offset += size) {
    llvm::Value* part = builder.loadPart(units, llvm::cast<llvm::LoadInst>(access), offset);
    lanes.push_back(builder.CreateBitCast(part, type->getScalarType()));
  }
  return builder.fromLanes(type, lanes);
}

void alignAccesses(Job& job) {
  job.replaceEach(kMisalignedAccesses, [&](llvm::Instruction& access) { return accessInUnits(job.builder, access); });
}

}  // namespace ocl2spv::legalize
