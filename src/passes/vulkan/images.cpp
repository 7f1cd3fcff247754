// An image or a sampler is a descriptor. The pass for chosen objects has left one origin for each use.
#include "passes/vulkan/passes.h"

#include <memory>

#include "builtins/registry/table.h"

namespace ocl2spv::passes::vulkan {
namespace {

using enum spv::Op;
using Mask = spv::ImageOperandsMask;

constexpr std::uint32_t kNormalisedBit = 0x1;
constexpr std::uint32_t kAddressingBits = 0xe;
constexpr std::uint32_t kRepeat = 0x6;
constexpr std::uint32_t kMirroredRepeat = 0x8;
constexpr std::uint32_t kLinearBit = 0x20;
constexpr std::uint32_t kNearestBit = 0x10;

struct Shape {
  explicit Shape(const Value* image) : numbers(llvm::cast<llvm::TargetExtType>(image->getType())->int_params()) {}
  [[nodiscard]] spv::Dim dimension() const { return static_cast<spv::Dim>(numbers[0]); }
  [[nodiscard]] unsigned planeLanes() const { return dimension() <= spv::Dim::Dim3D ? numbers[0] + 1 : 1; }
  [[nodiscard]] unsigned lanes() const { return planeLanes() + numbers[2]; }
  [[nodiscard]] bool isReadOnly() const { return numbers.size() < 7 || numbers[6] == 0; }
  /// Vulkan takes other coordinates only for a single layer of one or two dimensions.
  [[nodiscard]] bool needsNormalised() const { return numbers[2] != 0 || dimension() == spv::Dim::Dim3D; }

  llvm::ArrayRef<unsigned> numbers;
};

bool isNamed(const Type* type, llvm::StringRef end) {
  return type->isTargetExtTy() && type->getTargetExtName().ends_with(end);
}
bool isSampler(const Value* value) { return isNamed(value->getType(), ".Sampler"); }
bool isImage(const Value* value) {
  return isNamed(value->getType(), ".Image") || isNamed(value->getType(), ".SignedImage");
}
bool isObject(const Value* value) { return isNamed(value->getType(), "Image") || isSampler(value); }
bool doesAnyOf(const CallInst& call, std::initializer_list<spv::Op> opcodes) {
  return builtins::writesAnyOf(call.getCalledFunction()->getName(), opcodes);
}

/// A call of a builtin, with the origins of its objects.
struct ImageUse {
  CallInst* call;
  Argument* image = nullptr;
  Value* sampler = nullptr;  ///< An argument, or the call that makes a literal.
};

class Binder {
 public:
  Binder(Job& job, Function& kernel, VulkanKernel& description)
      : job_(job), builder_(job.builder), kernel_(kernel), description_(description) {}

  /// Returns whether a literal sampler is used.
  bool findUses() {
    for (const Instruction& load : llvm::instructions(kernel_)) {
      if (llvm::isa<LoadInst>(load) && isObject(&load) && !load.use_empty() &&
          !llvm::isa<AllocaInst>(load.getOperand(0)))
        throw notImplemented("an image or a sampler in memory, for Vulkan");
    }
    for (Argument& argument : kernel_.args()) {
      if (isObject(&argument)) follow(argument);
    }
    bool hasLiteral = false;
    for (CallInst* call : callsIn(kernel_)) {
      if (isSampler(call) && writes(call->getCalledFunction(), OpConstantSampler)) hasLiteral |= follow(*call);
    }
    return hasLiteral;
  }

  void bind(std::uint32_t set) {
    std::uint32_t binding = 0;
    for (const Argument& argument : kernel_.args()) {
      if (isObject(&argument))
        describedAs(&argument) = {.placement = placementOf(argument), .set = set, .binding = binding++};
    }
    for (const auto& [call, use] : uses_) {
      if (use.image == nullptr) throw notImplemented("an image that is no argument of the kernel, for Vulkan");
      if (doesAnyOf(*call, {OpImageRead, OpImageSampleExplicitLod, OpImageWrite}))
        channels_.try_emplace(use.image, channelOf(*call));
      const auto* sampler = llvm::dyn_cast_or_null<Argument>(use.sampler);
      if (sampler != nullptr && Shape(use.image).needsNormalised()) pushedFor(describedAs(sampler).samplerBitsOffset);
    }
    for (const auto& [call, use] : uses_) {
      builder_.prepareToReplace(*call);
      replaceAndErase(*call, rewrite(use));
    }
    eraseObjects();
  }

 private:
  bool follow(Value& origin) {
    bool isUsed = false;
    for (llvm::SmallVector<Value*> pending{&origin}; !pending.empty();) {
      for (const llvm::Use* end : followOnward(pending.pop_back_val(), kCopies | kPlainVariables).ends) {
        auto* call = llvm::dyn_cast<CallInst>(end->getUser());
        if (call == nullptr || !isBuiltin(*call->getCalledFunction())) continue;
        if (doesAnyOf(*call, {OpSampledImage})) {
          pending.push_back(call);
          continue;
        }
        ImageUse& use = uses_.try_emplace(call, ImageUse{call}).first->second;
        if (isSampler(&origin) ? use.sampler != nullptr : use.image != nullptr)
          throw notImplemented("this choice between images or samplers for Vulkan");
        if (isSampler(&origin)) use.sampler = &origin;
        if (!isSampler(&origin)) use.image = llvm::cast<Argument>(&origin);
        isUsed = true;
      }
    }
    return isUsed;
  }

  Placement placementOf(const Argument& argument) {
    job_.rules.checkOpenClFeature("__opencl_c_images");
    if (isSampler(&argument)) return Placement::Sampler;
    const Shape shape(&argument);
    if (!isImage(&argument) || shape.numbers.size() < 6 || shape.numbers[2] > 1)
      throw notImplemented("an argument of the type " + spelling(argument.getType()) + " for Vulkan");
    if (shape.numbers[1] != 0) job_.rules.checkOpenClFeature("cl_khr_depth_images");
    if (shape.numbers[3] != 0) job_.rules.checkOpenClFeature("cl_khr_gl_msaa_sharing");
    if (shape.dimension() == spv::Dim::Buffer)
      return shape.isReadOnly() ? Placement::UniformTexelBuffer : Placement::StorageTexelBuffer;
    return shape.isReadOnly() ? Placement::SampledImage : Placement::StorageImage;
  }

  VulkanArgument& describedAs(const Argument* argument) { return description_.arguments[argument->getArgNo()]; }

  std::uint32_t pushedFor(std::optional<std::uint32_t>& offset) {
    if (!offset) offset = std::exchange(description_.pushConstantBytes, description_.pushConstantBytes + 4);
    return *offset;
  }

  /// A __spirv_ name has a mask after its operands. Any level but the first would need mipmaps.
  std::uint32_t maskOf(const CallInst& call, unsigned place) {
    const bool isSpelled = mangle::parse(call.getCalledFunction()->getName()).isSpirvSpelling();
    if (place >= call.arg_size()) return 0;
    constexpr auto kHarmless = static_cast<std::uint32_t>(Mask::Lod | Mask::SignExtend | Mask::ZeroExtend);
    if (!isSpelled || !llvm::isa<ConstantInt>(call.getArgOperand(place)) || (numberAt(call, place) & ~kHarmless) != 0 ||
        !llvm::all_of(llvm::drop_begin(call.args(), place + 1), isZero)) {
      job_.rules.checkOpenClFeature("cl_khr_mipmap_image");
    }
    return numberAt(call, place);
  }

  static unsigned coordinatePlace(const CallInst& call) {
    return call.arg_size() > 1 && isSampler(call.getArgOperand(1)) ? 2 : 1;
  }

  Channel channelOf(const CallInst& call) {
    const bool isWrite = call.getType()->isVoidTy();
    const unsigned operands = coordinatePlace(call) + (isWrite ? 2 : 1);
    if (call.arg_size() < operands) throw Refusal(Code::BuiltinSignature, "an access to an image lacks arguments");
    const std::uint32_t mask = maskOf(call, operands);
    if ((isWrite ? call.getArgOperand(2) : &call)->getType()->isFPOrFPVectorTy()) return Channel::Float;
    if ((mask & static_cast<std::uint32_t>(Mask::SignExtend)) != 0) return Channel::Signed;
    if ((mask & static_cast<std::uint32_t>(Mask::ZeroExtend)) != 0) return Channel::Unsigned;
    return builtins::hasSignedTexel(mangle::parse(call.getCalledFunction()->getName())) ? Channel::Signed
                                                                                        : Channel::Unsigned;
  }

  Value* access(ShaderCall what, Type* result, const Argument* image, Channel channel,
                llvm::ArrayRef<Value*> others = {}) {
    Values arguments{llvm::PoisonValue::get(image->getType()), builder_.getInt32(static_cast<unsigned>(channel)),
                     builder_.getInt32(describedAs(image).set), builder_.getInt32(describedAs(image).binding)};
    llvm::append_range(arguments, others);
    return callShader(builder_, what, result, arguments);
  }

  static Type* vectorOf(Type* lane, unsigned lanes) {
    return lanes == 1 ? lane : llvm::FixedVectorType::get(lane, lanes);
  }

  /// Cuts the lanes, or adds zeros.
  Value* join(Values lanes, unsigned count) {
    Type* lane = lanes.front()->getType();
    lanes.resize(count, Constant::getNullValue(lane));
    return builder_.fromLanes(vectorOf(lane, count), lanes);
  }

  Values sizeOf(const Argument* image) {
    return builder_.lanes(access(ShaderCall::ImageSize, vectorOf(builder_.getInt32Ty(), Shape(image).lanes()), image,
                                 channels_.lookup(image)));
  }

  Value* resized(Value* value, Type* lane, bool isSigned = false) {
    return lane->isIntegerTy() ? builder_.resize(value, lane->getIntegerBitWidth(), isSigned)
                               : builder_.CreateFPCast(value, value->getType()->getWithNewType(lane));
  }

  Value* rewrite(const ImageUse& use) {
    CallInst& call = *use.call;
    const mangle::Signature signature = mangle::parse(call.getCalledFunction()->getName());
    const builtins::Writes writes = builtins::writesOf(signature).at(0);
    if (builtins::holdsAnyOf(writes, {OpImageRead, OpImageSampleExplicitLod, OpImageWrite})) return transfer(use);
    if (builtins::holdsAnyOf(writes, {OpImageQuerySize, OpImageQuerySizeLod})) {
      if (call.arg_size() > 1 && !isZero(call.getArgOperand(1))) job_.rules.checkOpenClFeature("cl_khr_mipmap_image");
      Values size = sizeOf(use.image);
      if (const std::optional<unsigned> lane = builtins::sizeLaneOf(signature, size.size()))
        size = {size[std::min<std::size_t>(*lane, size.size() - 1)]};
      return resized(join(size, laneCount(call.getType())), call.getType()->getScalarType());
    }
    const auto* query = std::get_if<builtins::ImageQuery>(&writes);
    if (query == nullptr || (query->opcode != OpImageQueryOrder && query->opcode != OpImageQueryFormat))
      throw notImplemented("the builtin " + signature.name + " for Vulkan", Code::UnsupportedBuiltin);
    // The host gives OpenCL's numbers, and SPIR-V's count from 0.
    const bool isOrder = query->opcode == OpImageQueryOrder;
    VulkanArgument& image = describedAs(use.image);
    Value* number = pushedWord(builder_, pushedFor(isOrder ? image.channelOrderOffset : image.channelTypeOffset));
    return builder_.CreateSub(number, builder_.getInt32((isOrder ? 0x10b0 : 0x10d0) - query->base));
  }

  Value* transfer(const ImageUse& use) {
    CallInst& call = *use.call;
    const Channel channel = channelOf(call);
    Type* lane = channel == Channel::Float ? builder_.getFloatTy() : builder_.getInt32Ty();
    const Values coordinate = builder_.lanes(call.getArgOperand(coordinatePlace(call)));
    const Shape shape(use.image);
    const bool isWhole = coordinate.front()->getType()->isIntegerTy(32);
    if (coordinate.size() < shape.lanes() ||
        (!isWhole && (use.sampler == nullptr || !coordinate.front()->getType()->isFloatTy())))
      throw Refusal(Code::BuiltinSignature, "the coordinate does not suit the image");
    if (call.getType()->isVoidTy()) {
      Value* texel = join(builder_.lanes(resized(call.getArgOperand(2), lane, channel == Channel::Signed)), 4);
      return access(ShaderCall::ImageWrite, call.getType(), use.image, channel,
                    {join(coordinate, shape.lanes()), texel});
    }
    if (use.sampler != nullptr && (!shape.isReadOnly() || shape.dimension() == spv::Dim::Buffer))
      throw notImplemented("a sampler for this kind of image, for Vulkan");
    Value* texel =
        use.sampler != nullptr
            ? access(ShaderCall::ImageSample, vectorOf(lane, 4), use.image, channel, sampling(use, coordinate))
            : access(ShaderCall::ImageRead, vectorOf(lane, 4), use.image, channel, join(coordinate, shape.lanes()));
    return resized(join(builder_.lanes(texel), laneCount(call.getType())), call.getType()->getScalarType());
  }

  /// The coordinate, and the sampler's set and binding.
  Values sampling(const ImageUse& use, Values coordinate) {
    const Shape shape(use.image);
    Value* half = llvm::ConstantFP::get(builder_.getFloatTy(), 0.5);
    for (auto [index, lane] : llvm::enumerate(coordinate)) {
      if (!lane->getType()->isIntegerTy()) continue;
      lane = builder_.CreateSIToFP(lane, half->getType());
      if (index < shape.planeLanes()) lane = builder_.CreateFAdd(lane, half);
    }
    if (const auto* argument = llvm::dyn_cast<Argument>(use.sampler)) {
      const VulkanArgument& sampler = describedAs(argument);
      if (sampler.samplerBitsOffset) normalise(use.image, pushedWord(builder_, *sampler.samplerBitsOffset), coordinate);
      return {join(coordinate, shape.lanes()), builder_.getInt32(sampler.set), builder_.getInt32(sampler.binding)};
    }
    const auto* literal = llvm::dyn_cast<ConstantInt>(llvm::cast<CallInst>(use.sampler)->getArgOperand(0));
    if (literal == nullptr || (literal->getZExtValue() & kAddressingBits) > kMirroredRepeat)
      throw Refusal(Code::BuiltinSignature, "the value of a sampler is no valid constant");
    std::uint32_t bits = literal->getZExtValue() & (kLinearBit | kAddressingBits | kNormalisedBit);
    if ((bits & kLinearBit) == 0) bits |= kNearestBit;
    // OpenCL leaves repeating undefined for such coordinates, and Vulkan has no such sampler.
    if ((bits & kNormalisedBit) == 0 && (bits & kAddressingBits) >= kRepeat) bits &= ~kAddressingBits;
    if (shape.needsNormalised() && (bits & kNormalisedBit) == 0) {
      normalise(use.image, builder_.getInt32(bits), coordinate);
      bits |= kNormalisedBit;
    }
    std::vector<LiteralSampler>& all = job_.vulkan.literalSamplers;
    const auto binding = static_cast<std::uint32_t>(std::ranges::find(all, bits, &LiteralSampler::bits) - all.begin());
    if (binding == all.size()) all.push_back({.set = 0, .binding = binding, .bits = bits});
    return {join(coordinate, shape.lanes()), builder_.getInt32(0), builder_.getInt32(binding)};
  }

  /// The nearest texel is named by its middle, from which the division's error cannot stray.
  void normalise(const Argument* image, Value* bits, Values& coordinate) {
    const auto has = [&](std::uint32_t bit) { return builder_.CreateIsNotNull(builder_.CreateAnd(bits, bit)); };
    const Values size = sizeOf(image);
    for (unsigned index = 0; index < Shape(image).planeLanes(); ++index) {
      Value* given = coordinate[index];
      Value* middle = builder_.CreateFAdd(builder_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, given),
                                          llvm::ConstantFP::get(given->getType(), 0.5));
      Value* place = builder_.CreateSelect(has(kLinearBit), given, middle);
      Value* scaled = builder_.CreateFDiv(place, builder_.CreateUIToFP(size[index], given->getType()));
      coordinate[index] = builder_.CreateSelect(has(kNormalisedBit), given, scaled);
    }
  }

  /// What is left of them only hands them on.
  void eraseObjects() {
    for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(kernel_))) {
      const auto* store = llvm::dyn_cast<StoreInst>(&instruction);
      if (isObject(store != nullptr ? store->getValueOperand() : &instruction)) {
        replaceAndErase(instruction, store != nullptr ? nullptr : llvm::PoisonValue::get(instruction.getType()));
      } else if (calleeOf(&instruction) != nullptr && !shaderCallOf(*calleeOf(&instruction)) &&
                 llvm::any_of(instruction.operand_values(), isObject)) {
        throw notImplemented("an image or a sampler in memory, for Vulkan");
      }
    }
  }

  Job& job_;
  Builder& builder_;
  Function& kernel_;
  VulkanKernel& description_;
  llvm::MapVector<CallInst*, ImageUse> uses_;
  llvm::DenseMap<const Argument*, Channel> channels_;  // Of the first access. A query must name the same.
};

}  // namespace

void bindImages(Job& job) {
  Kernels kernels(job);
  llvm::MapVector<Function*, std::unique_ptr<Binder>> binders;
  const auto reporting = [&](const Function& kernel, auto step) {
    try {
      job.builder.reset();
      step();
    } catch (const Refusal& refusal) {
      job.reporter.report(refusal, kernel, job.builder.getCurrentDebugLocation());
    }
  };
  // The literal samplers have a set of their own, before that of the arguments.
  bool hasLiterals = false;
  for (Function* kernel : functionsWhere(job.module, isEntryPoint)) {
    Binder& binder = *(binders[kernel] = std::make_unique<Binder>(job, *kernel, kernels.of(*kernel)));
    reporting(*kernel, [&] { hasLiterals |= binder.findUses(); });
  }
  for (const auto& entry : binders) {
    if (!job.reporter.hasErrors()) reporting(*entry.first, [&] { entry.second->bind(hasLiterals ? 1 : 0); });
  }
}

}  // namespace ocl2spv::passes::vulkan
