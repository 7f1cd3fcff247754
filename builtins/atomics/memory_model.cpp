#include "builtins/atomics/memory_model.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace {

using spv::Scope;
using target::MemoryUse;
using target::Rules;

constexpr Order kRelaxed = Order::MaskNone;

template <typename Enum>
constexpr std::uint32_t bitsOf(Enum value) {
  return static_cast<std::uint32_t>(value);
}

constexpr std::uint32_t kOrderBits = bitsOf(Order::Acquire) | bitsOf(Order::Release) | bitsOf(Order::AcquireRelease) |
                                     bitsOf(Order::SequentiallyConsistent);

/// A scope or an order, with its number and its name in OpenCL C.
template <typename Enum>
struct Level {
  Enum value;
  std::uint32_t number;
  std::string_view name;
};

// Both run from the weakest to the strongest.
constexpr auto kScopes = std::to_array<Level<Scope>>({
    {Scope::Invocation, 0, "memory_scope_work_item"},
    {Scope::Subgroup, 4, "memory_scope_sub_group"},
    {Scope::Workgroup, 1, "memory_scope_work_group"},
    {Scope::Device, 2, "memory_scope_device"},
    {Scope::CrossDevice, 3, "memory_scope_all_devices"},
});
constexpr auto kOrders = std::to_array<Level<Order>>({
    {kRelaxed, 0, "memory_order_relaxed"},
    {Order::Acquire, 2, "memory_order_acquire"},
    {Order::Release, 3, "memory_order_release"},
    {Order::AcquireRelease, 4, "memory_order_acq_rel"},
    {Order::SequentiallyConsistent, 5, "memory_order_seq_cst"},
});

MemoryUse useOf(Access access) { return access == Access::Fence ? MemoryUse::Fence : MemoryUse::Atomic; }

Order possiblePart(Access access, Order order) {
  if (access == Access::Load && order == Order::Release) return kRelaxed;
  if (access == Access::Load && order == Order::AcquireRelease) return Order::Acquire;
  if (access == Access::Store && order == Order::Acquire) return kRelaxed;
  if (access == Access::Store && order == Order::AcquireRelease) return Order::Release;
  return order;
}

Scope possiblePart(Access /*access*/, Scope scope) { return scope; }

/// Whatever a device announces, it must run the atomics of OpenCL 1.2, which are relaxed and of device scope.
bool allows(const Rules& rules, Access access, Scope scope) {
  return rules.allowsScope(useOf(access), scope) ||
         (access == Access::Relaxed && scope == Scope::Device && rules.usesFallbacks());
}

bool allows(const Rules& rules, Access access, Order order) {
  return order == possiblePart(access, order) && rules.allowsOrder(useOf(access), order);
}

bool covers(Scope /*later*/, Scope /*earlier*/) { return true; }
bool covers(Order later, Order earlier) { return later != Order::Release || earlier != Order::Acquire; }

template <typename Enum>
using Levels = std::array<Level<Enum>, 5>;

/// The weakest level that the target has and that serves for `wanted`.
template <typename Enum>
std::optional<Enum> atLeast(const Levels<Enum>& levels, const Rules& rules, Access access, Enum wanted) {
  for (auto level = std::ranges::find(levels, wanted, &Level<Enum>::value); level != levels.end(); ++level) {
    if (covers(level->value, wanted) && allows(rules, access, level->value)) return level->value;
  }
  return std::nullopt;
}

template <typename Enum>
Enum fitLevel(const Levels<Enum>& levels, const Rules& rules, Access access, Enum wanted, Fit fit) {
  const auto level = std::ranges::find(levels, wanted, &Level<Enum>::value);
  if (level == levels.end()) {
    throw Refusal(Code::BuiltinSignature, "OpenCL has no scope numbered " + std::to_string(bitsOf(wanted)));
  }
  const std::optional<Enum> found = atLeast(levels, rules, access, wanted);
  if (found == wanted || (found && (fit == Fit::AtLeast || rules.hasFixedMemoryModel()))) return *found;
  throw MissingFeature(std::string(level->name) + (access == Access::Fence ? " for fences" : " for atomics") +
                       (rules.hasFixedMemoryModel() ? " (OpenCL 2.0 or later)" : "") +
                       (rules.isShader() ? " (not in Vulkan)" : ""));
}

template <typename Enum>
Enum levelNumbered(const Levels<Enum>& levels, std::uint64_t number, std::string_view typeName) {
  const auto level = std::ranges::find(levels, number, &Level<Enum>::number);
  if (level != levels.end()) return level->value;
  throw Refusal(Code::BuiltinSignature, "no " + std::string(typeName) + " has the value " + std::to_string(number));
}

Order join(Order first, Order second) { return orderIn(bitsOf(first) | bitsOf(second)); }

Scope join(Scope first, Scope second) {
  const auto place = [](Scope scope) { return std::ranges::find(kScopes, scope, &Level<Scope>::value); };
  return place(first) < place(second) ? second : first;
}

/// Consumers want constants, so a level that is known only at run time becomes one that serves for all the `numbers`
/// that it can have, or for any if there are none. A program must not pass what the device lacks.
template <typename Enum, typename Numbering>
Enum covering(const Levels<Enum>& levels, const Rules& rules, Access access, const std::vector<std::uint64_t>& numbers,
              Numbering numberOf) {
  Enum wanted = levels.front().value;
  for (const Level<Enum>& level : levels) {
    if (numbers.empty() || std::ranges::count(numbers, std::invoke(numberOf, level)) != 0)
      wanted = join(wanted, possiblePart(access, level.value));
  }
  // Whether the one level of OpenCL 1.2 is enough cannot be told, so there the wanted one must exist.
  if (!rules.hasFixedMemoryModel() && !atLeast(levels, rules, access, wanted)) {
    for (const Level<Enum>& level : levels) {
      if (allows(rules, access, level.value)) wanted = level.value;
    }
  }
  return fitLevel(levels, rules, access, wanted, Fit::AtLeast);
}

/// The bits that an argument can have; `any` if nothing is known of it.
std::uint32_t possibleBits(const Call& call, std::size_t index, std::uint32_t any) {
  const std::vector<std::uint64_t> values = call.possibleArguments(index);
  return values.empty() ? any : std::accumulate(values.begin(), values.end(), std::uint64_t{0}, std::bit_or());
}

/// Vulkan's model orders only what is also made available and visible. It has no sequential consistency.
std::uint32_t vulkanSemantics(std::uint32_t semantics, Access access) {
  const Order order = possiblePart(access, std::min(orderIn(semantics), Order::AcquireRelease));
  std::uint32_t memories = semantics & bitsOf(Order::WorkgroupMemory | Order::ImageMemory);
  if ((semantics & bitsOf(Order::CrossWorkgroupMemory)) != 0) memories |= bitsOf(Order::UniformMemory);
  if (order == kRelaxed || memories == 0) return 0;
  return bitsOf(order) | memories | (order != Order::Acquire ? bitsOf(Order::MakeAvailable) : 0) |
         (order != Order::Release ? bitsOf(Order::MakeVisible) : 0);
}

bool hasImageFences(const Rules& rules) { return rules.allowsOpenClFeature("__opencl_c_read_write_images"); }

}  // namespace

Scope fitScope(const Rules& rules, Access access, Scope scope, Fit fit) {
  // No device has atomics of work-item scope, yet SYCL lets a program ask for them. Images need fences of that scope,
  // which a device need not announce.
  if (scope == Scope::Invocation || (scope == Scope::Subgroup && rules.usesFallbacks())) fit = Fit::AtLeast;
  return fitLevel(kScopes, rules, access, scope, fit);
}

Order fitOrder(const Rules& rules, Access access, Order order, Fit fit) {
  return fitLevel(kOrders, rules, access, possiblePart(access, order), fit);
}

Order coverFailure(Order success, Order failure) {
  if (success == Order::Release && failure == Order::Acquire) return Order::AcquireRelease;
  return std::max(success, failure);
}

Order orderIn(std::uint32_t semantics) {
  const std::uint32_t bits = semantics & kOrderBits;
  if ((bits & bitsOf(Order::SequentiallyConsistent)) != 0) return Order::SequentiallyConsistent;
  // Acquire and Release together, which an operand may not have, mean the same as AcquireRelease.
  return bits > bitsOf(Order::Release) ? Order::AcquireRelease : static_cast<Order>(bits);
}

OperandBits semanticsFor(Value pointer, OperandBits order) {
  const spv::StorageClass storage = pointer.type.storage();
  if (storage != spv::StorageClass::CrossWorkgroup && storage != spv::StorageClass::PhysicalStorageBuffer)
    order.known |= bitsOf(Order::WorkgroupMemory);
  if (storage != spv::StorageClass::Workgroup) order.known |= bitsOf(Order::CrossWorkgroupMemory);
  return order;
}

Value scopeOperand(Module& module, OperandBits scope) {
  // In Vulkan's model, Device needs a feature of its own, and is no wider for one dispatch.
  const bool isWidest = scope.known == bitsOf(Scope::Device) || scope.known == bitsOf(Scope::CrossDevice);
  return module.constant32(module.isShader() && isWidest ? bitsOf(Scope::QueueFamily) : scope.known);
}

Value semanticsOperand(Module& module, OperandBits semantics, Access access) {
  return module.constant32(module.isShader() ? vulkanSemantics(semantics.known, access) : semantics.known);
}

void writeFence(Module& module, Value scope, OperandBits semantics) {
  if (module.isShader() && vulkanSemantics(semantics.known, Access::Fence) == 0) return;
  module.emitVoid(spv::Op::OpMemoryBarrier, {scope, semanticsOperand(module, semantics)});
}

OperandBits scopeArgument(Call& call, std::size_t index, Access access) {
  const Rules& rules = call.module().rules();
  const auto number = call.constantArgument(index);
  if (!number) return covering(kScopes, rules, access, call.possibleArguments(index), &Level<Scope>::number);
  return fitScope(rules, access, levelNumbered(kScopes, *number, "memory_scope"), Fit::Exact);
}

OperandBits orderArgument(Call& call, std::size_t index, Access access) {
  const Rules& rules = call.module().rules();
  const auto number = call.constantArgument(index);
  if (!number) return covering(kOrders, rules, access, call.possibleArguments(index), &Level<Order>::number);
  return fitOrder(rules, access, levelNumbered(kOrders, *number, "memory_order"), Fit::Exact);
}

OperandBits fenceFlagsArgument(Call& call, std::size_t index) {
  // Local and global move up by eight bits. Image moves by nine, past SPIR-V's bit for atomic counters.
  constexpr std::uint32_t kLocalAndGlobal = 3;
  constexpr std::uint32_t kImage = 4;
  const std::uint32_t any = kLocalAndGlobal | (hasImageFences(call.module().rules()) ? kImage : 0);
  const std::uint32_t flags = possibleBits(call, index, any);
  return (flags & kLocalAndGlobal) << 8 | (flags & kImage) << 9;
}

OperandBits spirvScopeArgument(Call& call, std::size_t index, Access access) {
  const Rules& rules = call.module().rules();
  const auto scope = call.constantArgument(index);
  if (scope) return fitScope(rules, access, static_cast<Scope>(*scope & bitsOf(Scope::Max)), Fit::Exact);
  return covering(kScopes, rules, access, call.possibleArguments(index),
                  [](const Level<Scope>& level) { return bitsOf(level.value); });
}

OperandBits spirvSemanticsArgument(Call& call, std::size_t index, Access access) {
  const Rules& rules = call.module().rules();
  const std::uint32_t any =
      bitsOf(Order::SequentiallyConsistent | Order::WorkgroupMemory | Order::CrossWorkgroupMemory |
             (hasImageFences(rules) ? Order::ImageMemory : Order::MaskNone));
  const std::uint32_t semantics = possibleBits(call, index, any);
  const Order order = call.constantArgument(index)
                          ? fitOrder(rules, access, orderIn(semantics), Fit::Exact)
                          : covering(kOrders, rules, access, {bitsOf(orderIn(semantics))},
                                     [](const Level<Order>& level) { return bitsOf(level.value); });
  return (semantics & ~kOrderBits) | bitsOf(order);
}

OperandBits barrierSemanticsArgument(Call& call, std::size_t index) {
  // A barrier only releases and acquires, although front ends ask for sequential consistency.
  return spirvSemanticsArgument(call, index, call.module().isShader() ? Access::Update : Access::Fence);
}

}  // namespace ocl2spv::builtins
