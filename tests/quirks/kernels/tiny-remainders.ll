; A tiny double leaves no remainder of itself.
; NEEDS: cl_khr_fp64
; INPUT: 0x00ffffff 0x00120000  0 0x7ff00000  1 0  0 0
; EXPECT: 0 0
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <4 x double>, ptr addrspace(1) %in
  %rest = frem <4 x double> %x, %x
  %first = extractelement <4 x double> %rest, i32 0
  store double %first, ptr addrspace(1) %out
  ret void
}
