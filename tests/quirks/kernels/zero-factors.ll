; -0 * 1 + 0 is +0.
; INPUT: 0x3f808000 0
; EXPECT: 0
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %all = load <4 x bfloat>, ptr addrspace(1) %in
  %zero = extractelement <4 x bfloat> %all, i32 0
  %x = extractelement <4 x bfloat> %all, i32 1
  %addend = extractelement <4 x bfloat> %all, i32 2
  %sum = call bfloat @llvm.fma(bfloat %zero, bfloat %x, bfloat %addend)
  store bfloat %sum, ptr addrspace(1) %out
  ret void
}
