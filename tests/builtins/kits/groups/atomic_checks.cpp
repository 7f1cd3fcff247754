#include "atomic_checks.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ocl2spv::test {

void addCase(Batch& batch, const AtomicCase& test) {
  const Number type = test.type;
  if (!deviceHasAtomic(type)) return;
  const Pairs pairs(test.values);
  // Small objects take every place in a word, by the work-item's id.
  const unsigned bytes = type.width / 8;
  const auto cellWith = [=](std::size_t item, Bits value) {
    const std::size_t shift = item % (8 / bytes) * type.width;
    return (0x8badf00d'a5c3e187 & ~(type.mask() << shift)) | value << shift;
  };
  const std::vector<Bits> cells = perItem([&](std::size_t item) { return cellWith(item, pairs.left[item]); });

  const std::string cell = test.space + "Cell";
  const std::string pointer = "volatile " + test.space + " " + test.pointee + "*";
  batch.add("{ *" + cell + " = " + batch.input(kULong, cells) + ";");
  batch.add(pointer + " p = (" + pointer + ")" + cell + " + i % " + std::to_string(8 / bytes) + ";");
  batch.add(std::string(type.name) + " a = " + batch.input(type, pairs.left) +
            ", b = " + batch.input(type, pairs.right) + ";");
  const std::string about = "on " + test.space + " " + type.name;
  if (test.returned) {
    batch.check(
        type, test.call, [=](std::size_t item) { return test.returned(pairs.left[item], pairs.right[item]); }, about);
  } else {
    batch.add(test.call + ";");
  }
  if (type.isFloat() && std::ranges::count(test.values, type.fromDouble(std::nan(""))) != 0) {
    // A computed NaN may have any payload.
    batch.add("if (isnan(*p)) *(volatile " + test.space + " " + type.bitsName() +
              "*)p = " + std::to_string(type.fromDouble(std::nan(""))) + ";");
  }
  batch.check(
      kULong, "*" + cell,
      [=](std::size_t item) { return cellWith(item, test.stored(pairs.left[item], pairs.right[item])); },
      "after " + test.call + " " + about);
  batch.add("}");
}

bool deviceHasAtomic(const Number& type) {
  return type.width < 64 || Device::current().has("cl_khr_int64_base_atomics");
}

std::string spaceAt(std::size_t turn) {
  return std::array{"global", "local", "generic"}[turn % (Device::current().has(kGenericPointers) ? 3 : 2)];
}

}  // namespace ocl2spv::test
