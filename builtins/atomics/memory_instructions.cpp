#include "builtins/atomics/memory_instructions.h"

#include "builtins/atomics/atomic_object.h"
#include "builtins/atomics/memory_model.h"

namespace ocl2spv::builtins {
namespace {

using spv::Scope;

Order allMemory() { return Order::WorkgroupMemory | Order::CrossWorkgroupMemory; }

/// The whole system is LLVM's default scope, and all that clang writes for SPIR, so the program did not ask for it. A
/// device that lacks it shares no memory with others while a kernel runs, and there it means the device.
Scope scopeOf(const Module& module, Access access, Scope scope) {
  const target::Rules& rules = module.rules();
  const auto use = access == Access::Fence ? target::MemoryUse::Fence : target::MemoryUse::Atomic;
  if (scope == Scope::CrossDevice && (rules.hasFixedMemoryModel() || !rules.allowsScope(use, scope))) {
    scope = Scope::Device;
  }
  return fitScope(rules, access, scope, Fit::AtLeast);
}

/// LLVM's orders cover every address space, and not only that of the pointer.
OperandBits semanticsOf(const Module& module, Value pointer, Access access, Order order) {
  const Order fitted = fitOrder(module.rules(), access, order, Fit::AtLeast);
  return semanticsFor(pointer, fitted == Order::MaskNone ? fitted : fitted | allMemory());
}

AtomicObject objectAt(Module& module, Value pointer, Access access, Ordering ordering) {
  const bool reachesOtherGroups = ordering.scope == Scope::CrossDevice || ordering.scope == Scope::Device;
  if (reachesOtherGroups && pointer.type.storage() == spv::StorageClass::Workgroup &&
      !module.rules().allowsScope(target::MemoryUse::Atomic, Scope::Device)) {
    ordering.scope = Scope::Workgroup;  // No other group sees local memory.
  }
  return {module, pointer,
          scopeOf(module, ordering.order == Order::MaskNone ? Access::Relaxed : access, ordering.scope),
          semanticsOf(module, pointer, access, ordering.order)};
}

/// Calls `use` with the object, and with whether it has its order. If not, it is relaxed and stands between fences.
template <typename Use>
auto withObject(Module& module, Value pointer, Access access, Ordering ordering, Use use) {
  const target::Rules& rules = module.rules();
  const bool isFenced =
      ordering.isOfOpenCl1 && rules.usesFallbacks() && !rules.allowsOrder(target::MemoryUse::Atomic, ordering.order);
  const Ordering ofMemFence{.scope = Scope::Workgroup, .order = Order::AcquireRelease};
  if (isFenced) {
    module.noteFallback("ordered atomics");
    fence(module, ofMemFence);
    ordering.order = Order::MaskNone;
  }
  AtomicObject object = objectAt(module, pointer, access, ordering);
  const auto result = use(object, !isFenced);
  if (isFenced) fence(module, ofMemFence);
  return result;
}

}  // namespace

Value atomicLoad(Module& module, Value pointer, Ordering ordering) {
  return withObject(module, pointer, Access::Load, ordering, [](AtomicObject& object, bool) { return object.load(); });
}

void atomicStore(Module& module, Value pointer, Value value, Ordering ordering) {
  withObject(module, pointer, Access::Store, ordering, [&](AtomicObject& object, bool) {
    object.store(value);
    return Value{};
  });
}

Value atomicUpdate(Module& module, Update update, Value pointer, Value value, Ordering ordering) {
  return withObject(module, pointer, Access::Update, ordering,
                    [&](AtomicObject& object, bool) { return object.update(update, value); });
}

ExchangeResult atomicCompareExchange(Module& module, Value pointer, Value expected, Value desired, Ordering ordering,
                                     spv::MemorySemanticsMask failureOrder) {
  return withObject(module, pointer, Access::Update, ordering, [&](AtomicObject& object, bool hasOrder) {
    return object.compareExchange(
        expected, desired, semanticsOf(module, pointer, Access::Load, hasOrder ? failureOrder : Order::MaskNone));
  });
}

void fence(Module& module, Ordering ordering) {
  const Order order = fitOrder(module.rules(), Access::Fence, ordering.order, Fit::AtLeast);
  writeFence(module, scopeOperand(module, scopeOf(module, Access::Fence, ordering.scope)), order | allMemory());
}

}  // namespace ocl2spv::builtins
