; A vector of a length that SPIR-V lacks becomes one scalar for each lane.
; OPTIONS: --library
target triple = "spir64"

; CHECK-COUNT-6: load i32
; CHECK-COUNT-6: add i32
; CHECK-COUNT-6: store i32
define spir_func void @twice(ptr %p) {
  %v = load <6 x i32>, ptr %p
  %sum = add <6 x i32> %v, %v
  store <6 x i32> %sum, ptr %p
  ret void
}
