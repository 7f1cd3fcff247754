; Arithmetic on a bfloat is done on the float with the same upper half, and the result is rounded back.
; OPTIONS: --library
target triple = "spir64"

; CHECK-COUNT-2: shl i32 %{{.+}}, 16
; CHECK:         [[SUM:%.+]] = fadd float
; CHECK-NEXT:    bitcast float [[SUM]] to i32
; CHECK:         [[ROUNDED:%.+]] = bitcast i16 %{{.+}} to bfloat
; CHECK-NEXT:    ret bfloat [[ROUNDED]]
define spir_func bfloat @add(bfloat %x, bfloat %y) {
  %sum = fadd bfloat %x, %y
  ret bfloat %sum
}
