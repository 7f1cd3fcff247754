#include "programs.h"

#include <utility>

namespace layer {

void Programs::add(cl_program program, Origin origin, Devices devices) {
  const std::scoped_lock lock(mutex_);
  entries_[program] = {.origin = origin, .devices = std::move(devices)};
}

void Programs::addLinked(cl_program linked, Facts facts) {
  const std::scoped_lock lock(mutex_);
  entries_[linked] = {.linkedFacts = std::move(facts)};
  owners_[linked] = linked;
}

Origin Programs::originOf(cl_program program) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(program);
  return found != entries_.end() ? found->second.origin : Origin::Runtime;
}

Devices Programs::devicesOf(cl_program program) const {
  {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(program);
    if (found != entries_.end() && !found->second.devices.empty()) return found->second.devices;
  }
  return programInfo<cl_device_id>(program, CL_PROGRAM_DEVICES);
}

bool Programs::hasKernels(cl_program source) const {
  const std::scoped_lock lock(mutex_);
  return entries_.at(source).kernelReferences > 0;
}

void Programs::count(cl_program program, int references, int kernelReferences) {
  Builds last;  // Released after the lock, since the runtime may call back.
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(program);
  if (found == entries_.end()) return;
  Entry& entry = found->second;
  entry.references += references;
  entry.kernelReferences += kernelReferences;
  if (entry.references + entry.kernelReferences > 0) return;
  owners_.erase(entry.origin != Origin::Runtime ? entry.builds.whole.get() : program);
  last = std::move(entry.builds);
  entries_.erase(found);
}

void Programs::record(cl_program source, Builds builds) {
  const std::scoped_lock lock(mutex_);
  Builds& current = entries_.at(source).builds;
  owners_.erase(current.whole.get());
  if (builds.whole != nullptr) owners_[builds.whole.get()] = source;
  std::swap(current, builds);
}

Builds Programs::buildsOf(cl_program source) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(source);
  return found != entries_.end() ? found->second.builds : Builds();
}

Facts Programs::factsOf(cl_program program) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(program);
  if (found == entries_.end()) return {};
  for (const auto& [device, build] : found->second.builds.byDevice) {
    if (build.succeeded) return build.facts;
  }
  return found->second.linkedFacts;
}

cl_program Programs::twinOf(cl_program program) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(program);
  return found != entries_.end() && found->second.builds.whole != nullptr ? found->second.builds.whole.get() : program;
}

cl_program Programs::ownerOf(cl_program twin) const {
  const std::scoped_lock lock(mutex_);
  const auto found = owners_.find(twin);
  return found != owners_.end() ? found->second : nullptr;
}

}  // namespace layer
