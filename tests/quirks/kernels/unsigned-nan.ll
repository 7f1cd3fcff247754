; A frozen conversion saturates, which makes 0 of NaN.
; INPUT: 0x7fc00000
; EXPECT: 0
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %nan = load float, ptr addrspace(1) %in
  %number = fptoui float %nan to i32
  %frozen = freeze i32 %number
  store i32 %frozen, ptr addrspace(1) %out
  ret void
}
