#include "programs.h"

#include <utility>

namespace layer {

void Programs::add(cl_program source) {
  const std::scoped_lock lock(mutex_);
  entries_[source] = {};
}

bool Programs::isSource(cl_program program) const {
  const std::scoped_lock lock(mutex_);
  return entries_.contains(program);
}

bool Programs::hasKernels(cl_program source) const {
  const std::scoped_lock lock(mutex_);
  return entries_.at(source).kernelReferences > 0;
}

cl_program Programs::count(cl_program source, int references, int kernelReferences) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(source);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  entry.references += references;
  entry.kernelReferences += kernelReferences;
  if (entry.references + entry.kernelReferences > 0) return nullptr;
  cl_program twin = dropTwin(entry);
  entries_.erase(found);
  return twin;
}

cl_program Programs::record(cl_program source, Build build) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_.at(source);
  if (build.twin != nullptr) sources_[build.twin] = source;
  cl_program earlier = dropTwin(entry);
  entry.build = std::move(build);
  return earlier;
}

std::optional<Build> Programs::buildOf(cl_program source) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(source);
  return found == entries_.end() ? std::nullopt : found->second.build;
}

cl_program Programs::twinOf(cl_program program) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(program);
  if (found == entries_.end() || !found->second.build || found->second.build->twin == nullptr) return program;
  return found->second.build->twin;
}

cl_program Programs::sourceOf(cl_program twin) const {
  const std::scoped_lock lock(mutex_);
  const auto found = sources_.find(twin);
  return found == sources_.end() ? nullptr : found->second;
}

cl_program Programs::dropTwin(const Entry& entry) {
  if (!entry.build) return nullptr;
  sources_.erase(entry.build->twin);
  return entry.build->twin;
}

}  // namespace layer
