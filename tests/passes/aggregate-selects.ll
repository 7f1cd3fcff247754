; Before version 1.4, SPIR-V cannot select a struct or an array, so each member is selected by itself.
; OPTIONS: --library
target triple = "spir64"

; CHECK: select i1 %first, i32
; CHECK: select i1 %first, float
define spir_func { i32, float } @choose(i1 %first, { i32, float } %a, { i32, float } %b) {
  %chosen = select i1 %first, { i32, float } %a, { i32, float } %b
  ret { i32, float } %chosen
}
