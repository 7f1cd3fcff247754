; The format of printf must be a literal, but an optimiser merges calls that differ only in it. The call is repeated
; for each string.
target triple = "spir64"

@yes = private addrspace(2) constant [4 x i8] c"yes\00"
@no = private addrspace(2) constant [3 x i8] c"no\00"

; CHECK:     [[YES:@ocl2spv[^ ]+]] = {{.*}}c"yes\00"
; CHECK:     [[NO:@ocl2spv[^ ]+]] = {{.*}}c"no\00"
; CHECK:     icmp eq ptr addrspace(2) %format, @no
; CHECK-DAG: @printf(ptr addrspace(2) [[YES]])
; CHECK-DAG: @printf(ptr addrspace(2) [[NO]])
define spir_kernel void @k(i32 %n) {
  %zero = icmp eq i32 %n, 0
  %format = select i1 %zero, ptr addrspace(2) @yes, ptr addrspace(2) @no
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %format)
  ret void
}

declare spir_func i32 @printf(ptr addrspace(2), ...)
