; An integer of an odd width lives in the next wider one, and an integer above 64 bits in limbs of 64.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[SQUARE:%.+]] = mul i32
; CHECK-NEXT: [[RESULT:%.+]] = and i32 [[SQUARE]], 16777215
; CHECK-NEXT: ret i32 [[RESULT]]
define spir_func i32 @odd(i32 %x) {
  %narrow = trunc i32 %x to i24
  %square = mul i24 %narrow, %narrow
  %result = zext i24 %square to i32
  ret i32 %result
}

; CHECK-COUNT-2: load i64
; CHECK-COUNT-2: xor i64 %{{.+}}, -1
; CHECK-COUNT-2: store i64
define spir_func void @wide(ptr %p) {
  %x = load i128, ptr %p
  %inverse = xor i128 %x, -1
  store i128 %inverse, ptr %p
  ret void
}
