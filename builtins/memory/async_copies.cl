// cl_khr_extended_async_copies and cl_khr_async_work_group_copy_fence, for which SPIR-V has no instructions.

// One copy for each line, all under one event. The first is empty, so that there is an event even without a line.
#define COPIES(To, From)                                                                                            \
  static inline __attribute__((always_inline)) event_t lines_to_##To(                                               \
      To char* to, const From char* from, size_t size, size_t length, size_t lines, size_t planes, size_t fromLine, \
      size_t fromPlane, size_t toLine, size_t toPlane, event_t event) {                                             \
    event = async_work_group_copy(to, from, 0, event);                                                              \
    for (size_t turn = 0; turn < lines * planes; ++turn) {                                                          \
      const size_t line = turn % lines, plane = turn / lines;                                                       \
      event = async_work_group_copy(to + (plane * toPlane + line * toLine) * size,                                  \
                                    from + (plane * fromPlane + line * fromLine) * size, length * size, event);     \
    }                                                                                                               \
    return event;                                                                                                   \
  }                                                                                                                 \
  event_t copy_2d_to_##To(To char* to, size_t toOffset, const From char* from, size_t fromOffset, size_t size,      \
                          size_t length, size_t lines, size_t fromLine, size_t toLine, event_t event) {             \
    return lines_to_##To(to + toOffset * size, from + fromOffset * size, size, length, lines, 1, fromLine, 0,       \
                         toLine, 0, event);                                                                         \
  }                                                                                                                 \
  event_t copy_3d_to_##To(To char* to, size_t toOffset, const From char* from, size_t fromOffset, size_t size,      \
                          size_t length, size_t lines, size_t planes, size_t fromLine, size_t fromPlane,            \
                          size_t toLine, size_t toPlane, event_t event) {                                           \
    return lines_to_##To(to + toOffset * size, from + fromOffset * size, size, length, lines, planes, fromLine,     \
                         fromPlane, toLine, toPlane, event);                                                        \
  }
COPIES(local, global)
COPIES(global, local)

// In a module that calls this, each copy is waited for where it starts.
void copy_fence(uint flags) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
