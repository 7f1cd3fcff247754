#include "lower/debug/source_types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>

#include <optional>

#include "ir/address_spaces.h"
#include "lower/types.h"

namespace ocl2spv::lower::debug {
namespace {

namespace dwarf = llvm::dwarf;
using spirv::Id;
using spirv::Literal;

/// Types nested deeper than this end in an opaque one.
constexpr unsigned kMaxDepth = 256;
/// Members or enumerators that one instruction has room for; the rest go undescribed.
constexpr std::size_t kMaxElements = 32000;

std::optional<enum OpenCLDebugInfo100DebugTypeQualifier> qualifierOf(unsigned tag) {
  switch (tag) {
    case dwarf::DW_TAG_const_type: return OpenCLDebugInfo100ConstType;
    case dwarf::DW_TAG_volatile_type: return OpenCLDebugInfo100VolatileType;
    case dwarf::DW_TAG_restrict_type: return OpenCLDebugInfo100RestrictType;
    case dwarf::DW_TAG_atomic_type: return OpenCLDebugInfo100AtomicType;
    default: return std::nullopt;
  }
}

OpenCLDebugInfo100DebugBaseTypeAttributeEncoding encodingOf(unsigned encoding) {
  switch (encoding) {
    case dwarf::DW_ATE_address: return OpenCLDebugInfo100Address;
    case dwarf::DW_ATE_boolean: return OpenCLDebugInfo100Boolean;
    case dwarf::DW_ATE_float: return OpenCLDebugInfo100Float;
    case dwarf::DW_ATE_signed: return OpenCLDebugInfo100Signed;
    case dwarf::DW_ATE_signed_char: return OpenCLDebugInfo100SignedChar;
    case dwarf::DW_ATE_UTF:
    case dwarf::DW_ATE_unsigned: return OpenCLDebugInfo100Unsigned;
    case dwarf::DW_ATE_unsigned_char: return OpenCLDebugInfo100UnsignedChar;
    default: return OpenCLDebugInfo100Unspecified;
  }
}

bool isStruct(const llvm::DIType* type) {
  return llvm::isa_and_nonnull<llvm::DICompositeType>(type) &&
         llvm::is_contained({dwarf::DW_TAG_structure_type, dwarf::DW_TAG_class_type, dwarf::DW_TAG_union_type},
                            type->getTag());
}

struct Underlying {
  const llvm::DIType* type;
  llvm::StringRef name;  ///< The outermost that there is.
};

Underlying withoutTypedefsAndQualifiers(const llvm::DIType* type) {
  llvm::StringRef name;
  for (unsigned depth = 0; type != nullptr && depth < kMaxDepth; ++depth) {
    if (name.empty()) name = type->getName();
    const auto* derived = llvm::dyn_cast<llvm::DIDerivedType>(type);
    if (derived == nullptr || (type->getTag() != dwarf::DW_TAG_typedef && !qualifierOf(type->getTag()))) break;
    type = derived->getBaseType();
  }
  return {.type = type, .name = type == nullptr ? "void" : name};
}

bool isBasic(const llvm::DIType* type) { return llvm::isa_and_nonnull<llvm::DIBasicType>(type); }

// 0 if it is unknown or too large.
std::uint32_t countOf(const llvm::DINode* range) {
  const auto* subrange = llvm::dyn_cast_or_null<llvm::DISubrange>(range);
  const auto* count =
      subrange != nullptr ? llvm::dyn_cast_if_present<llvm::ConstantInt*>(subrange->getCount()) : nullptr;
  return count != nullptr && count->getValue().isIntN(31) ? static_cast<std::uint32_t>(count->getZExtValue()) : 0;
}

}  // namespace

Id SourceTypes::get(const llvm::DIType* type) {
  const Id id = add(type, 0);
  while (!pending_.empty()) addMember(pending_.pop_back_val(), 0);
  return id;
}

Id SourceTypes::addMember(const PendingMember& pending, unsigned depth) {
  const llvm::DIDerivedType& member = *pending.member;
  const llvm::DIType* type = member.getBaseType();
  // A base class shows as a member with the class's name.
  const llvm::StringRef name =
      member.getTag() == dwarf::DW_TAG_member ? member.getName() : withoutTypedefsAndQualifiers(type).name;
  Fields fields{records_.text(name), add(type, depth), records_.source(member.getFile()), Literal{member.getLine()},
                kNoColumn};
  if (pending.parent) fields.emplace_back(pending.parent);
  fields.append({records_.number(member.getOffsetInBits()), records_.number(member.getSizeInBits()),
                 OpenCLDebugInfo100FlagIsPublic});
  return records_.add(OpenCLDebugInfo100DebugTypeMember, fields, pending.id);
}

Id SourceTypes::function(const llvm::DISubroutineType* type) {
  Fields operands{OpenCLDebugInfo100None, records_.module().voidType()};
  const unsigned count = type != nullptr ? std::min<std::size_t>(type->getTypeArray().size(), kMaxElements) : 0;
  for (unsigned i = 0; i < count; ++i) {
    const llvm::DIType* part = type->getTypeArray()[i];
    if (i != 0) {
      operands.emplace_back(get(part));
    } else if (part != nullptr) {
      operands.back() = get(part);
    }
  }
  return records_.add(OpenCLDebugInfo100DebugTypeFunction, operands);
}

Id SourceTypes::add(const llvm::DIType* type, unsigned depth) {
  if (type == nullptr) return opaque("void");
  if (const Id known = types_.lookup(type)) return known;
  Id id;
  if (const auto* basic = llvm::dyn_cast<llvm::DIBasicType>(type)) {
    id = addBasic(basic->getName(), basic->getSizeInBits(), encodingOf(basic->getEncoding()));
  } else if (depth < kMaxDepth) {
    const auto* composite = llvm::dyn_cast<llvm::DICompositeType>(type);
    if (const auto* derived = llvm::dyn_cast<llvm::DIDerivedType>(type)) id = addDerived(*derived, depth + 1);
    if (isStruct(type)) id = addStruct(*composite, type->getName(), depth + 1);
    if (composite != nullptr && type->getTag() == dwarf::DW_TAG_array_type) id = addArray(*composite, depth + 1);
    if (composite != nullptr && type->getTag() == dwarf::DW_TAG_enumeration_type) id = addEnum(*composite, depth + 1);
  }
  if (!id) id = opaque(type->getName());
  types_[type] = id;
  return id;
}

Id SourceTypes::addBasic(llvm::StringRef name, std::uint64_t bits,
                         OpenCLDebugInfo100DebugBaseTypeAttributeEncoding encoding) {
  Fields fields{records_.text(name), records_.number(bits), encoding};
  if (!records_.is(DebugFormat::OpenCl100)) fields.emplace_back(OpenCLDebugInfo100None);
  return records_.add(OpenCLDebugInfo100DebugTypeBasic, fields);
}

Id SourceTypes::opaque(llvm::StringRef name) {
  if (name.empty()) name = "(unnamed)";
  Id& id = opaqueTypes_[name];
  if (!id) id = addBasic(name, 0, OpenCLDebugInfo100Unspecified);
  return id;
}

Id SourceTypes::addDerived(const llvm::DIDerivedType& type, unsigned depth) {
  const llvm::DIType* base = type.getBaseType();
  const llvm::DIType* underlying = withoutTypedefsAndQualifiers(base).type;
  if (const auto qualifier = qualifierOf(type.getTag())) {
    if (!isBasic(base) && !exactPointees_) return add(base, depth);
    return records_.add(OpenCLDebugInfo100DebugTypeQualifier, {add(base, depth), *qualifier});
  }
  if (type.getTag() != dwarf::DW_TAG_typedef) return addPointer(type, depth);
  if (isStruct(base) && base->getName().empty())
    return addStruct(*llvm::cast<llvm::DICompositeType>(base), type.getName(), depth);
  if (!isBasic(underlying)) return add(base, depth);
  return records_.add(OpenCLDebugInfo100DebugTypedef,
                      {records_.text(type.getName()), add(underlying, depth), records_.source(type.getFile()),
                       Literal{type.getLine()}, kNoColumn, records_.unit()});
}

Id SourceTypes::addPointer(const llvm::DIDerivedType& type, unsigned depth) {
  OpenCLDebugInfo100DebugInfoFlags flags = OpenCLDebugInfo100None;
  switch (type.getTag()) {
    case dwarf::DW_TAG_pointer_type: break;
    case dwarf::DW_TAG_reference_type: flags = OpenCLDebugInfo100FlagLValueReference; break;
    case dwarf::DW_TAG_rvalue_reference_type: flags = OpenCLDebugInfo100FlagRValueReference; break;
    default: return {};
  }
  const auto [underlying, name] = withoutTypedefsAndQualifiers(type.getBaseType());
  Id pointee;
  if (exactPointees_) {
    pointee = add(type.getBaseType(), depth);
  } else {
    pointee = isBasic(underlying) ? add(underlying, depth) : opaque(name);
  }
  const unsigned space = type.getDWARFAddressSpace().value_or(0);
  return records_.add(OpenCLDebugInfo100DebugTypePointer,
                      {pointee, records_.storage(storageClassOf(space <= ir::kGenericSpace ? space : 0)), flags});
}

Id SourceTypes::addArray(const llvm::DICompositeType& type, unsigned depth) {
  const llvm::DINodeArray ranges = type.getElements();
  const llvm::DIType* lane = withoutTypedefsAndQualifiers(type.getBaseType()).type;
  if (type.isVector() && ranges.size() == 1 && isBasic(lane) && countOf(ranges[0]) >= 1 && countOf(ranges[0]) <= 4) {
    return records_.add(OpenCLDebugInfo100DebugTypeVector, {add(lane, depth), Literal{countOf(ranges[0])}});
  }
  // One record for each dimension: by convention, a second count is the lower bound of the first.
  Id array = add(type.getBaseType(), depth);
  for (unsigned i = ranges.size(); i-- > 0;) {
    if (countOf(ranges[i]) == 0) return {};
    array = records_.add(OpenCLDebugInfo100DebugTypeArray, {array, records_.number(countOf(ranges[i]))});
  }
  return array;
}

Id SourceTypes::addEnum(const llvm::DICompositeType& type, unsigned depth) {
  const std::uint64_t bits = type.getSizeInBits();
  if (bits == 0 || bits > 64) return {};
  Fields operands{records_.text(type.getName()),
                  type.getBaseType() != nullptr ? add(type.getBaseType(), depth) : records_.none(),
                  records_.source(type.getFile()),
                  Literal{type.getLine()},
                  kNoColumn,
                  records_.unit(),
                  records_.number(bits),
                  OpenCLDebugInfo100None};
  for (const llvm::DINode* element : type.getElements()) {
    const auto* enumerator = llvm::dyn_cast_or_null<llvm::DIEnumerator>(element);
    if (enumerator == nullptr || operands.size() > 2 * kMaxElements) continue;
    operands.emplace_back(records_.number(enumerator->getValue().zextOrTrunc(bits).getZExtValue()));
    operands.emplace_back(records_.text(enumerator->getName()));
  }
  return records_.add(OpenCLDebugInfo100DebugTypeEnum, operands);
}

Id SourceTypes::addStruct(const llvm::DICompositeType& type, llvm::StringRef name, unsigned depth) {
  const bool refersAhead = records_.is(DebugFormat::OpenCl100);
  const bool isDeclaration = type.isForwardDecl() || (!refersAhead && !openStructs_.insert(&type).second);
  const Id id = refersAhead ? records_.module().newId() : Id{};
  const bool isUnion = type.getTag() == dwarf::DW_TAG_union_type;
  Fields fields{records_.text(name),
                isUnion ? OpenCLDebugInfo100Union : OpenCLDebugInfo100Structure,
                records_.source(type.getFile()),
                Literal{type.getLine()},
                kNoColumn,
                records_.unit(),
                records_.text(""),
                records_.number(type.getSizeInBits()),
                isDeclaration ? OpenCLDebugInfo100FlagFwdDecl : OpenCLDebugInfo100None};
  if (isDeclaration) return records_.add(OpenCLDebugInfo100DebugTypeComposite, fields, id);

  for (const llvm::DINode* element : type.getElements()) {
    const auto* member = llvm::dyn_cast_or_null<llvm::DIDerivedType>(element);
    if (member == nullptr || member->isStaticMember() || fields.size() > kMaxElements) continue;
    if (member->getTag() != dwarf::DW_TAG_member && member->getTag() != dwarf::DW_TAG_inheritance) continue;
    if (refersAhead) pending_.push_back({.member = member, .id = records_.module().newId(), .parent = id});
    fields.emplace_back(refersAhead ? pending_.back().id : addMember({.member = member}, depth));
  }
  openStructs_.erase(&type);
  return records_.add(OpenCLDebugInfo100DebugTypeComposite, fields, id);
}

}  // namespace ocl2spv::lower::debug
