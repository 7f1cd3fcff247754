; An alloca in a loop gives fresh memory in each turn, but a variable of SPIR-V exists once. If no address outlives its
; turn, one variable in the entry block will do.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      entry:
; CHECK-NEXT: %variable = alloca i32
define spir_func void @repeat(i1 %again) {
entry:
  br label %loop

loop:
  %variable = alloca i32
  store volatile i32 1, ptr %variable
  br i1 %again, label %loop, label %exit

exit:
  ret void
}
