; In Vulkan an image or a sampler is a descriptor, and no value. These arguments get the bindings 0, 1 and 2 of set 0.
; An access names the image's type, the kind of its channels (0 for floats), its set and its binding. A sampler's set
; and binding follow the coordinate.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

%Image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
%Canvas = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1)
%Sampler = type target("spirv.Sampler")

; CHECK: call {{.*}}@ocl2spv.shader.sample{{.*}} poison, i32 0, i32 0, i32 0, <2 x float> {{%.+}}, i32 0, i32 1)
; CHECK: call {{.*}}@ocl2spv.shader.write{{.*}} poison, i32 0, i32 0, i32 2, <2 x i32> {{%.+}}, <4 x float> {{%.+}})
define spir_kernel void @k(%Image %in, %Sampler %sampler, %Canvas %out, <2 x float> %from, <2 x i32> %to) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(%Image %in, %Sampler %sampler,
                                                                                         <2 x float> %from)
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(%Canvas %out, <2 x i32> %to, <4 x float> %texel)
  ret void
}

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(%Image, %Sampler, <2 x float>)
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(%Canvas, <2 x i32>, <4 x float>)
