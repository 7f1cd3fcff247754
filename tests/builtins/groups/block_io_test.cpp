// Intel's block reads and writes. Element n of a work-item's vector is n sub-group sizes further in a buffer, and n
// rows further down in an image.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "batch.h"
#include "harness/conditions.h"
#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

constexpr std::size_t kMostLanes = 16;
/// Room for the largest block of one sub-group: 16 rows of 8 longs.
constexpr std::size_t kRowBytes = kSubGroupSize * 8;
constexpr std::size_t kBlockBytes = kMostLanes * kRowBytes;
constexpr std::size_t kSubGroups = 2;

struct Form {
  std::string read;
  std::string write;
  Number element;
  std::size_t lanes;

  [[nodiscard]] std::string type() const { return element.name + (lanes == 1 ? "" : std::to_string(lanes)); }
};

std::vector<Form> formsFor(bool isImage) {
  std::vector<Form> forms;
  const auto add = [&](const std::string& suffix, const Number& element, std::size_t most) {
    for (std::size_t lanes = 1; lanes <= most; lanes *= 2) {
      const std::string tail = suffix + (lanes == 1 ? "" : std::to_string(lanes));
      forms.push_back({"intel_sub_group_block_read" + tail, "intel_sub_group_block_write" + tail, element, lanes});
    }
  };
  add("", kUInt, 8);
  add("_ui", kUInt, 8);
  add("_uc", kUChar, 16);
  add("_us", kUShort, 8);
  add("_ul", kULong, 8);
  const std::string stem = isImage ? "__spirv_SubgroupImageBlock" : "__spirv_SubgroupBlock";
  forms.push_back({stem + "ReadINTEL", stem + "WriteINTEL", kUShort, 4});
  return forms;
}

/// Each form reads a block, keeps the vectors in `seen` and writes them to a block of `out`.
std::string kernelFor(const std::vector<Form>& forms, bool isImage) {
  std::string source = R"(
    #define SPIRV __attribute__((overloadable, convergent))
    SPIRV ushort4 __spirv_SubgroupBlockReadINTEL(const global ushort*);
    SPIRV void __spirv_SubgroupBlockWriteINTEL(global ushort*, ushort4);
    SPIRV ushort4 __spirv_SubgroupImageBlockReadINTEL(read_only image2d_t, int2);
    SPIRV void __spirv_SubgroupImageBlockWriteINTEL(read_write image2d_t, int2, ushort4);
    __attribute__((intel_reqd_sub_group_size(8))) kernel void test()";
  source += isImage ? "read_only image2d_t in, read_write image2d_t out" : "global uchar* in, global uchar* out";
  source += ", global uchar* seen) {\n";
  for (std::size_t index = 0; index < forms.size(); ++index) {
    const Form& form = forms[index];
    const std::string cast = std::string("(global ") + form.element.name + "*)";
    const auto place = [&](const std::string& object) {
      return isImage ? object + ", (int2)(0, block * 16)" : cast + "(" + object + " + block * 1024)";
    };
    source += "{ int block = " + std::to_string(index * kSubGroups) + " + get_group_id(0);\n" + form.type() +
              " v = " + form.read + "(" + place("in") + ");\n((global " + form.type() +
              "*)(seen + block * 1024))[get_local_id(0)] = v;\n" + form.write + "(" + place("out") + ", v); }\n";
  }
  return source + "}\n";
}

using Bytes = std::vector<std::uint8_t>;

Owned<cl_mem> imageOver(Bytes& bytes) {
  const cl_image_format format{CL_R, CL_UNSIGNED_INT32};
  const cl_image_desc shape{
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = kRowBytes / 4, .image_height = bytes.size() / kRowBytes};
  cl_int status = CL_SUCCESS;
  cl_mem image =
      clCreateImage(Device::current().context(), CL_MEM_COPY_HOST_PTR, &format, &shape, bytes.data(), &status);
  check(status, "clCreateImage");
  return {image, clReleaseMemObject};
}

void runBlocks(bool isImage) {
  const std::vector<Form> forms = formsFor(isImage);
  Bytes in(forms.size() * kSubGroups * kBlockBytes);
  for (std::size_t at = 0; at < in.size(); ++at) in[at] = at % 251 + 1;
  Bytes out(in.size());
  Bytes seen(in.size());
  const Program program = Program::fromSpirv(
      translateIr(ledger::run(compile(kernelFor(forms, isImage), {.fullHeader = true})), withFallbacks()));
  const NdRange range{.global = {kSubGroups * kSubGroupSize}, .local = {kSubGroupSize}};
  if (isImage) {
    const Owned<cl_mem> source = imageOver(in);
    const Owned<cl_mem> target = imageOver(out);
    program.run("test", range, {scalar(source.get()), scalar(target.get()), buffer(seen)});
    const std::vector<std::size_t> origin{0, 0, 0};
    const std::vector<std::size_t> region{kRowBytes / 4, out.size() / kRowBytes, 1};
    check(clEnqueueReadImage(Device::current().queue(), target.get(), CL_TRUE, origin.data(), region.data(), 0, 0,
                             out.data(), 0, nullptr, nullptr),
          "clEnqueueReadImage");
  } else {
    program.run("test", range, {buffer(in), buffer(out), buffer(seen)});
  }

  for (std::size_t block = 0; block < forms.size() * kSubGroups; ++block) {
    const Form& form = forms[block / kSubGroups];
    const std::size_t size = form.element.width / 8;
    const auto blockOf = [&](const Bytes& all) {
      return Bytes(&all[block * kBlockBytes], &all[block * kBlockBytes] + kBlockBytes);
    };
    Bytes expectedSeen(kBlockBytes);
    Bytes expectedOut(kBlockBytes);
    for (std::size_t at = 0; at < kSubGroupSize * form.lanes * size; ++at) {
      const std::size_t item = at / size / form.lanes;
      const std::size_t lane = at / size % form.lanes;
      const std::size_t place = lane * (isImage ? kRowBytes : kSubGroupSize * size) + item * size + at % size;
      expectedSeen[at] = expectedOut[place] = in[block * kBlockBytes + place];
    }
    EXPECT_EQ(blockOf(seen), expectedSeen) << form.read;
    EXPECT_EQ(blockOf(out), expectedOut) << form.write;
  }
}

TEST(BlockIo, Buffers) { runBlocks(false); }

TEST(BlockIo, Images) {
  SKIP_WITHOUT("cl_intel_subgroups");
  if (Device::current().isPocl()) GTEST_SKIP() << "PoCL has block I/O only for buffers";
  runBlocks(true);
}

TEST(BlockIo, LocalMemory) {
  Batch batch;
  batch.add("local uint* block = (local uint*)(localCell - lane);");
  batch.add("intel_sub_group_block_write2(block, (uint2)(i, i + 100)); barrier(CLK_LOCAL_MEM_FENCE);");
  batch.check(kUInt, "block[8 + lane]", [](std::size_t item) { return item + 100; });
  batch.check(kUInt, "intel_sub_group_block_read(block)", [](std::size_t item) { return item; });
  batch.run();
}

}  // namespace
}  // namespace ocl2spv::test
