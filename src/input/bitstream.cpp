#include "input/bitstream.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/LLVMBitCodes.h>
#include <llvm/Bitstream/BitstreamReader.h>
#include <llvm/Config/llvm-config.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "input/depth.h"
#include "input/failure.h"
#include "input/type_graph.h"

namespace ocl2spv::input {
namespace {

namespace bitc = llvm::bitc;
using Entry = llvm::BitstreamEntry;
using Operands = llvm::ArrayRef<std::uint64_t>;

struct Record {
  unsigned code;
  Operands operands;
  /// Where the operands begin, in bits from the start of the file, if the record has an abbreviation.
  std::optional<std::uint64_t> firstBit;
};

/// LLVM's cursor, with its errors turned into failures.
class Stream {
 public:
  explicit Stream(const Input& input) : name_(input.name) {
    const llvm::ArrayRef<std::uint8_t> file = llvm::arrayRefFromStringRef(input.bytes);
    const std::uint8_t* begin = file.begin();
    const std::uint8_t* end = file.end();
    if (llvm::isBitcodeWrapper(begin, end) && llvm::SkipBitcodeWrapperHeader(begin, end, true)) truncated();
    if ((end - begin) % 4 != 0) truncated();
    offsetBits_ = (begin - file.begin()) * 8;
    cursor_ = llvm::BitstreamCursor(llvm::ArrayRef(begin, end));
    take(cursor_.Read(32));
  }

  /// Passes over the outer blocks, and returns false if one reaches past the end or the string table is missing.
  bool isWhole() {
    constexpr std::uint64_t kSmallestBlockBytes = 12;
    while (cursor_.getCurrentByteNo() + kSmallestBlockBytes <= cursor_.SizeInBytes()) {
      const Entry entry = take(cursor_.advance());
      if (entry.Kind != Entry::SubBlock) damaged("expected a block");
      if (llvm::errorToBool(cursor_.SkipBlock())) return false;
      if (entry.ID == bitc::STRTAB_BLOCK_ID) return true;
    }
    return false;
  }

  /// Enters the next block of that kind in the current one. Returns false, having left the current one, if none comes.
  bool enterNext(unsigned block) {
    for (Entry entry = advance(); entry.Kind != Entry::EndBlock; entry = advance()) {
      if (entry.Kind == Entry::Record) {
        take(cursor_.skipRecord(entry.ID));
      } else if (entry.ID == block) {
        check(cursor_.EnterSubBlock(block));
        return true;
      } else if (entry.ID == bitc::BLOCKINFO_BLOCK_ID) {
        blockInfo_ = take(cursor_.ReadBlockInfoBlock()).value_or(llvm::BitstreamBlockInfo());
        cursor_.setBlockInfo(&blockInfo_);
      } else {
        check(cursor_.SkipBlock());
      }
    }
    return false;
  }

  /// The next record of the current block, valid until the next call. Returns nothing after leaving the block.
  std::optional<Record> nextRecord() {
    const Entry entry = take(cursor_.advanceSkippingSubblocks());
    if (entry.Kind == Entry::Error) damaged("malformed block");
    if (entry.Kind == Entry::EndBlock) return std::nullopt;
    std::optional<std::uint64_t> firstBit;
    if (entry.ID != bitc::UNABBREV_RECORD) firstBit = offsetBits_ + cursor_.GetCurrentBitNo();
    operands_.clear();
    const unsigned code = take(cursor_.readRecord(entry.ID, operands_));
    return Record{code, operands_, firstBit};
  }

  [[noreturn]] void damaged(const std::string& reason) const {
    fail(Code::DamagedInput, name_, "the bitcode is damaged (" + reason + "); compile or copy it again");
  }

  [[noreturn]] void truncated() const {
    fail(Code::DamagedInput, name_,
         "the bitcode is truncated or damaged: its length does not fit its content; compile or copy it again");
  }

 private:
  Entry advance() {
    const Entry entry = take(cursor_.advance());
    if (entry.Kind == Entry::Error) damaged("malformed block");
    return entry;
  }

  void check(llvm::Error error) const {
    if (error) damaged(toString(std::move(error)));
  }

  template <typename T>
  T take(llvm::Expected<T> expected) const {
    if (!expected) damaged(toString(expected.takeError()));
    return std::move(*expected);
  }

  llvm::StringRef name_;
  std::uint64_t offsetBits_ = 0;
  llvm::BitstreamCursor cursor_;
  llvm::BitstreamBlockInfo blockInfo_;
  llvm::SmallVector<std::uint64_t, 64> operands_;
};

void checkProducer(Stream& stream, const Input& input) {
  if (!stream.enterNext(bitc::IDENTIFICATION_BLOCK_ID)) stream.damaged("no identification");
  while (const std::optional<Record> record = stream.nextRecord()) {
    if (record->code != bitc::IDENTIFICATION_CODE_STRING) continue;
    const std::string producer(record->operands.begin(), record->operands.end());
    llvm::StringRef version = producer;
    unsigned major = 0;
    if (version.consume_front("LLVM") && !version.consumeInteger(10, major) && major > LLVM_VERSION_MAJOR) {
      const std::string ours = std::to_string(LLVM_VERSION_MAJOR);
      const std::string theirs = std::to_string(major);
      fail(Code::NewerInput, input.name,
           "the bitcode was written by LLVM " + theirs + ", and this build of ocl2spv reads that of LLVM " + ours +
               " and older; use an ocl2spv that is built with LLVM " + theirs + ", or compile the source with clang " +
               ours + " or an older one");
    }
  }
}

// The operands of a type record that are the types which it holds by value.
Operands containedTypes(const Record& record) {
  if (record.operands.empty()) return {};
  switch (record.code) {
    case bitc::TYPE_CODE_ARRAY:
    case bitc::TYPE_CODE_VECTOR: return record.operands.drop_front().take_front();
    case bitc::TYPE_CODE_STRUCT_ANON:
    case bitc::TYPE_CODE_STRUCT_NAMED:
    case bitc::TYPE_CODE_FUNCTION: return record.operands.drop_front();
    case bitc::TYPE_CODE_TARGET_TYPE: return record.operands.drop_front().take_front(record.operands.front());
    default: return {};
  }
}

struct TypeTable {
  Graph types;
  std::uint64_t announced = 0;
  std::uint64_t mostLanes = 0;
  std::uint64_t mostBits = 0;
  bool hasOpaqueStructs = false;
  llvm::DenseSet<std::uint32_t> handles;
};

// Leaves the stream in the module's block.
TypeTable readTypeTable(Stream& stream) {
  if (!stream.enterNext(bitc::MODULE_BLOCK_ID)) stream.damaged("no module");
  if (!stream.enterNext(bitc::TYPE_BLOCK_ID_NEW)) stream.damaged("no type table");
  TypeTable table;
  std::string name;
  while (const std::optional<Record> record = stream.nextRecord()) {
    if (record->code == bitc::TYPE_CODE_NUMENTRY) {
      if (record->operands.empty() || table.announced != 0) stream.damaged("malformed type table");
      table.announced = record->operands.front();
    } else if (record->code == bitc::TYPE_CODE_STRUCT_NAME) {
      name.assign(record->operands.begin(), record->operands.end());
    } else {
      table.hasOpaqueStructs |= record->code == bitc::TYPE_CODE_OPAQUE;
      if (record->code == bitc::TYPE_CODE_TARGET_TYPE &&
          (name == "spirv.DeviceEvent" || name == "spirv.ReserveId" || name == "spirv.Queue")) {
        table.handles.insert(table.types.size());
      }
      const std::uint64_t first = record->operands.empty() ? 0 : record->operands.front();
      if (record->code == bitc::TYPE_CODE_VECTOR) table.mostLanes = std::max(table.mostLanes, first);
      if (record->code == bitc::TYPE_CODE_INTEGER) table.mostBits = std::max(table.mostBits, first);
      const Operands contained = containedTypes(*record);
      if (llvm::any_of(contained, [&](std::uint64_t type) { return type >= table.announced; })) {
        stream.damaged("a type holds an unknown type");
      }
      table.types.emplace_back(contained.begin(), contained.end());
    }
  }
  // The reader allocates what is announced before it compares.
  if (table.announced != table.types.size()) stream.damaged("the type table has the wrong length");
  return table;
}

// The writer's abbreviation for a cast begins with the opcode, and the two opcodes differ in the lowest bit only.
void patchConstants(Stream& stream, const TypeTable& table, std::string& copy) {
  static_assert((bitc::CAST_BITCAST ^ bitc::CAST_INTTOPTR) == 1);
  bool isHandle = false;
  while (const std::optional<Record> record = stream.nextRecord()) {
    if (record->operands.empty()) continue;
    const std::uint64_t first = record->operands.front();
    if (record->code == bitc::CST_CODE_SETTYPE) isHandle = first < table.types.size() && table.handles.contains(first);
    if (isHandle && record->code == bitc::CST_CODE_CE_CAST && first == bitc::CAST_BITCAST) {
      if (!record->firstBit || *record->firstBit / 8 >= copy.size()) stream.damaged("a cast to an object type");
      copy[*record->firstBit / 8] ^= static_cast<char>(1U << (*record->firstBit % 8));
    }
  }
}

}  // namespace

Survey survey(const Input& input, const Budget& budget) {
  Stream stream(input);
  if (!Stream(input).isWhole()) stream.truncated();
  checkProducer(stream, input);
  const TypeTable table = readTypeTable(stream);
  checkTypeGraph(table.types, input.name, budget);
  checkLanes(table.mostLanes, input.name);
  checkBits(table.mostBits, input.name);
  return {.hasOpaqueStructs = table.hasOpaqueStructs, .hasHandleTypes = !table.handles.empty()};
}

std::string withReadableHandleCasts(const Input& input) {
  std::string copy(input.bytes);
  Stream globals(input);
  const TypeTable table = readTypeTable(globals);
  while (globals.enterNext(bitc::CONSTANTS_BLOCK_ID)) patchConstants(globals, table, copy);

  Stream functions(input);
  readTypeTable(functions);
  while (functions.enterNext(bitc::FUNCTION_BLOCK_ID)) {
    while (functions.enterNext(bitc::CONSTANTS_BLOCK_ID)) patchConstants(functions, table, copy);
  }
  return copy;
}

}  // namespace ocl2spv::input
