; An atomic builtin on a bfloat becomes an atomicrmw with the same scope and order, which the pass short-floats expands.
; OPTIONS: --library
target triple = "spir64"

; CHECK: atomicrmw fadd ptr addrspace(1) %sum, bfloat %x syncscope("device") monotonic
define spir_func bfloat @add(ptr addrspace(1) %sum, bfloat %x) {
  %old = call spir_func bfloat @_Z21__spirv_AtomicFAddEXTPU3AS1DF16biiDF16b(ptr addrspace(1) %sum, i32 1, i32 0,
                                                                            bfloat %x)
  ret bfloat %old
}

declare spir_func bfloat @_Z21__spirv_AtomicFAddEXTPU3AS1DF16biiDF16b(ptr addrspace(1), i32, i32, bfloat)
