; DPC++ asks for an accuracy with llvm.fpbuiltin.*. Where OpenCL promises as much, the plain operation will do.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[QUOTIENT:%.+]] = fdiv float %x, %y{{$}}
; CHECK-NEXT: ret float [[QUOTIENT]]
define spir_func float @divide(float %x, float %y) {
  %quotient = call float @llvm.fpbuiltin.fdiv.f32(float %x, float %y) "fpbuiltin-max-error"="2.5"
  ret float %quotient
}

declare float @llvm.fpbuiltin.fdiv.f32(float, float)
