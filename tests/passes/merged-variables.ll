; Intel's vectoriser misreads a pointer that is chosen between private variables. It leaves them alone once their
; addresses escape.
; OPTIONS: --library
target triple = "spir64"

; CHECK: store volatile ptr %a, ptr [[SLOT:%[^,]+]]
; CHECK: store volatile ptr %b, ptr [[SLOT]]
define spir_func void @write(i1 %first) {
  %a = alloca [4 x i32]
  %b = alloca [4 x i32]
  %either = select i1 %first, ptr %a, ptr %b
  store i32 1, ptr %either
  ret void
}
