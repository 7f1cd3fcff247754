; A type that SPIR-V lacks must not shape memory. A variable gets a legal type of the same size, and an address is
; computed in bytes.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      %array = alloca [4 x i32]
; CHECK-NEXT: [[OFFSET:%.+]] = mul i64 %i, 4
; CHECK-NEXT: getelementptr i8, ptr %array, i64 [[OFFSET]]
define spir_func i8 @read(i64 %i) {
  %array = alloca [4 x i24]
  %element = getelementptr i24, ptr %array, i64 %i
  %byte = load i8, ptr %element
  ret i8 %byte
}
