; As five bits, the inputs are 0, -1, -9, 6, -7 and -15. The last one is in no case, and keeps its value.
; ITEMS: 6
; INPUT: 0 31 23 6 25 17
; EXPECT: 10 20 20 30 40 -15
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
start:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %word = load i32, ptr addrspace(1) %from
  %narrow = trunc i32 %word to i5
  %wide = sext i5 %narrow to i32
  switch i5 %narrow, label %end [i5 0, label %a  i5 -1, label %b  i5 -9, label %b  i5 6, label %c  i5 -7, label %d]
a:
  br label %end
b:
  br label %end
c:
  br label %end
d:
  br label %end
end:
  %chosen = phi i32 [%wide, %start], [10, %a], [20, %b], [30, %c], [40, %d]
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %chosen, ptr addrspace(1) %to
  ret void
}
