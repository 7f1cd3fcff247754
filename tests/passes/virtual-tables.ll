; Without global variables, the pass function-pointers gathers the virtual tables in constant memory and gives them
; addresses that no buffer has. A load that may be from a table then tests its address first.
; OPTIONS: --library
target triple = "spir64"

@ocl2spv.virtual_tables = addrspace(2) constant [2 x i64] [i64 1, i64 2]

; CHECK: call spir_func i64 [[READ:@ocl2spv.read_word8]](ptr addrspace(1) %table)
; CHECK: define internal spir_func i64 [[READ]](ptr addrspace(1) [[ADDRESS:%[^)]+]])
; CHECK: icmp ult i64 %{{.+}}, 16
; CHECK: getelementptr i64, ptr addrspace(2) @ocl2spv.virtual_tables
; CHECK: load i64, ptr addrspace(1) [[ADDRESS]]
define spir_func i64 @first_slot(ptr addrspace(1) %table) {
  %slot = load i64, ptr addrspace(1) %table
  ret i64 %slot
}
