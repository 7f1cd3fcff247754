; A short private array with a variable index would live in memory. Each element gets a variable of its own, which can
; be a register, and the index selects among them.
; OPTIONS: --library
target triple = "spir64"

; CHECK-NOT:     alloca [2 x i32]
; CHECK-COUNT-2: alloca i32
; CHECK:         [[CHOSEN:%.+]] = select i1
; CHECK:         ret i32 [[CHOSEN]]
define spir_func i32 @pick(i32 %x, i32 %y, i64 %index) {
  %array = alloca [2 x i32]
  store i32 %x, ptr %array
  %second = getelementptr inbounds i32, ptr %array, i64 1
  store i32 %y, ptr %second
  %element = getelementptr inbounds i32, ptr %array, i64 %index
  %value = load i32, ptr %element
  ret i32 %value
}
