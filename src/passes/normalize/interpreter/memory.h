// The memory of a program that runs while it is translated.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <vector>

#include "passes/job.h"

namespace ocl2spv::passes::normalize {

/// The text continues "it cannot be run in advance, since it".
struct NotConstant : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A pointer is a constant address within a variable. All functions throw NotConstant.
class Memory {
 public:
  Memory(const llvm::DataLayout& layout, Budget& budget) : layout_(layout), budget_(budget) {}

  /// The work may take as many steps as the budget has in all.
  void spend(std::uint64_t steps);

  /// What a pointer is made of, and the bytes that are added to that.
  [[nodiscard]] std::pair<Constant*, std::int64_t> resolve(Constant* pointer) const;

  Constant* load(Type* type, Constant* pointer);
  void store(Constant* value, Constant* pointer);
  void fill(Constant* pointer, std::uint8_t byte, std::uint64_t count);
  void copy(Constant* target, Constant* source, std::uint64_t count);

  /// Makes what was stored in the variables of the module their initialisers.
  void commit();

 private:
  struct Object {
    std::vector<std::uint8_t> bytes;  ///< Zero under an address.
    std::map<std::uint64_t, Constant*> addresses;
    bool isWritten = false;
  };
  struct Place {
    Object& object;
    std::uint64_t offset;
  };

  Place placeOf(Constant* pointer, std::uint64_t count, bool writes);
  /// The offsets of the addresses in these bytes. Each must lie within them.
  [[nodiscard]] std::vector<std::uint64_t> addressesIn(Place place, std::uint64_t count) const;
  void clear(Place place, std::uint64_t count, std::uint8_t byte = 0);
  [[nodiscard]] std::uint64_t offsetIn(Type* whole, unsigned member) const;
  Constant* read(Type* type, Place place);
  /// Null if the type cannot hold it: clang declares the pointer to a virtual table as a private one.
  Constant* valueOfType(Type* type, Object& object);
  Constant* piecesOf(const Object& object, llvm::LLVMContext& context);
  void write(Constant* value, Place place);

  const llvm::DataLayout& layout_;
  Budget& budget_;
  std::uint64_t spent_ = 0;
  std::map<GlobalVariable*, Object> objects_;
  std::vector<GlobalVariable*> written_;
};

}  // namespace ocl2spv::passes::normalize
