; A shader can neither cast nor compute a pointer to private or local memory. Such memory becomes an array of integers,
; and each access an index into it.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

; The value is cast in place of the pointer.
; CHECK-LABEL: @cast(
; CHECK-NEXT:  [[WORDS:%.+]] = alloca [8 x i32]
; CHECK-DAG:   [[INDEX:%.+]] = trunc i64 %i to i32
; CHECK-DAG:   [[BITS:%.+]] = bitcast float %x to i32
; CHECK:       [[PLACE:%.+]] = getelementptr {{.*}}ptr [[WORDS]], {{.*}}i32 [[INDEX]]
; CHECK-NEXT:  store i32 [[BITS]], ptr [[PLACE]]
define spir_kernel void @cast(i64 %i, float %x, ptr addrspace(1) %out) {
  %numbers = alloca [8 x float]
  %place = getelementptr float, ptr %numbers, i64 %i
  store float %x, ptr %place
  %bits = load i32, ptr %numbers
  store i32 %bits, ptr addrspace(1) %out
  ret void
}

; Variables whose pointers meet share one array. Their pointers are numbers, and the chosen one gives the index.
; CHECK-LABEL: @chosen(
; CHECK-NEXT:  [[BOTH:%.+]] = alloca [2 x i32]
; CHECK:       ptrtoint ptr %either
; CHECK:       [[PLACE:%.+]] = getelementptr {{.*}}ptr [[BOTH]],
; CHECK-NEXT:  store i32 %n, ptr [[PLACE]]
define spir_kernel void @chosen(i32 %n) {
  %a = alloca i32
  %b = alloca i32
  %first = icmp eq i32 %n, 0
  %either = select i1 %first, ptr %a, ptr %b
  store i32 %n, ptr %either
  ret void
}
