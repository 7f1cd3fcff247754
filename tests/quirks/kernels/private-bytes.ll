; A wide integer is copied, limb by limb, into a variable that is never read.
; EXPECT: 1
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %from = alloca i256
  %to = alloca i256
  %unset = load i256, ptr %from
  store i256 %unset, ptr %to
  store i32 1, ptr addrspace(1) %out
  ret void
}
