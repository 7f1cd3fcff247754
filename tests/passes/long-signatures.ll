; SPIR-V allows 255 parameters, and later passes add some. A helper near that limit keeps 128, and gets the others in
; a struct.
target triple = "spir64"

; CHECK:      define internal spir_func i32 @last({{.*}}, i32 %p127, ptr [[REST:%[^)]+]])
; CHECK:      getelementptr {{.*}}, ptr [[REST]], i32 0, i32 122
define internal spir_func i32 @last(
; REPEAT 250: i32 %p#,
    i32 %last) {
  ret i32 %last
}

; CHECK:      [[BUNDLE:%.+]] = alloca { i32,
; CHECK:      call spir_func i32 @last({{.*}}, i32 127, ptr [[BUNDLE]])
define spir_kernel void @k(ptr addrspace(1) %out) {
  %result = call spir_func i32 @last(
; REPEAT 250: i32 #,
      i32 250)
  store i32 %result, ptr addrspace(1) %out
  ret void
}
