// What each function reaches through its calls, operands, types and initialisers.
//
// Flags and the private memory are merged once from callees into callers. Local variables and specialisation
// constants must be counted once however many paths lead to them, so they are gathered by a walk over a ReachGraph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "inspect/binary.h"
#include "reflect/layout.h"
#include "spirv/requirements.h"
#include "support/reach_graph.h"

namespace ocl2spv::reflect {

struct Uses {
  spirv::Needs needs;
  bool barriers = false;
  bool atomics = false;
  bool printf = false;
  bool enqueue = false;
  bool imports = false;

  Uses& operator|=(const Uses& other);
};

class Reach {
 public:
  Reach(const inspect::Binary& binary, const Layouts& layouts);

  [[nodiscard]] const Uses& uses(std::uint32_t function) const { return summaries_.at(function).uses; }
  [[nodiscard]] std::uint64_t privateBytes(std::uint32_t function) const {
    return summaries_.at(function).privateBytes;
  }
  /// Functions with the same node reach the same objects.
  [[nodiscard]] ReachGraph::Node nodeOf(std::uint32_t function) const { return summaries_.at(function).node; }
  /// The local variables, a shader's private ones outside functions and the constants with a SpecId, in the order of
  /// their declaration.
  [[nodiscard]] std::vector<inspect::Instruction> objects(ReachGraph::Node node, Budget& budget) const;

 private:
  static constexpr std::uint32_t kAnyPointer = UINT32_MAX;  // In place of a function's id.

  /// Of a global or a function, with all that it refers to.
  struct Summary {
    Uses uses;
    std::uint64_t privateBytes = 0;
    ReachGraph::Node node = ReachGraph::kNothing;
  };

  void summariseGlobal(inspect::Instruction global);
  /// The index after the last function stands for all that a pointer may lead to.
  void summariseFunctions(std::span<const std::size_t> indexes);
  void absorb(inspect::Instruction instruction, Uses& uses, std::vector<std::size_t>& successors);

  const inspect::Binary& binary_;
  const Layouts& layouts_;
  std::unordered_map<std::uint32_t, Summary> summaries_;
  ReachGraph graph_;
  std::vector<std::uint32_t> pointedTo_;
  std::uint32_t openClSet_ = 0;
  std::vector<std::uint32_t> debugSets_;
  std::vector<std::uint32_t> references_;  // Scratch space for absorb.
};

}  // namespace ocl2spv::reflect
