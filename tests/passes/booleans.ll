; SPIR-V's Boolean is no number and has no size. A sum of two is logic, and one in memory is a byte.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[SUM:%.+]] = xor i1 %a, %b
; CHECK-NEXT: [[BYTE:%.+]] = zext i1 [[SUM]] to i8
; CHECK-NEXT: store i8 [[BYTE]], ptr %out
define spir_func void @add(i1 %a, i1 %b, ptr %out) {
  %sum = add i1 %a, %b
  store i1 %sum, ptr %out
  ret void
}
