; 0xffffffff and 3: the sum and its carry, the difference and its borrow, and both products.
; INPUT: 0xffffffff 3
; EXPECT: 2 1  0xfffffffc 0  0xfffffffd 2  -3 -1
%Pair = type {i32, i32}

declare spir_func void @_Z17__spirv_IAddCarryjj(ptr sret(%Pair), i32, i32)
declare spir_func void @_Z18__spirv_ISubBorrowjj(ptr sret(%Pair), i32, i32)
declare spir_func void @_Z20__spirv_UMulExtendedjj(ptr sret(%Pair), i32, i32)
declare spir_func void @_Z20__spirv_SMulExtendedii(ptr sret(%Pair), i32, i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %sum = alloca [4 x %Pair]
  %difference = getelementptr %Pair, ptr %sum, i64 1
  %unsigned = getelementptr %Pair, ptr %sum, i64 2
  %signed = getelementptr %Pair, ptr %sum, i64 3
  %both = load %Pair, ptr addrspace(1) %in
  %a = extractvalue %Pair %both, 0
  %b = extractvalue %Pair %both, 1
  call spir_func void @_Z17__spirv_IAddCarryjj(ptr sret(%Pair) %sum, i32 %a, i32 %b)
  call spir_func void @_Z18__spirv_ISubBorrowjj(ptr sret(%Pair) %difference, i32 %a, i32 %b)
  call spir_func void @_Z20__spirv_UMulExtendedjj(ptr sret(%Pair) %unsigned, i32 %a, i32 %b)
  call spir_func void @_Z20__spirv_SMulExtendedii(ptr sret(%Pair) %signed, i32 %a, i32 %b)
  %all = load [4 x %Pair], ptr %sum
  store [4 x %Pair] %all, ptr addrspace(1) %out
  ret void
}
