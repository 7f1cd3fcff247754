; The program's own functions have the names of a builtin and of C's library. llvm.smax must not reach them.
; INPUT: 2
; EXPECT: 5 100 200 400 800
define spir_func i32 @_Z3maxii(i32 %a, i32 %b) noinline { ret i32 100 }
define spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %a, i32 %b) noinline { ret i32 200 }
define spir_func float @floorf(float %a) noinline { ret float 400.0 }
define spir_func i32 @abs(i32 %a) noinline { ret i32 800 }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in
  %a = call i32 @llvm.smax(i32 %x, i32 5)
  %b = call spir_func i32 @_Z3maxii(i32 %x, i32 1)
  %c = call spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %x, i32 1)
  %real = call spir_func float @floorf(float 1.5)
  %d = fptosi float %real to i32
  %e = call spir_func i32 @abs(i32 %x)
  %1 = insertvalue [5 x i32] poison, i32 %a, 0
  %2 = insertvalue [5 x i32] %1, i32 %b, 1
  %3 = insertvalue [5 x i32] %2, i32 %c, 2
  %4 = insertvalue [5 x i32] %3, i32 %d, 3
  %5 = insertvalue [5 x i32] %4, i32 %e, 4
  store [5 x i32] %5, ptr addrspace(1) %out
  ret void
}
