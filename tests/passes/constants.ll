; A constant expression that is more than an address or a cast becomes an instruction.
; OPTIONS: --library
target triple = "spir64"

@variable = addrspace(1) global i32 0

; CHECK:      [[SUM:%.+]] = add i64 ptrtoint (ptr addrspace(1) @variable to i64), 1
; CHECK-NEXT: ret i64 [[SUM]]
define spir_func i64 @tagged() {
  ret i64 add (i64 ptrtoint (ptr addrspace(1) @variable to i64), i64 1)
}
