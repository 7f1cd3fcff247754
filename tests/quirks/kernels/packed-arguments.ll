; A packed struct that must be aligned follows three bytes. The kernel adds a number from each.
; VALUE: 1 2 3
; VALUE: 1 0 0x34 0x12 7 0 0 0
; EXPECT: 0x1237
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, [3 x i8] %odd,
                           ptr byval(<{i16, i16, i32}>) align 4 %packed) {
  %fields = load {i16, i16, i32}, ptr %packed
  %second = extractvalue {i16, i16, i32} %fields, 1
  %byte = extractvalue [3 x i8] %odd, 2
  %wide = zext i8 %byte to i16
  %sum = add i16 %second, %wide
  store i16 %sum, ptr addrspace(1) %out
  ret void
}
