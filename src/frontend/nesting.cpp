// The depth of the syntax tree is bounded from the tokens alone, before the parser sees them: within the open brackets,
// each operator and each keyword of an unfinished statement may add a level.
#include "frontend/nesting.h"

#include <clang/Basic/Stack.h>

#include <cstddef>
#include <utility>
#include <vector>

#include "dialect/compilation.h"
#include "support/stack.h"

namespace ocl2spv::frontend {
namespace {

namespace tok = clang::tok;

constexpr unsigned kMostSourceNesting = 16384;
/// Each level of a macro's arguments is copied with all that it holds.
constexpr unsigned kMostMacroNesting = 1024;

class NestingWatcher {
 public:
  explicit NestingWatcher(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void operator()(const clang::Token& token) {
    const bool isForParser =
        std::exchange(parserTokens_, preprocessor_.getTokenCount()) != preprocessor_.getTokenCount();
    if (!isStopped_ && !(isForParser ? acceptForParser(token) : acceptForPreprocessor(token))) {
      isStopped_ = true;
      clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
      diagnostics.Report(token.getLocation(),
                         diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Fatal,
                                                     "the source nests deeper than the limit of %0 %1"))
          << (macroDepth_ > kMostMacroNesting ? kMostMacroNesting : kMostSourceNesting)
          << (macroDepth_ > kMostMacroNesting ? "parentheses in a macro" : "operators and statements");
    }
    if (isStopped_) cutShort(const_cast<clang::Token&>(token), isForParser);
  }

 private:
  struct Bracket {
    unsigned depthAtStart;
    bool isList;               ///< Its commas separate initialisers, and are no operators.
    bool mayHoldType = false;  ///< A parenthesis where a value starts, as that of a compound literal.
  };

  static bool mayBeOperator(const clang::Token& token) {
    return tok::getPunctuatorSpelling(token.getKind()) != nullptr && token.isNot(tok::l_brace);
  }

  /// Clang offers no other way to stop in the middle of a declaration. A directive must still come to its own end, so
  /// there each token becomes one that no expression goes on with.
  static void cutShort(clang::Token& token, bool isForParser) {
    if (token.isOneOf(tok::eod, tok::eof) || token.isAnnotation()) return;
    if (!isForParser && tok::getPunctuatorSpelling(token.getKind()) == nullptr) return;
    const clang::SourceLocation place = token.getLocation();
    token.startToken();
    token.setLocation(place);
    token.setKind(isForParser ? tok::eof : tok::semi);
  }

  bool acceptForPreprocessor(const clang::Token& token) {
    if (token.is(tok::eod)) macroDepth_ = prefixes_ = 0;
    if (token.is(tok::l_paren)) ++macroDepth_;
    if (token.is(tok::r_paren) && macroDepth_ > 0) --macroDepth_;
    // The operators that the condition of #if recurses on.
    if (token.isOneOf(tok::tilde, tok::exclaim, tok::minus, tok::plus, tok::question)) ++prefixes_;
    if (token.isOneOf(tok::comma, tok::semi)) prefixes_ = 0;
    return macroDepth_ <= kMostMacroNesting && prefixes_ <= kMostSourceNesting;
  }

  bool acceptForParser(const clang::Token& token) {
    macroDepth_ = prefixes_ = 0;
    const tok::TokenKind previous = std::exchange(previous_, token.getKind());
    const bool hasEnded = previous == tok::semi || (previous == tok::r_brace && !mayBeOperator(token));
    if ((hasEnded && token.isNot(tok::kw_else)) || (token.is(tok::comma) && brackets_.back().isList))
      depth_ = brackets_.back().depthAtStart;
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      const bool followsValue =
          llvm::is_contained({tok::equal, tok::identifier, tok::greater, tok::kw_enum, tok::r_square}, previous) ||
          (previous == tok::r_paren && hasClosedType_);
      brackets_.push_back({.depthAtStart = ++depth_,
                           .isList = token.is(tok::l_brace) && (followsValue || followsListItem(previous)),
                           .mayHoldType = precedesValue(previous)});
    } else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
      hasClosedType_ = brackets_.back().mayHoldType;
      if (brackets_.size() > 1) depth_ = brackets_.back().depthAtStart;
      if (brackets_.size() > 1) brackets_.pop_back();
    } else if (!token.isLiteral() && !token.isOneOf(tok::identifier, tok::semi, tok::kw_else)) {
      ++depth_;
    }
    return depth_ <= kMostSourceNesting;
  }

  static bool precedesValue(tok::TokenKind kind) {
    return kind == tok::kw_return || (tok::getPunctuatorSpelling(kind) != nullptr &&
                                      !llvm::is_contained({tok::r_paren, tok::r_square, tok::greater}, kind));
  }

  [[nodiscard]] bool followsListItem(tok::TokenKind previous) const {
    return brackets_.back().isList && (previous == tok::comma || previous == tok::l_brace);
  }

  clang::Preprocessor& preprocessor_;
  unsigned parserTokens_ = 0;
  tok::TokenKind previous_ = tok::unknown;
  std::vector<Bracket> brackets_{{.depthAtStart = 0, .isList = false}};
  unsigned depth_ = 0;
  unsigned macroDepth_ = 0;
  unsigned prefixes_ = 0;
  bool hasClosedType_ = false;
  bool isStopped_ = false;
};

/// Once Clang has used nearly 8 MiB, it goes on on a new stack of that size, unless it is past that mark already.
[[gnu::noinline]] void runPastClangsMark(llvm::function_ref<void()> work) {
  clang::noteBottomOfStack(/*ForceSet=*/true);
  void* volatile gap = __builtin_alloca(clang::DesiredStackSize + (1 << 16));
  work();
  static_cast<void>(gap);
}

}  // namespace

void limitNesting(clang::Preprocessor& preprocessor) {
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher(NestingWatcher(preprocessor));
}

void runWithRoomForNesting(llvm::function_ref<void()> work) {
  runWithStack(dialect::kStackForNesting, [&] { runPastClangsMark(work); });
}

}  // namespace ocl2spv::frontend
