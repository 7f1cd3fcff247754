#include "input/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/AsmParser/LLLexer.h>
#include <llvm/AsmParser/LLParser.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "input/depth.h"
#include "input/failure.h"
#include "input/triple.h"
#include "input/type_graph.h"
#include "support/input_limits.h"

namespace ocl2spv::input {
namespace {

namespace token = llvm::lltok;

/// Which definitions mention which, among named types or among numbered metadata nodes.
class Definitions {
 public:
  unsigned number(const std::string& name) {
    const auto [entry, isNew] = numbers_.try_emplace(name, graph_.size());
    if (isNew) graph_.emplace_back();
    return entry->second;
  }

  void link(unsigned user, unsigned used) { graph_[user].push_back(used); }
  [[nodiscard]] const Graph& graph() const { return graph_; }

 private:
  llvm::StringMap<unsigned> numbers_;
  Graph graph_;
};

/// The parser recurses on brackets, and again when it resolves definitions that name one another. Both depths are
/// measured on the tokens before it starts; what does not even lex is left for it to report.
class NestingScan {
 public:
  NestingScan(llvm::LLLexer& lexer, llvm::StringRef input) : lexer_(lexer), input_(input) {}

  void run(const Budget& budget) {
    for (next(); !atEnd();) {
      if (depth_ == 0 && (isLocalName() || is(token::exclaim))) {
        definition();
      } else {
        next();
      }
    }
    checkTypeGraph(types_.graph(), input_, budget);
    if (nodes_.graph().size() > kMaxMetadataNesting && nestingOf(nodes_.graph()).depth > kMaxMetadataNesting)
      exceeded("metadata nests", kMaxMetadataNesting);
  }

 private:
  void definition() {
    const bool isType = isLocalName();
    Definitions& definitions = isType ? types_ : nodes_;
    const std::optional<unsigned> defined = takeName(isType);
    if (!defined || !is(token::equal)) return;
    for (next(); depth_ == 0 && !atEnd() && !isLocalName(); next()) {
      if (!is(token::kw_type) && !is(token::kw_distinct) && !is(token::exclaim) && !is(token::MetadataVar)) return;
    }
    while (depth_ != 0 && !atEnd()) {
      const std::optional<unsigned> used = takeName(isType);
      // A typed pointer does not hold its pointee.
      if (used && !is(token::star) && !is(token::kw_addrspace)) definitions.link(*defined, *used);
    }
  }

  // Moves on by at least one token. Returns the definition that was named there, if any.
  std::optional<unsigned> takeName(bool ofType) {
    std::optional<unsigned> number;
    if (ofType && isLocalName()) {
      number = types_.number(is(token::LocalVar) ? "%" + lexer_.getStrVal() : std::to_string(lexer_.getUIntVal()));
    } else if (!ofType && is(token::exclaim)) {
      next();
      if (!is(token::APSInt)) return std::nullopt;
      number = nodes_.number(std::to_string(lexer_.getAPSIntVal().getLimitedValue()));
    }
    next();
    return number;
  }

  void next() {
    const bool followsAngle = depth_ != 0 && is(token::less);
    const token::Kind kind = lexer_.Lex();
    if (followsAngle && is(token::APSInt)) checkLanes(lexer_.getAPSIntVal().getLimitedValue(), input_);
    if (is(token::Type) && lexer_.getTyVal()->isIntegerTy()) checkBits(lexer_.getTyVal()->getIntegerBitWidth(), input_);
    prefixes_ = kind == token::kw_no_cfi || kind == token::kw_dso_local_equivalent ? prefixes_ + 1 : 0;
    if (is(token::lparen) || is(token::lsquare) || is(token::lbrace) || is(token::less)) ++depth_;
    if (depth_ != 0 && (is(token::rparen) || is(token::rsquare) || is(token::rbrace) || is(token::greater))) --depth_;
    if (depth_ + prefixes_ > kMaxNesting) exceeded("brackets nest", kMaxNesting);
  }

  [[nodiscard]] bool is(token::Kind kind) const { return lexer_.getKind() == kind; }
  [[nodiscard]] bool isLocalName() const { return is(token::LocalVar) || is(token::LocalVarID); }
  [[nodiscard]] bool atEnd() const { return is(token::Eof) || is(token::Error); }

  [[noreturn]] void exceeded(const std::string& subject, unsigned limit) const {
    fail(Code::LimitExceeded, input_, subject + " deeper than the limit of " + std::to_string(limit));
  }

  llvm::LLLexer& lexer_;
  llvm::StringRef input_;
  unsigned depth_ = 0;
  unsigned prefixes_ = 0;
  Definitions types_;
  Definitions nodes_;
};

// A source manager prints warnings unless it has a handler.
llvm::SourceMgr quietSources(const std::string& name, const std::string& text) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, name), {});
  sources.setDiagHandler([](const llvm::SMDiagnostic&, void*) {});
  return sources;
}

/// Older compilers describe each kernel with a name that the parser no longer knows. The new one is just as long, so no
/// column moves.
void renameKernelConvention(std::string& text, llvm::LLVMContext& context) {
  constexpr std::string_view kOldName = "DW_CC_LLVM_OpenCLKernel";
  constexpr std::string_view kNewName = "DW_CC_LLVM_DeviceKernel";
  if (text.find(kOldName) == std::string::npos) return;
  llvm::SourceMgr sources = quietSources("", text);
  llvm::SMDiagnostic ignored;
  llvm::LLLexer lexer(text, sources, ignored, context);
  for (token::Kind kind = lexer.Lex(); kind != token::Eof && kind != token::Error; kind = lexer.Lex()) {
    if (kind != token::DwarfCC || lexer.getStrVal() != kOldName) continue;
    std::ranges::copy(kNewName, text.begin() + (lexer.getLoc().getPointer() - text.data()));
  }
}

std::string explainSyntaxError(llvm::StringRef message) {
  const std::string reader = "LLVM " + std::to_string(LLVM_VERSION_MAJOR);
  if (!message.contains("no longer supported"))
    return "the text is not valid LLVM IR, as " + reader + " reads it: " + message.str();
  return "the text is IR of an older LLVM than " + reader + " (" + message.str() +
         "); give ocl2spv the bitcode instead, which that LLVM's llvm-as or 'clang -c -emit-llvm' writes";
}

}  // namespace

void checkTextNesting(const std::string& name, const std::string& text, llvm::LLVMContext& context,
                      const Budget& budget) {
  llvm::SourceMgr sources = quietSources(name, text);
  llvm::SMDiagnostic ignored;
  llvm::LLLexer lexer(text, sources, ignored, context);
  NestingScan(lexer, name).run(budget);
}

std::unique_ptr<llvm::Module> parseText(const std::string& name, std::string text, llvm::LLVMContext& context,
                                        const Budget& budget) {
  renameKernelConvention(text, context);
  checkTextNesting(name, text, context, budget);
  llvm::SourceMgr sources = quietSources(name, text);
  llvm::SMDiagnostic error;
  auto module = std::make_unique<llvm::Module>(name, context);
  const bool discardsNames = context.shouldDiscardValueNames();
  context.setDiscardValueNames(false);  // The parser finds values by their names.
  // Upgrading the debug information would end the process on invalid IR.
  const bool failed = llvm::LLParser(text, sources, error, module.get(), nullptr, context)
                          .Run(/*UpgradeDebugInfo=*/false, layoutIfMissing);
  context.setDiscardValueNames(discardsNames);
  if (!failed) return module;
  throw Failure({.code = Code::InvalidIr,
                 .message = explainSyntaxError(error.getMessage()),
                 .input = name,
                 .file = name,
                 .line = static_cast<unsigned>(std::max(error.getLineNo(), 0)),
                 .column = static_cast<unsigned>(std::max(error.getColumnNo() + 1, 0))});
}

}  // namespace ocl2spv::input
