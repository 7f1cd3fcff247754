; SPIR-V forbids a select of images. A number is chosen instead, and the access is repeated for each candidate.
target triple = "spir64"

%Image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)

; CHECK-NOT: select i1 %first, target
; CHECK-DAG: call spir_func i32 @_Z15get_image_width14ocl_image2d_ro({{.*}} %a)
; CHECK-DAG: call spir_func i32 @_Z15get_image_width14ocl_image2d_ro({{.*}} %b)
; CHECK:     phi i32
define spir_kernel void @k(%Image %a, %Image %b, i32 %n, ptr addrspace(1) %out) {
  %first = icmp eq i32 %n, 0
  %image = select i1 %first, %Image %a, %Image %b
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(%Image %image)
  store i32 %width, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(%Image)
