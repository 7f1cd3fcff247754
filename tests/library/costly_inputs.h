// Small inputs that ask for much work.
#pragma once

#include <string>

namespace ocl2spv::test {

/// `count` copies of `text`, with the copy's number for # and the next number for ~.
inline std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    for (const char letter : text)
      all += letter == '#' || letter == '~' ? std::to_string(i + (letter == '~' ? 1 : 0)) : std::string(1, letter);
  }
  return all;
}

inline std::string kernelAfter(const std::string& globals, const std::string& body) {
  return "target triple = \"spir64\"\n" + globals + "define spir_kernel void @k(ptr addrspace(1) %p) {\n" + body +
         "ret void }\n";
}

/// Each sum takes some 400,000 instructions.
inline std::string wideSums(int count) {
  return kernelAfter("", "%v0 = load <1024 x i4096>, ptr addrspace(1) %p\n" +
                             repeated("%v~ = add <1024 x i4096> %v#, %v0\n", count) + "store <1024 x i4096> %v" +
                             std::to_string(count) + ", ptr addrspace(1) %p\n");
}

/// Kernels that all reach one chain of helpers, each of which runs `step`.
inline std::string sharedChain(int count, const std::string& globals = "", const std::string& step = "") {
  const std::string last = "@f" + std::to_string(count) + "()";
  return "target triple = \"spir64\"\n" + repeated(globals, count) +
         repeated("define internal spir_func void @f#() { " + step + " call spir_func void @f~() ret void }\n", count) +
         "define internal spir_func void " + last + " { ret void }\n" +
         repeated("define spir_kernel void @k#() { call spir_func void @f0() ret void }\n", count);
}

}  // namespace ocl2spv::test
