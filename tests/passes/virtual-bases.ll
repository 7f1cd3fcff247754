; Clang reads the offset of a virtual base through a private pointer, although the table is in global memory.
; OPTIONS: --library
target triple = "spir64"

@_ZTV1D = addrspace(1) constant [3 x i64] [i64 8, i64 0, i64 0]

; CHECK:      [[TABLE:%.+]] = load ptr addrspace(1), ptr %object
; CHECK-NEXT: [[SLOT:%.+]] = getelementptr i8, ptr addrspace(1) [[TABLE]], i64 -24
; CHECK-NEXT: %offset = load i64, ptr addrspace(1) [[SLOT]]
define spir_func ptr @base_of(ptr %object) {
  %table = load ptr, ptr %object
  %slot = getelementptr i8, ptr %table, i64 -24
  %offset = load i64, ptr %slot
  %base = getelementptr i8, ptr %object, i64 %offset
  ret ptr %base
}
