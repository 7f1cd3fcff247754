; SPIR-V has no freeze, so its operand must never be poison. Here a sum loses its flag and a shift gets a mask.
; OPTIONS: --library
target triple = "spir64"

; CHECK: %sum = add i32 %x, 1
; CHECK: [[COUNT:%.+]] = and i32 %n, 31
; CHECK: shl i32 %sum, [[COUNT]]
define spir_func i32 @frozen(i32 %x, i32 %n) {
  %sum = add nsw i32 %x, 1
  %shifted = shl i32 %sum, %n
  %frozen = freeze i32 %shifted
  ret i32 %frozen
}
