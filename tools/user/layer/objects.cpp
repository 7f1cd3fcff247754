#include "objects.h"

#include <llvm/Support/EndianStream.h>
#include <llvm/Support/xxhash.h>

#include "support/llvm_versions.h"

namespace layer {
namespace {

constexpr llvm::StringLiteral kSignature = "ocl2spv objects 1\n";

}  // namespace

std::string toBinary(const Objects& objects) {
  std::string binary = kSignature.str();
  llvm::raw_string_ostream stream(binary);
  llvm::support::endian::Writer writer(stream, llvm::endianness::little);
  writer.write<std::uint64_t>(objects.type);
  for (const auto& object : objects.list) {
    for (const std::string* part : {&object->options, &object->bitcode}) {
      writer.write<std::uint64_t>(part->size());
      stream << *part;
    }
  }
  writer.write<std::uint64_t>(llvm::xxh3_64bits(binary));
  return binary;
}

bool holdsObjects(std::string_view binary) { return binary.starts_with(kSignature); }

std::optional<Objects> fromBinary(std::string_view binary) {
  constexpr std::size_t kNumber = sizeof(std::uint64_t);
  if (!holdsObjects(binary)) return std::nullopt;
  const llvm::StringRef content = llvm::StringRef(binary).drop_back(kNumber);
  if (llvm::support::endian::read64le(content.end()) != llvm::xxh3_64bits(content)) return std::nullopt;
  llvm::DataExtractor reader = ocl2spv::versioned::littleEndianReader(content);
  llvm::DataExtractor::Cursor cursor(kSignature.size());
  Objects objects{.type = static_cast<cl_program_binary_type>(reader.getU64(cursor))};
  const auto nextPart = [&] { return reader.getBytes(cursor, reader.getU64(cursor)).str(); };
  while (cursor && !reader.eof(cursor)) {
    Object object;
    object.options = nextPart();
    object.bitcode = nextPart();
    objects.list.push_back(std::make_shared<Object>(std::move(object)));
  }
  if (llvm::errorToBool(cursor.takeError()) || objects.list.empty()) return std::nullopt;
  return objects;
}

}  // namespace layer
