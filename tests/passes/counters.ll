; LLVM's cycle counter reads the narrowest clock that the target has. 3 is the scope of a sub-group.
; OPTIONS: --library --spirv-ext=+SPV_KHR_shader_clock
target triple = "spir64"

; CHECK:      [[TIME:%.+]] = call spir_func i64 @{{.*}}ReadClockKHR{{.*}}(i32 3)
; CHECK-NEXT: ret i64 [[TIME]]
define spir_func i64 @now() {
  %time = call i64 @llvm.readcyclecounter()
  ret i64 %time
}
