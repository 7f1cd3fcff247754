// The parser's tree shares its nodes, so printing it can take exponential time. It is only ever walked here, along
// single paths of bounded length.
#include "mangle/signature.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "mangle/parser.h"
#include "mangle/words.h"

namespace ocl2spv::mangle {
namespace {

using itanium::Node;

/// Far above any builtin. Back references let the parsed size grow with the square of the length.
constexpr std::size_t kMaxSymbolLength = 4096;

/// The C++ names of the types, with OpenCL's widths.
constexpr auto kBuiltinTypes = std::to_array<NumberName>({
    {"float", Kind::Float, 32},
    {"int", Kind::Signed, 32},
    {"unsigned int", Kind::Unsigned, 32},
    {"double", Kind::Float, 64},
    {"long", Kind::Signed, 64},
    {"unsigned long", Kind::Unsigned, 64},
    {"char", Kind::Signed, 8},
    {"unsigned char", Kind::Unsigned, 8},
    {"short", Kind::Signed, 16},
    {"unsigned short", Kind::Unsigned, 16},
    {"half", Kind::Float, 16},
    {"signed char", Kind::Signed, 8},
    {"long long", Kind::Signed, 64},
    {"unsigned long long", Kind::Unsigned, 64},
    {"void", Kind::Void, 0},
    {"bool", Kind::Bool, 0},
});

template <typename T>
const T& as(const Node* node) {
  return *static_cast<const T*>(node);
}

/// The first operand of a node that has no accessor for it.
template <typename T>
const Node* firstOperand(const Node* node) {
  const Node* operand = nullptr;
  as<T>(node).match([&](const Node* first, auto&&...) { operand = first; });
  return operand;
}

std::optional<unsigned> numberIn(std::string_view text) {
  unsigned number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

unsigned numberIn(const Node* node) {
  const bool isText = node != nullptr && node->getKind() == Node::KNameType;
  return isText ? numberIn(as<itanium::NameType>(node).getName()).value_or(0) : 0;
}

void applyQualifier(Type& type, std::string_view qualifier) {
  if (qualifier == "_Atomic") type.isAtomic = true;
  if (type.indirections != 1) return;
  // Targets without numbered address spaces spell them out.
  constexpr std::array<std::string_view, 5> kSpaces{"CLprivate", "CLglobal", "CLconstant", "CLlocal", "CLgeneric"};
  if (const auto* space = std::ranges::find(kSpaces, qualifier); space != kSpaces.end()) {
    type.addressSpace = space - kSpaces.begin();
  } else if (take(qualifier, "AS")) {
    type.addressSpace = numberIn(qualifier).value_or(0);
  }
}

void applyName(Type& type, std::string_view name) {
  const auto* builtin = std::ranges::find(kBuiltinTypes, name, &NumberName::name);
  if (builtin == kBuiltinTypes.end()) {
    type.kind = Kind::Named;
    type.name = name;
  } else {
    type.kind = builtin->kind;
    type.width = builtin->width;
  }
}

/// Notes what the outermost node says, and returns the node inside it, if any.
const Node* peel(Type& type, const Node* node) {
  switch (node->getKind()) {
    case Node::KPointerType: ++type.indirections; return as<itanium::PointerType>(node).getPointee();
    case Node::KReferenceType: ++type.indirections; return firstOperand<itanium::ReferenceType>(node);
    case Node::KQualType: return as<itanium::QualType>(node).getChild();
    case Node::KVendorExtQualType:
      applyQualifier(type, as<itanium::VendorExtQualType>(node).getExt());
      return as<itanium::VendorExtQualType>(node).getTy();
    case Node::KVectorType:
      if (type.lanes != 1) return nullptr;
      type.lanes = numberIn(as<itanium::VectorType>(node).getDimension());
      return type.lanes > 1 ? as<itanium::VectorType>(node).getBaseType() : nullptr;
    case Node::KNestedName: return as<itanium::NestedName>(node).Name;
    case Node::KNameWithTemplateArgs: return as<itanium::NameWithTemplateArgs>(node).Name;
    case Node::KAbiTagAttr: return as<itanium::AbiTagAttr>(node).Base;
    case Node::KNameType: applyName(type, as<itanium::NameType>(node).getName()); return nullptr;
    case Node::KBinaryFPType:
      type.width = numberIn(firstOperand<itanium::BinaryFPType>(node));
      if (type.width == 16 || type.width == 32 || type.width == 64) type.kind = Kind::Float;
      return nullptr;
    default: return nullptr;
  }
}

Type typeOf(const Node* node) {
  Type type;
  for (unsigned depth = 0; node != nullptr && depth < Parser::kMaxDepth; ++depth) node = peel(type, node);
  return type;
}

void addParameter(Signature& signature, const Node* node) {
  Type type = typeOf(node);
  if (type.name == "...") {
    signature.isVariadic = true;
  } else {
    signature.parameters.push_back(std::move(type));
  }
}

/// A parameter pack stands for each of its types. Only a bare one is expanded, which is all that builtins use.
void addParameters(Signature& signature, const Node* node) {
  if (node->getKind() == Node::KParameterPackExpansion) node = as<itanium::ParameterPackExpansion>(node).getChild();
  if (node->getKind() != Node::KParameterPack) return addParameter(signature, node);
  as<itanium::ParameterPack>(node).match([&](itanium::NodeArray types) {
    for (const Node* type : types) addParameter(signature, type);
  });
}

/// The name with its scopes and without template arguments. `budget` bounds the nodes that are looked at.
std::string nameOf(const Node* node, unsigned& budget) {
  if (budget == 0) return "?";
  --budget;
  const auto joined = [&](const Node* scope, const Node* member) {
    const std::string last = nameOf(member, budget);
    return nameOf(scope, budget) + "::" + last;
  };
  switch (node->getKind()) {
    case Node::KNameType: return std::string(as<itanium::NameType>(node).getName());
    case Node::KNameWithTemplateArgs: return nameOf(as<itanium::NameWithTemplateArgs>(node).Name, budget);
    case Node::KNestedName: return joined(as<itanium::NestedName>(node).Qual, as<itanium::NestedName>(node).Name);
    case Node::KLocalName: return joined(as<itanium::LocalName>(node).Encoding, as<itanium::LocalName>(node).Entity);
    case Node::KFunctionEncoding: return nameOf(as<itanium::FunctionEncoding>(node).getName(), budget);
    case Node::KAbiTagAttr: return nameOf(as<itanium::AbiTagAttr>(node).Base, budget) + "[abi]";
    case Node::KClosureTypeName:
    case Node::KLambdaExpr: return "{lambda}";
    case Node::KUnnamedTypeName: return "{unnamed}";
    case Node::KConversionOperatorType:
      return "operator " + nameOf(firstOperand<itanium::ConversionOperatorType>(node), budget);
    case Node::KSpecialSubstitution:
    case Node::KExpandedSpecialSubstitution: return "std::" + std::string(node->getBaseName());
    case Node::KCtorDtorName: {
      std::string name;
      as<itanium::CtorDtorName>(node).match([&](const Node* owner, bool isDestructor, int /*variant*/) {
        name = nameOf(owner, budget);
        name = (isDestructor ? "~" : "") + name.substr(name.rfind(':') + 1);
      });
      return name;
    }
    default: return "?";
  }
}

std::string nameOf(const Node* node) {
  unsigned budget = Parser::kMaxDepth;
  return nameOf(node, budget);
}

bool demangle(Signature& signature, std::string_view symbol, Parser::Dialect dialect) {
  Parser parser(symbol, dialect);
  const Node* root = parser.parse();
  // LLVM appends ".1" to tell declarations of one name apart.
  if (root != nullptr && root->getKind() == Node::KDotSuffix) root = firstOperand<itanium::DotSuffix>(root);
  if (root == nullptr || root->getKind() != Node::KFunctionEncoding) return false;

  const auto& function = as<itanium::FunctionEncoding>(root);
  signature.name = nameOf(function.getName());
  signature.isTemplate = function.getName()->getKind() == Node::KNameWithTemplateArgs;
  if (function.getReturnType() != nullptr) signature.result = typeOf(function.getReturnType());
  for (const Node* parameter : function.getParams()) addParameters(signature, parameter);
  return true;
}

/// Reads "_R<type>_sat_rte", where each part is optional. The type may be one that no OpenCL name describes.
void splitSpirvSuffix(Signature& signature) {
  const std::string_view name = signature.name;
  // The sub-group masks came from an extension, and some front ends still use its names.
  if (name.starts_with("__spirv_BuiltIn") && name.ends_with("MaskKHR")) signature.suffix.length = 3;
  const std::size_t start = name.find("_R", kSpirvPrefix.size());
  if (start == std::string_view::npos) return;
  std::string_view text = name.substr(start + 2);
  if (const std::optional<Type> result = takeNumberType(text)) {
    const Suffix suffix = takeSuffix(text);
    if (!text.empty()) return;  // An unknown modifier must not be dropped in silence.
    signature.result = result;
    signature.suffix = suffix;
  } else if (!text.starts_with("bool") && !text.starts_with("void") && !text.starts_with('P')) {
    return;
  }
  signature.suffix.length = name.size() - start;
}

}  // namespace

Signature parse(std::string_view symbol) {
  symbol = withoutVariant(symbol);
  Signature signature;
  // SYCL's tools append LLVM's names of types to these, in no grammar. The IR says all that matters about them.
  if (const std::string_view name = leadingName(symbol);
      name == "__spirv_SpecConstant" || name == "__spirv_SpecConstantComposite") {
    signature.name = name;
    return signature;
  }
  signature.isMangled =
      symbol.starts_with("_Z") && symbol.size() <= kMaxSymbolLength &&
      (demangle(signature, symbol, Parser::Dialect::Standard) || demangle(signature, symbol, Parser::Dialect::OpenCl));
  if (!signature.isMangled) {
    // Tools that call SPIR-V's instructions by name make up the rest of the symbol, and the IR has the types.
    const std::string_view name = leadingName(symbol);
    signature.name = name.starts_with(kSpirvPrefix) ? name : symbol;
  }
  if (signature.isSpirvSpelling()) splitSpirvSuffix(signature);
  return signature;
}

std::string readableName(std::string_view symbol) {
  const Signature function = parse(symbol);
  if (function.isMangled || !symbol.starts_with("_Z") || symbol.size() > kMaxSymbolLength) return function.name;
  // SYCL names a kernel as C++ names the string that holds the name of a type.
  std::string_view rest = symbol;
  const bool isKernel = take(rest, "_ZTS");
  Parser parser(isKernel ? rest : symbol, Parser::Dialect::Standard);
  const Node* root = parser.parse();
  const std::string name = root != nullptr ? nameOf(root) : "?";
  return name.starts_with('?') ? function.name : name;
}

std::string_view leadingName(std::string_view symbol) {
  if (!take(symbol, "_Z")) return {};
  std::size_t length = 0;
  const char* name = std::from_chars(symbol.data(), symbol.data() + symbol.size(), length).ptr;
  return symbol.substr(name - symbol.data(), length);
}

std::string describe(std::string_view symbol) {
  symbol = withoutVariant(symbol);
  const Signature signature = parse(symbol);
  if (!signature.isMangled || signature.name.find('?') != std::string::npos) return std::string(symbol);
  std::string parameters;
  const auto append = [&](const std::string& text) { parameters += (parameters.empty() ? "" : ", ") + text; };
  for (const Type& parameter : signature.parameters) {
    if (parameter.kind == Kind::Other) return std::string(symbol);
    append(spell(parameter));
  }
  if (signature.isVariadic) append("...");
  return signature.name + "(" + parameters + ")";
}

}  // namespace ocl2spv::mangle
