#include "builtins/sync/intel_subgroups.h"

namespace ocl2spv::builtins::intel_subgroups {
namespace {

using spirv::Value;

struct Element {
  std::string_view suffix;
  Scalars scalar;
  unsigned mostLanes;
  target::Feature feature;
};

constexpr auto kElements = std::to_array<Element>({
    {"", kUInt, 8, kFeature},
    {"_ui", kUInt, 8, kFeature},
    {"_uc", kUChar, 16, kCharFeature},
    {"_us", kUShort, 16, kShortFeature},
    {"_ul", kULong, 16, "cl_intel_subgroups_long"},
});

/// Calls `visit(rest, isRead, element, lanes)` for each name.
template <typename Visit>
void forEachBlock(Visit visit) {
  for (const bool isRead : {true, false}) {
    for (const Element& element : kElements) {
      const std::string stem = std::string(isRead ? "read" : "write").append(element.suffix);
      for (unsigned lanes = 1; lanes <= element.mostLanes; lanes *= 2) {
        visit(lanes == 1 ? stem : stem + std::to_string(lanes), isRead, element, lanes);
      }
    }
  }
}

Value bufferArgument(Call& call, spirv::Type data) {
  const Value pointer = call.pointerArgument(0, data.scalar());
  if (pointer.type.storage() == spv::StorageClass::Workgroup) {
    call.module().rules().checkOpenClFeature("cl_intel_subgroup_local_block_io");
  }
  return pointer;
}

}  // namespace

Value blockRead(Call& call) {
  if (call.argumentCount() == 2) return instruction(call, OpSubgroupImageBlockReadINTEL);
  return call.module().emit(OpSubgroupBlockReadINTEL, call.resultType(), {bufferArgument(call, call.resultType())});
}

Value blockWrite(Call& call) {
  if (call.argumentCount() == 3) return instruction(call, OpSubgroupImageBlockWriteINTEL);
  const Value data = call.argument(1);
  call.module().emitVoid(OpSubgroupBlockWriteINTEL, {bufferArgument(call, data.type), data});
  return {};
}

std::optional<Recipe> parseBlock(std::string_view rest) {
  std::optional<Recipe> recipe;
  forEachBlock([&](const std::string& name, bool isRead, const Element& element, unsigned lanes) {
    if (name != rest) return;
    recipe = {.overloads = {isRead ? kRead : kWrite, isRead ? kImageRead : kImageWrite},
              .generator = isRead ? blockRead : blockWrite,
              .feature = element.feature};
    for (Overload& overload : recipe->overloads) {
      overload.scalars = element.scalar;
      overload.lanes = Lanes::of(lanes);
    }
  });
  return recipe;
}

std::vector<std::string> listBlocks() {
  std::vector<std::string> rests;
  forEachBlock([&](const std::string& name, bool, const Element&, unsigned) { rests.push_back(name); });
  return rests;
}

}  // namespace ocl2spv::builtins::intel_subgroups
