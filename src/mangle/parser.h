// LLVM's Itanium parser, made safe for hostile symbols.
#pragma once

#include <llvm/Demangle/ItaniumDemangle.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <string_view>
#include <utility>

namespace ocl2spv::mangle {

namespace itanium = llvm::itanium_demangle;

/// Holds the nodes of one symbol; those of a builtin fit without a heap allocation.
class NodeArena {
 public:
  void reset() { memory_.release(); }
  template <typename T, typename... Arguments>
  T* makeNode(Arguments&&... arguments) {
    return new (memory_.allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
  }
  void* allocateNodeArray(std::size_t count) { return memory_.allocate(count * sizeof(void*), alignof(void*)); }

 private:
  std::array<std::byte, 2048> buffer_;
  std::pmr::monotonic_buffer_resource memory_{buffer_.data(), buffer_.size(), std::pmr::new_delete_resource()};
};

/// Every cycle in the grammar passes one of the productions below, so counting them bounds the stack.
class Parser : public itanium::AbstractManglingParser<Parser, NodeArena> {
 public:
  using Node = itanium::Node;
  using Base = AbstractManglingParser;
  static constexpr unsigned kMaxDepth = 128;

  /// In OpenCL, clang writes no qualifier for __private, yet counts the qualified type among those that later
  /// parameters may refer back to. The symbol does not say which language it is from.
  enum class Dialect : std::uint8_t { Standard, OpenCl };

  Parser(std::string_view symbol, Dialect dialect)
      : Base(symbol.data(), symbol.data() + symbol.size()), dialect_(dialect) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the base calls these through its template parameter.
  Node* parseType() {
    return startsPrivatePointer() ? descend(&Parser::parsePrivatePointer) : descend(&Base::parseType);
  }
  Node* parseExpr() { return descend(&Base::parseExpr); }
  Node* parseBracedExpr() { return descend(&Base::parseBracedExpr); }
  Node* parseTemplateArg() { return descend(&Base::parseTemplateArg); }
  Node* parseEncoding(bool withParameters = true) { return descend(&Base::parseEncoding, withParameters); }
  Node* parseName(NameState* state = nullptr) { return descend(&Base::parseName, state); }
  Node* parseTemplateParamDecl(TemplateParamList* list) { return descend(&Base::parseTemplateParamDecl, list); }

  /// Clang writes _Atomic like a qualifier but counts it as a type that later parameters may refer back to.
  Node* parseQualifiedType() {
    const bool isInner = std::exchange(qualifiersDepth_, depth_ + 1) == depth_;
    const bool isUncounted = isInner && rest().starts_with(kAtomic);
    Node* type = descend(&Base::parseQualifiedType);
    if (type != nullptr && isUncounted) Subs.push_back(type);
    qualifiersDepth_ = 0;
    return type;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  static constexpr std::string_view kAtomic = "U7_Atomic";

  [[nodiscard]] std::string_view rest() const { return {First, numLeft()}; }

  [[nodiscard]] bool startsPrivatePointer() const {
    if (dialect_ != Dialect::OpenCl || (look() != 'P' && look() != 'R')) return false;
    return std::string_view("UKVr").find(look(1)) == std::string_view::npos || rest().substr(1).starts_with(kAtomic);
  }

  Node* parsePrivatePointer() {
    consume();
    Node* pointee = parseType();
    if (pointee == nullptr) return nullptr;
    Subs.push_back(pointee);
    Subs.push_back(make<itanium::PointerType>(pointee));
    return Subs.back();
  }

  template <typename Owner, typename... Arguments>
  Node* descend(Node* (Owner::*production)(Arguments...), Arguments... arguments) {
    if (depth_ == kMaxDepth) return nullptr;
    ++depth_;
    Node* node = (this->*production)(arguments...);
    --depth_;
    return node;
  }

  Dialect dialect_;
  unsigned depth_ = 0;
  unsigned qualifiersDepth_ = 0;  // The depth inside the run of qualifiers that is being read.
};

}  // namespace ocl2spv::mangle
