#include "operands.h"

#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;

bool isAtomic(spv::Op op) {
  return (op >= OpAtomicLoad && op <= OpAtomicXor) || op == OpAtomicFlagTestAndSet || op == OpAtomicFlagClear ||
         op == OpAtomicFAddEXT || op == OpAtomicFMinEXT || op == OpAtomicFMaxEXT;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Sync& sync) {
  out << "opcode " << static_cast<unsigned>(sync.op) << std::hex;
  for (const std::uint32_t operand : sync.operands) out << " 0x" << operand;
  return out << std::dec;
}

std::string functionWith(const std::string& statements, const std::string& declarations) {
  // OpenCL 1.2 has no generic pointers, so `any` is there only where it is used.
  const bool usesGeneric = statements.find("(any") != std::string::npos;
  const std::string generic = usesGeneric ? "atomic_int* any, " : "";
  const std::string features =
      usesGeneric ? ""
                  : " -Xclang -cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue";
  return compile("#define SPIRV __attribute__((overloadable, convergent))\n" + declarations + "\nvoid f(" + generic +
                     "global atomic_int* g, local atomic_int* l, global int* gi, local int* li, "
                     "global atomic_float* gf, uint n) { int e = 0; " +
                     statements + "; }",
                 {.flags = "-cl-std=CL3.0" + features});
}

std::string irFunctionWith(const std::string& instructions) {
  const std::string generic = instructions.find("%any") == std::string::npos ? "" : ", ptr addrspace(4) %any";
  return "define spir_func void @f(ptr addrspace(1) %g, ptr addrspace(3) %l" + generic + ") {\n" + instructions +
         "\nret void\n}\n";
}

Syncs syncsOf(const Words& module) {
  const ModuleView view(module);
  Syncs syncs;
  for (const Instruction& instruction : view.instructions()) {
    const spv::Op op = instruction.op;
    if (!isAtomic(op) && op != OpControlBarrier && op != OpMemoryBarrier) continue;
    const std::size_t first = isAtomic(op) ? 1 : 0;
    const std::size_t count = op == OpControlBarrier || op == OpAtomicCompareExchange ? 3 : 2;
    Sync& sync = syncs.emplace_back(Sync{op, {}});
    for (std::size_t index = first; index < first + count; ++index)
      sync.operands.push_back(view.constant(instruction[index]));
  }
  return syncs;
}

Syncs syncsOf(const std::string& ir, const Target& target) {
  return syncsOf(translateIr(ledger::inspected(ir, "Scopes and orders change no value on a CPU"), {.target = target}));
}

}  // namespace ocl2spv::test
