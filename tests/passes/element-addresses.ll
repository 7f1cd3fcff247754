; LLVM 23 computes addresses over arrays of bytes. The types come back from the variable, or else from an access.
; OPTIONS: --library
target triple = "spir64"

; CHECK: %row = getelementptr inbounds [4 x float], ptr %table, i64 %y
; CHECK: %cell = getelementptr inbounds float, ptr %row, i64 %x
; CHECK: %pair = getelementptr inbounds [2 x i32], ptr addrspace(1) %pairs, i64 %x
; CHECK: %unknown = getelementptr inbounds [6 x i8], ptr addrspace(1) %pairs, i64 %y
define spir_func ptr addrspace(1) @find(ptr addrspace(1) %pairs, i64 %x, i64 %y) {
  %table = alloca [8 x [4 x float]]
  %row = getelementptr inbounds [16 x i8], ptr %table, i64 %y
  %cell = getelementptr inbounds [4 x i8], ptr %row, i64 %x
  %bits = load i32, ptr %cell
  %pair = getelementptr inbounds [8 x i8], ptr addrspace(1) %pairs, i64 %x
  %second = getelementptr inbounds i8, ptr addrspace(1) %pair, i64 4
  store i32 %bits, ptr addrspace(1) %second
  %unknown = getelementptr inbounds [6 x i8], ptr addrspace(1) %pairs, i64 %y
  ret ptr addrspace(1) %unknown
}
