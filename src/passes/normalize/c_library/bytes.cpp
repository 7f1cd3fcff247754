// The functions of <string.h> that copy, compare and search.
#include <algorithm>
#include <array>
#include <string_view>

#include "passes/normalize/c_library/definitions.h"

namespace ocl2spv::passes::normalize::libc {
namespace {

Value* byteAt(Builder& body, Value* pointer, Value* index) {
  return body.CreateLoad(body.getInt8Ty(), body.CreatePtrAdd(pointer, index));
}

/// Returns from the function if the condition holds, and otherwise goes on.
void returnIf(Builder& body, Value* condition, Value* result) {
  BasicBlock* end = body.newBlock();
  BasicBlock* rest = body.newBlock();
  body.CreateCondBr(condition, end, rest);
  body.SetInsertPoint(end);
  body.CreateRet(result);
  body.SetInsertPoint(rest);
}

/// The last parameter if the function has so many, and otherwise no limit.
Value* limitOf(Builder& body, Function& function, unsigned parameters) {
  if (function.arg_size() == parameters) return function.getArg(parameters - 1);
  return Constant::getAllOnesValue(body.getIntPtrTy(body.layout()));
}

template <bool kEndsAtZero>
void defineComparison(Builder& body, Function& function) {
  body.repeat(limitOf(body, function, 3), [&](Value* index) {
    Value* left = body.CreateZExt(byteAt(body, function.getArg(0), index), body.getInt32Ty());
    Value* right = body.CreateZExt(byteAt(body, function.getArg(1), index), body.getInt32Ty());
    Value* difference = body.CreateSub(left, right);
    returnIf(body, body.CreateIsNotNull(difference), difference);
    if (kEndsAtZero) returnIf(body, body.CreateIsNull(left), difference);
  });
  body.CreateRet(body.getInt32(0));
}

void defineLength(Builder& body, Function& function) {
  Value* limit = limitOf(body, function, 2);
  body.repeat(limit,
              [&](Value* index) { returnIf(body, body.CreateIsNull(byteAt(body, function.getArg(0), index)), index); });
  body.CreateRet(limit);
}

void defineSearch(Builder& body, Function& function) {
  Value* none = Constant::getNullValue(function.getReturnType());
  Value* wanted = body.CreateTrunc(function.getArg(1), body.getInt8Ty());
  body.repeat(limitOf(body, function, 3), [&](Value* index) {
    Value* byte = byteAt(body, function.getArg(0), index);
    Value* place = body.CreatePtrAdd(function.getArg(0), index);
    returnIf(body, body.CreateICmpEQ(byte, wanted), place);
    if (function.arg_size() == 2) returnIf(body, body.CreateIsNull(byte), none);
  });
  body.CreateRet(none);
}

void defineMove(Builder& body, Function& function) {
  body.CreateMemMove(function.getArg(0), {}, function.getArg(1), {}, function.getArg(2));
  body.CreateRet(function.getArg(0));
}

void defineSet(Builder& body, Function& function) {
  body.CreateMemSet(function.getArg(0), body.CreateTrunc(function.getArg(1), body.getInt8Ty()), function.getArg(2), {});
  body.CreateRet(function.getArg(0));
}

struct ByteFunction {
  std::string_view name;
  /// The result and the parameters: `p` is a pointer, `f` one like the first parameter, `i` an int and `n` a size_t.
  std::string_view shape;
  void (*define)(Builder&, Function&);
};

constexpr auto kByteFunctions = std::to_array<ByteFunction>({
    {"memcmp", "ippn", defineComparison<false>},
    {"bcmp", "ippn", defineComparison<false>},
    {"strcmp", "ipp", defineComparison<true>},
    {"strncmp", "ippn", defineComparison<true>},
    {"strlen", "np", defineLength},
    {"strnlen", "npn", defineLength},
    {"memchr", "fpin", defineSearch},
    {"strchr", "fpi", defineSearch},
    {"memcpy", "fppn", defineMove},
    {"memmove", "fppn", defineMove},
    {"memset", "fpin", defineSet},
});

}  // namespace

bool defineBytes(Builder& body, Function& function) {
  const auto* row = std::ranges::find(kByteFunctions, std::string_view(function.getName()), &ByteFunction::name);
  const auto fits = [&](const Type* type, char letter) {
    if (letter == 'f') return type == function.getArg(0)->getType();
    if (letter == 'p') return type->isPointerTy();
    return type->isIntegerTy(letter == 'i' ? 32 : body.layout().getPointerSizeInBits());
  };
  if (row == kByteFunctions.end() || function.arg_size() + 1 != row->shape.size() ||
      !std::ranges::equal(function.getFunctionType()->subtypes(), row->shape, fits)) {
    return false;
  }
  beginBody(body, function);
  row->define(body, function);
  return true;
}

}  // namespace ocl2spv::passes::normalize::libc
