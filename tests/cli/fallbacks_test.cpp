#include "shell.h"

namespace ocl2spv::test {
namespace {

class Devices : public Shell {
 protected:
  Devices() {
    const std::string start = R"({"format": "ocl2spv-device-profile", "version": 1, "openClVersion": "3.0", )";
    write("bits.json", start + R"("addressBits": 64, "extensions": ["cl_khr_extended_bit_ops"]})");
    write("plain.json", start + R"("addressBits": 64})");
    write("narrow.json", start + R"("addressBits": 32})");
    write("own.cl", R"(
        #ifdef cl_khr_extended_bit_ops
        kernel void builtin(global uint* p) { *p = bitfield_insert(p[0], p[1], p[2], p[3]); }
        #else
        kernel void other(void) {}
        #endif)");
  }
};

TEST_F(Devices, SourceSeesOnlyWhatIsThereOrEmulated) {
  succeed("ocl2spv --device-profile plain.json own.cl");
  EXPECT_THAT(module("own.spv").entryPoints(), ElementsAre("other"));
  for (const std::string name : {"cl_khr_extended_bit_ops", "all"}) {
    EXPECT_THAT(succeed("ocl2spv --device-profile plain.json own.cl --reflect=json -o own.spv --emulate=" + name),
                HasSubstr("bitfield_insert"));
    EXPECT_EQ(module("own.spv").count(spv::Op::OpBitFieldInsert), 0);
  }
  fail("ocl2spv own.cl --emulate=cl_khr_fp64", 2, {"'cl_khr_fp64' cannot be emulated", "cl_khr_fp16"});
  fail("ocl2spv own.cl --emulate=all --no-fallbacks", 2, {"does not go with"});
}

TEST_F(Devices, OneModuleSuitsThemAll) {
  write("own.bc", compile(read("own.cl")));
  succeed("ocl2spv --device-profile bits.json own.bc");
  EXPECT_EQ(module("own.spv").count(spv::Op::OpBitFieldInsert), 1);
  succeed("ocl2spv --device-profile bits.json --device-profile plain.json own.bc");
  EXPECT_EQ(module("own.spv").count(spv::Op::OpBitFieldInsert), 0);
  fail("ocl2spv --device-profile plain.json --device-profile bits.json --no-fallbacks own.bc", 1,
       {"needs cl_khr_extended_bit_ops"});
  fail("ocl2spv --device-profile bits.json --device-profile narrow.json own.bc", 2, {"addresses differ in width"});
}

}  // namespace
}  // namespace ocl2spv::test
