; The cases 1 and 2 go straight to the phi and keep their number. The others are multiplied by 100.
; ITEMS: 4
; INPUT: 1 2 3 4
; EXPECT: 1 2 300 400
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
start:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %x = load i32, ptr addrspace(1) %from
  switch i32 %x, label %scale [i32 1, label %end  i32 2, label %end]
scale:
  %scaled = mul i32 %x, 100
  br label %end
end:
  %y = phi i32 [%x, %start], [%x, %start], [%scaled, %scale]
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %y, ptr addrspace(1) %to
  ret void
}
