// Vulkan knows only the dispatch. The host says where that lies in the launch, which it may have had to split.
#include "passes/vulkan/passes.h"

#include "ir/builtin_match.h"

namespace ocl2spv::passes::vulkan {
namespace {

using Said = PushConstantKind;

class Queries {
 public:
  explicit Queries(Job& job) : interface_(job.vulkan), builder_(job.builder) {}

  Value* answer(CallInst& call, builtins::BuiltInVariable what) {
    using Shape = builtins::BuiltInVariable::Shape;
    Type* type = call.getType();
    if (what.shape == Shape::Mask) return input(what.builtIn, type);
    if (what.shape != Shape::Point && what.shape != Shape::Extent)
      return builder_.CreateZExtOrTrunc(number(what.builtIn), type);
    const auto resized = [&](unsigned dimension) {
      return builder_.resize(lane(what.builtIn, dimension), bitsOf(&call));
    };
    if (call.arg_empty()) return builder_.fromLanes(type, {resized(0), resized(1), resized(2)});
    Value* result = ConstantInt::get(type, what.shape == Shape::Extent ? 1 : 0);
    Value* asked = call.getArgOperand(0);
    for (unsigned dimension = 0; dimension < 3; ++dimension) {
      Value* isAsked = builder_.CreateICmpEQ(asked, constantLike(asked, dimension));
      if (isAsked == builder_.getTrue()) return resized(dimension);
      if (isAsked != builder_.getFalse()) result = builder_.CreateSelect(isAsked, resized(dimension), result);
    }
    return result;
  }

 private:
  using enum spv::BuiltIn;

  Value* input(spv::BuiltIn builtIn, Type* type) {
    return callShader(builder_, ShaderCall::Input, type, builder_.getInt32(static_cast<unsigned>(builtIn)));
  }
  Value* specialised(std::uint32_t id) {
    return callShader(builder_, ShaderCall::Specialised, word_, {builder_.getInt32(id), builder_.getInt32(1)});
  }

  Value* lane(spv::BuiltIn builtIn, unsigned dimension) {
    const auto of = [&](Value* three) { return builder_.CreateExtractElement(three, builder_.getInt32(dimension)); };
    const auto said = [&](PushConstantKind kind) { return of(sharedValue(builder_, kind)); };
    switch (builtIn) {
      case WorkgroupSize: return specialised(interface_.workGroupSizeIds.at(dimension));
      case EnqueuedWorkgroupSize: return said(Said::EnqueuedLocalSize);
      case NumWorkgroups: return said(Said::GroupCount);
      case GlobalSize: return said(Said::GlobalSize);
      case GlobalOffset: return said(Said::GlobalOffset);
      default: break;
    }
    Value* own = of(input(builtIn, llvm::FixedVectorType::get(word_, 3)));
    if (builtIn == LocalInvocationId) return own;
    return builder_.CreateAdd(own, said(builtIn == WorkgroupId ? Said::RegionGroupOffset : Said::RegionOffset));
  }

  Value* linearId() {
    Value* id = builder_.getInt64(0);
    for (const unsigned dimension : {2, 1, 0}) {
      Value* before = builder_.CreateMul(id, builder_.resize(lane(GlobalSize, dimension), 64));
      Value* own = lane(GlobalInvocationId, dimension);
      id = builder_.CreateAdd(before, builder_.resize(builder_.CreateSub(own, lane(GlobalOffset, dimension)), 64));
    }
    return id;
  }

  Value* enqueuedSubGroups() {
    Value* items = builder_.getInt32(1);
    for (const unsigned dimension : {0, 1, 2})
      items = builder_.CreateMul(items, lane(EnqueuedWorkgroupSize, dimension));
    Value* one = builder_.getInt32(1);
    Value* last = builder_.CreateSub(items, one);
    return builder_.CreateAdd(builder_.CreateUDiv(last, input(SubgroupSize, word_)), one);
  }

  Value* number(spv::BuiltIn builtIn) {
    switch (builtIn) {
      case WorkDim: return specialised(interface_.workDimensionsId.emplace(interface_.workGroupSizeIds.back() + 1));
      case GlobalLinearId: return linearId();
      case NumEnqueuedSubgroups: return enqueuedSubGroups();
      // Vulkan's size counts the lanes that have no work-item too.
      case SubgroupMaxSize: return input(SubgroupSize, word_);
      case SubgroupSize: return callShader(builder_, ShaderCall::Shared, word_, builder_.getInt32(kSubGroupSize));
      default: return input(builtIn, word_);
    }
  }

  VulkanInterface& interface_;
  Builder& builder_;
  Type* word_ = builder_.getInt32Ty();
};

bool isQuery(const Function& function) { return function.isDeclaration() && builtins::variableOf(function.getName()); }

}  // namespace

void computeWorkItems(Job& job) {
  Queries queries(job);
  for (const Function* function : functionsWhere(job.module, isQuery)) {
    const std::optional<MatchedBuiltin> builtin = matchOf(job.options, *function);
    if (!builtin) continue;
    for (CallInst* call : directCalls(*function)) {
      job.builder.prepareToReplace(*call);
      replaceAndErase(*call, queries.answer(*call, std::get<builtins::BuiltInVariable>(builtin->match.writes)));
    }
  }
}

}  // namespace ocl2spv::passes::vulkan
