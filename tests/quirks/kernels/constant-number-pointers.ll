; The functions of the table become numbers. The second one triples.
; INPUT: 1
; EXPECT: 21
@table = internal addrspace(2) constant [2 x ptr] [ptr @twice, ptr @thrice]

define internal spir_func i32 @twice(i32 %x) {
  %y = mul i32 %x, 2
  ret i32 %y
}

define internal spir_func i32 @thrice(i32 %x) {
  %y = mul i32 %x, 3
  ret i32 %y
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %index = load i32, ptr addrspace(1) %in
  %entry = getelementptr ptr, ptr addrspace(2) @table, i32 %index
  %callee = load ptr, ptr addrspace(2) %entry
  %y = call spir_func i32 %callee(i32 7)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
