#pragma once

namespace ocl2spv {

/// What the reader's one walk over the instructions has seen, so that later stages need not look for it again.
struct Sights {
  bool indirectCalls = false;
  bool inlineAssembly = false;
  bool lateAllocas = false;    ///< Outside the entry block, or of a size that is no constant.
  bool privateArrays = false;  ///< An alloca of an array, a vector or a struct.
  bool byteSteps = false;      ///< A getelementptr over [N x i8].
  bool genericPointers = false;
  bool localPointers = false;
  bool nullEvents = false;       ///< A number may stand for an event.
  bool wholeGroupCalls = false;  ///< Not from the reader: a builtin waits for a fallback that needs its whole group.
  bool vastConstants = false;    ///< One shares its parts so much that it is too long to print.
};

}  // namespace ocl2spv
