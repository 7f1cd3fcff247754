; The first turn of the loop sets a pointer to the cells, and the others count through it.
; OPTIONS: -bare-addresses
; ITEMS: 8
; INPUT: 4
; EXPECT: 3 3 3 3 3 3 3 3
@cells = internal addrspace(3) global [8 x i32] undef

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
start:
  %variable = alloca ptr addrspace(3)
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %cell = getelementptr i32, ptr addrspace(3) @cells, i64 %id
  %turns = load i32, ptr addrspace(1) %in
  store i32 0, ptr addrspace(3) %cell
  br label %loop
loop:
  %turn = phi i32 [0, %start], [%next, %meet]
  %isFirst = icmp eq i32 %turn, 0
  br i1 %isFirst, label %set, label %count
set:
  store ptr addrspace(3) @cells, ptr %variable
  br label %meet
count:
  %base = load ptr addrspace(3), ptr %variable
  %pointer = getelementptr i32, ptr addrspace(3) %base, i64 %id
  %old = load i32, ptr addrspace(3) %pointer
  %frozen = freeze i32 %old
  %new = add i32 %frozen, 1
  store i32 %new, ptr addrspace(3) %pointer
  br label %meet
meet:
  call spir_func void @_Z7barrierj(i32 1)
  %next = add i32 %turn, 1
  %isDone = icmp eq i32 %next, %turns
  br i1 %isDone, label %end, label %loop
end:
  %total = load i32, ptr addrspace(3) %cell
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %total, ptr addrspace(1) %to
  ret void
}
