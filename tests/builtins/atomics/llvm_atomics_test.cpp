// LLVM's own atomic instructions. OpenCL C reaches few of them, so each stands in a function of IR that a kernel calls.
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "atomic_checks.h"
#include "harness/compile.h"

namespace ocl2spv::test {
namespace {

class LlvmAtomics : public testing::Test {
 protected:
  /// `body` computes %r from the pointer %p and the operand %b. In it, $T is the type and $P the pointer.
  void add(AtomicCase test, std::string body, std::string irType = "") {
    const Number& type = test.type;
    if (!deviceHasAtomic(type)) return;
    const std::string scalar = !type.isFloat() ? "i" + std::to_string(type.width) : type.name;
    if (irType.empty()) irType = scalar;
    if (test.space.empty()) test.space = spaceAt(count_);
    const std::string name = "f" + std::to_string(count_++);
    const std::string pointer = test.space == "global"  ? "ptr addrspace(1) %p"
                                : test.space == "local" ? "ptr addrspace(3) %p"
                                                        : "ptr addrspace(4) %p";
    for (std::size_t at = 0; (at = body.find('$', at)) != std::string::npos;) {
      body.replace(at, 2, body[at + 1] == 'T' ? irType : pointer);
    }
    ir_ += "define spir_func " + scalar + " @" + name + "(" + pointer + ", " + scalar + " %b) {\n" + body + "\nret " +
           scalar + " %r\n}\n";
    batch_.add(std::string(type.name) + " " + name + "(volatile " + test.space + " " + type.name + "*, " + type.name +
               ");");
    test.call = name + "(p, b) /* " + body.substr(0, body.find('\n')) + " */";
    addCase(batch_, test);
  }

  void addUpdate(const Number& type, const std::string& instruction, const std::string& operation) {
    AtomicCase test{.type = type, .stored = [=](Bits a, Bits b) { return type.apply(operation, a, b); }};
    if (operation.starts_with("minimum") || operation.starts_with("maximum")) {
      test.values[3] = type.fromDouble(-0.0);
      test.values[4] = type.fromDouble(std::nan(""));
    }
    add(test, "%r = atomicrmw " + instruction + " $P, $T %b acq_rel");
  }

  void addAccesses(const Number& type) {
    add({.type = type, .stored = [](Bits a, Bits) { return a; }},
        "%r = load atomic $T, $P acquire, align " + std::to_string(type.width / 8));
    add({.type = type, .stored = [](Bits, Bits b) { return b; }},
        "%r = load volatile $T, $P\nstore atomic $T %b, $P seq_cst, align " + std::to_string(type.width / 8));
    addUpdate(type, "xchg", "xchg");
  }

  void run() { batch_.run(ir_); }

 private:
  Batch batch_;
  std::string ir_ = "target triple = \"spir64\"\n";
  std::size_t count_ = 0;
};

TEST_F(LlvmAtomics, IntegersOfEveryWidth) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  for (const Number& type : {kUChar, kUShort, kUInt, kULong}) {
    addAccesses(type);
    for (const char* name :
         {"add", "sub", "and", "nand", "or", "xor", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"}) {
      addUpdate(type, name, name);
    }
    for (const std::string name : {"min", "max"}) {
      addUpdate(type, "u" + name, name);
      addUpdate({type.name, Number::Signed, type.width}, name, name);
    }
    const auto replaced = [](Bits a, Bits b) { return a == b ? 77 : a; };
    add({.type = type, .stored = replaced},
        "%x = cmpxchg weak $P, $T %b, $T 77 monotonic acquire\n%r = extractvalue {$T, i1} %x, 0");
    add({.type = type, .stored = replaced, .returned = [](Bits a, Bits b) { return a == b; }},
        "%x = cmpxchg $P, $T %b, $T 77 seq_cst monotonic\n%s = extractvalue {$T, i1} %x, 1\n%r = zext i1 %s to $T");
  }
  run();
}

TEST_F(LlvmAtomics, FloatsAndPointers) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  for (const Number& type : {kHalf, kFloat, kDouble}) {
    addAccesses(type);
    for (const std::string name : {"add", "sub", "min", "max", "minimum", "maximum"}) addUpdate(type, "f" + name, name);
    if (kOwnClang < 23) continue;
    for (const std::string name : {"minimumnum", "maximumnum"}) addUpdate(type, "f" + name, name);
  }
  add({.type = kULong, .stored = [](Bits, Bits b) { return b; }},
      "%v = inttoptr i64 %b to $T\n%o = atomicrmw xchg $P, $T %v monotonic\n%r = ptrtoint $T %o to i64",
      "ptr addrspace(1)");
  add({.type = kULong, .stored = [](Bits a, Bits b) { return a == b ? 0 : a; }},
      "%v = inttoptr i64 %b to $T\n%x = cmpxchg $P, $T %v, $T null acq_rel acquire\n"
      "%o = extractvalue {$T, i1} %x, 0\n%r = ptrtoint $T %o to i64",
      "ptr addrspace(1)");

  AtomicCase pair{.type = kULong, .stored = [](Bits a, Bits b) {
                    return kFloat.apply("add", a >> 32, b >> 32) << 32 |
                           kFloat.apply("add", a & kFloat.mask(), b & kFloat.mask());
                  }};
  for (std::size_t index = 0; index < 8; ++index)
    pair.values[index] = kFloat.edges()[index] << 32 | kFloat.edges()[7 - index];
  add(pair, "%v = bitcast i64 %b to $T\n%o = atomicrmw fadd $P, $T %v monotonic\n%r = bitcast $T %o to i64",
      "<2 x float>");
  run();
}

#if OCL2SPV_LLVM_MAJOR >= 23
TEST_F(LlvmAtomics, EachLaneOfAVectorOfIntegersIsOnItsOwn) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  static constexpr Number kShort{"short", Number::Signed, 16};
  for (const std::string name : {"add", "sub", "max", "min", "xor"}) {
    const auto eachLane = [name](Bits a, Bits b) {
      return kShort.apply(name, a >> 16, b >> 16) << 16 | kShort.apply(name, a & 0xffff, b & 0xffff);
    };
    add({.type = kUInt, .stored = eachLane},
        "%v = bitcast i32 %b to $T\n%o = atomicrmw " + name + " $P, $T %v monotonic\n%r = bitcast $T %o to i32",
        "<2 x i16>");
  }
  run();
}
#endif

TEST_F(LlvmAtomics, PrivateMemoryFencesAndLoopsBeforeAPhi) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  const std::string strongest = Device::current().isVulkan() ? "acq_rel" : "seq_cst";
  add({.type = kUInt, .stored = [](Bits a, Bits b) { return kUInt.apply("add", a, b); }},
      "%own = alloca i32\n%a = load volatile i32, $P\nstore i32 %a, ptr %own\n"
      "%r = atomicrmw volatile add ptr %own, i32 %b seq_cst\nfence syncscope(\"workgroup\") release\nfence " +
          strongest + "\n%sum = load atomic i32, ptr %own acquire, align 4\nstore volatile i32 %sum, $P");
  add({.type = kUInt,
       .stored = [](Bits a, Bits b) { return b == 0 ? a : kUInt.apply("nand", a, b); },
       .returned = [](Bits a, Bits b) { return b == 0 ? 5 : a; }},
      "entry: %skip = icmp eq i32 %b, 0\nbr i1 %skip, label %done, label %update\n"
      "update: %old = atomicrmw nand $P, i32 %b monotonic\nbr label %done\n"
      "done: %r = phi i32 [5, %entry], [%old, %update]");
  run();
}

}  // namespace
}  // namespace ocl2spv::test
