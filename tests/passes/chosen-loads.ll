; On Mesa, a load through a private pointer that is chosen at run time gives an earlier value, unless it is volatile.
; OPTIONS: --library
target triple = "spir64"

; CHECK: %chosen = load volatile i32, ptr %either
; CHECK: %plain = load i32, ptr %a
define spir_func i32 @read(i1 %first, ptr %a, ptr %b) {
  %either = select i1 %first, ptr %a, ptr %b
  %chosen = load i32, ptr %either
  %plain = load i32, ptr %a
  %sum = add i32 %chosen, %plain
  ret i32 %sum
}
