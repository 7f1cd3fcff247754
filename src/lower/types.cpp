#include "lower/types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <array>
#include <string>

#include "builtins/halves/halves.h"
#include "ir/address_spaces.h"
#include "ir/types.h"
#include "spirv/limits.h"
#include "support/refusal.h"

namespace ocl2spv::lower {
namespace {

[[noreturn]] void refuse(const llvm::Type* type, const char* why = "has no form in SPIR-V for OpenCL") {
  throw Refusal(Code::UnsupportedConstruct, "the type " + ir::spelling(type) + " " + why);
}

spv::AccessQualifier accessAt(const llvm::TargetExtType* type, unsigned index) {
  if (index >= type->getNumIntParameters()) return spv::AccessQualifier::ReadOnly;
  const auto access = static_cast<spv::AccessQualifier>(type->getIntParameter(index));
  if (access > spv::AccessQualifier::ReadWrite) refuse(type);
  return access;
}

}  // namespace

// The integers are those of OpTypeImage: dimension, depth, arrayed, multisampled, sampled, format and access.
spirv::ImageShape imageShapeOf(const llvm::TargetExtType* type) {
  const llvm::ArrayRef<unsigned> numbers = type->int_params();
  if (numbers.size() < 6 || numbers[1] > 1 || numbers[2] > 1 || numbers[3] > 1) refuse(type);
  const spirv::ImageShape shape{.dimension = static_cast<spv::Dim>(numbers[0]),
                                .depth = numbers[1] != 0,
                                .arrayed = numbers[2] != 0,
                                .multisampled = numbers[3] != 0,
                                .access = accessAt(type, 6)};
  using enum spv::Dim;
  if (!llvm::is_contained({Dim1D, Dim2D, Dim3D, Buffer}, shape.dimension)) refuse(type);
  if ((shape.depth || shape.multisampled) && shape.dimension != Dim2D) refuse(type);
  if (shape.arrayed && shape.dimension != Dim1D && shape.dimension != Dim2D) refuse(type);
  return shape;
}

spv::StorageClass storageClassOf(unsigned addressSpace) {
  using enum spv::StorageClass;
  constexpr std::array kClasses{Function, CrossWorkgroup, UniformConstant, Workgroup, Generic};
  if (addressSpace <= ir::kGenericSpace) return kClasses[addressSpace];
  if (llvm::is_contained({ir::kDeviceSpace, ir::kHostSpace, ir::kCodeSpace}, addressSpace)) return CrossWorkgroup;
  throw Refusal(Code::UnsupportedConstruct,
                "address space " + std::to_string(addressSpace) +
                    " is unknown; OpenCL has 0 (private), 1 (global), 2 (constant), 3 (local) and 4 (generic)");
}

spirv::Type Types::storage(llvm::Type* type) {
  if (!type->isSized()) return module_.intType(8);
  if (!holdsEmptyArray(type)) return get(type);
  return module_.arrayType(module_.intType(8), std::max<std::uint64_t>(1, layout_.getTypeAllocSize(type)));
}

spirv::Type Types::add(llvm::Type* type, unsigned depth) {
  if (const spirv::Type known = types_.lookup(type)) return known;
  const spirv::Type result = translate(type, depth);
  types_.try_emplace(type, result);
  return result;
}

spirv::Type Types::translate(llvm::Type* type, unsigned depth) {
  spirv::kNestingLimit.check(depth);
  switch (type->getTypeID()) {
    case llvm::Type::VoidTyID: return module_.voidType();
    case llvm::Type::HalfTyID: return module_.rules().keepsHalvesAsBits() ? module_.intType(16) : module_.floatType(16);
    case llvm::Type::BFloatTyID:  // The legaliser has left no arithmetic on it, so its bits will do.
      return module_.rules().grantsCapability(newer::BFloat16TypeKHR) ? module_.bfloatType() : module_.intType(16);
    case llvm::Type::FloatTyID: return module_.floatType(32);
    case llvm::Type::DoubleTyID: return module_.floatType(64);
    case llvm::Type::IntegerTyID: {
      const unsigned width = type->getIntegerBitWidth();
      if (!llvm::is_contained({1U, 8U, 16U, 32U, 64U}, width)) refuse(type);
      return width == 1 ? module_.boolType() : module_.intType(width);
    }
    case llvm::Type::PointerTyID: {
      const spv::StorageClass storage = storageOf(type);
      return module_.isShader() ? module_.intType(64) : module_.pointerType(module_.intType(8), storage);
    }
    case llvm::Type::FixedVectorTyID: {
      const unsigned lanes = llvm::cast<llvm::FixedVectorType>(type)->getNumElements();
      const bool holdsNumbers = type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy();
      if (!holdsNumbers || !llvm::is_contained({2U, 3U, 4U, 8U, 16U}, lanes)) refuse(type);
      return module_.vectorType(add(type->getScalarType(), depth), lanes);
    }
    case llvm::Type::ArrayTyID:
      if (type->getArrayNumElements() == 0) return module_.structType({});
      return module_.arrayType(add(type->getArrayElementType(), depth + 1), type->getArrayNumElements());
    case llvm::Type::StructTyID: return translateStruct(llvm::cast<llvm::StructType>(type), depth);
    case llvm::Type::TargetExtTyID: return translateObject(llvm::cast<llvm::TargetExtType>(type));
    default: refuse(type);
  }
}

spv::StorageClass Types::storageOf(const llvm::Type* pointer) const {
  const unsigned space = pointer->getPointerAddressSpace();
  // adapt::resolveGenericPointers has left only such as are never accessed.
  if (space == ir::kGenericSpace && !module_.rules().allowsCapability(spv::Capability::GenericPointer))
    return spv::StorageClass::CrossWorkgroup;
  const bool isCode =
      space == ir::kCodeSpace && module_.rules().grantsCapability(spv::Capability::FunctionPointersINTEL);
  return isCode ? spv::StorageClass::CodeSectionINTEL : storageClassOf(space);
}

spirv::Type Types::translateStruct(llvm::StructType* type, unsigned depth) {
  if (type->isOpaque()) refuse(type, "is incomplete");
  llvm::SmallVector<spirv::Type> members;
  for (llvm::Type* member : type->elements()) members.push_back(add(member, depth + 1));
  // In a shader it is only a value, and has no layout.
  if (!module_.isShader()) checkEmptyArraysTakeNoRoom(type);
  const spirv::Type result = module_.structType(members);
  if (type->isPacked() && !module_.isShader()) module_.decorate(result.id(), spv::Decoration::CPacked);
  // Drivers report the name as a kernel argument's type, and mangle that of ndrange_t into the builtins that take it.
  if (type->hasName()) module_.name(result.id(), type->getName());
  return result;
}

// An empty struct stands in for an empty array, but it cannot pad and align its neighbours as the array does.
void Types::checkEmptyArraysTakeNoRoom(llvm::StructType* type) {
  if (type->isPacked() || !holdsEmptyArray(type)) return;
  const llvm::StructLayout& fields = *layout_.getStructLayout(type);
  llvm::Align alignment;
  std::uint64_t end = 0;
  for (unsigned i = 0; i < type->getNumElements(); ++i) {
    llvm::Type* member = type->getElementType(i);
    if (member->isEmptyTy()) continue;
    const llvm::Align memberAlignment = layout_.getABITypeAlign(member);
    if (fields.getElementOffset(i) != llvm::alignTo(end, memberAlignment)) break;
    alignment = std::max(alignment, memberAlignment);
    end = fields.getElementOffset(i) + layout_.getTypeAllocSize(member);
  }
  if (alignment != fields.getAlignment() || llvm::alignTo(end, alignment) != fields.getSizeInBytes()) {
    refuse(type, "is used as a value, but an array of no elements shapes its layout");
  }
}

spirv::Type Types::translateObject(llvm::TargetExtType* type) {
  const llvm::StringRef name = type->getName();
  if (name == "spirv.Event" && module_.isShader()) return module_.intType(32);
  if (name == "spirv.Image" || name == "spirv.SignedImage") return module_.imageType(imageShapeOf(type));
  if (name == "spirv.SampledImage") return module_.sampledImageType(module_.imageType(imageShapeOf(type)));
  if (name == "spirv.Pipe") return module_.pipeType(accessAt(type, 0));
  if (name == "spirv.CooperativeMatrixKHR") return translateMatrix(type);
  const spv::Op opcode = llvm::StringSwitch<spv::Op>(name)
                             .Case("spirv.Sampler", spv::Op::OpTypeSampler)
                             .Case("spirv.Event", spv::Op::OpTypeEvent)
                             .Case("spirv.DeviceEvent", spv::Op::OpTypeDeviceEvent)
                             .Case("spirv.Queue", spv::Op::OpTypeQueue)
                             .Case("spirv.NamedBarrier", spv::Op::OpTypeNamedBarrier)
                             .Case("spirv.ReserveId", spv::Op::OpTypeReserveId)
                             .Default(spv::Op::OpNop);
  if (opcode != spv::Op::OpNop) return module_.handleType(opcode);
  if (name.starts_with("spirv.")) throw notImplemented("the type " + ir::spelling(type));
  refuse(type);
}

spirv::Type Types::translateMatrix(llvm::TargetExtType* type) {
  const llvm::ArrayRef<unsigned> numbers = type->int_params();
  if (type->getNumTypeParameters() != 1 || numbers.size() != 4) refuse(type);
  const spirv::MatrixShape shape{.scope = numbers[0], .rows = numbers[1], .columns = numbers[2], .use = numbers[3]};
  llvm::Type* component = type->getTypeParameter(0);
  if (shape.scope > static_cast<unsigned>(spv::Scope::Invocation) || shape.rows == 0 || shape.columns == 0 ||
      shape.use > spirv::MatrixShape::kAccumulator || component->isIntegerTy(1) ||
      !(component->isIntegerTy() || component->isFloatingPointTy())) {
    refuse(type);
  }
  if (component->isBFloatTy() && !module_.rules().grantsCapability(newer::BFloat16TypeKHR))
    throw MissingFeature("SPV_KHR_bfloat16 (--spirv-ext=+SPV_KHR_bfloat16)").of("a matrix of bfloat");
  if (component->isHalfTy() && module_.rules().keepsHalvesAsBits()) builtins::halves::refuse();
  return module_.matrixType(get(component), shape);
}

// The input stage has bounded the nesting of types, and so this recursion.
bool Types::aggregateHoldsEmptyArray(llvm::Type* type) {
  if (const auto known = holdsEmptyArray_.find(type); known != holdsEmptyArray_.end()) return known->second;
  const bool holds = (type->isArrayTy() && type->getArrayNumElements() == 0) ||
                     llvm::any_of(type->subtypes(), [this](llvm::Type* part) { return holdsEmptyArray(part); });
  holdsEmptyArray_.try_emplace(type, holds);
  return holds;
}

}  // namespace ocl2spv::lower
