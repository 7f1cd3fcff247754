; SPIR-V allows a sampled image only in the block that makes it, so it is made again beside a use in another block.
; OPTIONS: --library
target triple = "spir64"

%Image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
%Sampler = type target("spirv.Sampler")
%Sampled = type target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)

; CHECK:      later:
; CHECK-NEXT: [[SAMPLED:%.+]] = call {{.*}}@__spirv_SampledImage(
; CHECK-NEXT: @__spirv_ImageSampleExplicitLod({{.*}} [[SAMPLED]],
define spir_func <4 x float> @read(%Image %image, %Sampler %sampler, <2 x float> %at) {
  %sampled = call spir_func %Sampled @__spirv_SampledImage(%Image %image, %Sampler %sampler)
  br label %later

later:
  %texel = call spir_func <4 x float> @__spirv_ImageSampleExplicitLod(%Sampled %sampled, <2 x float> %at, i32 2,
                                                                      float 0.0)
  ret <4 x float> %texel
}

declare spir_func %Sampled @__spirv_SampledImage(%Image, %Sampler)
declare spir_func <4 x float> @__spirv_ImageSampleExplicitLod(%Sampled, <2 x float>, i32, float)
