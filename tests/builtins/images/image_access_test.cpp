// One kernel reads, and one writes, an image of every kind in every channel type.
#include <CL/cl_half.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "fixture.h"
#include "harness/translate.h"
#include "images.h"

namespace ocl2spv::test {
namespace {

struct Channel {
  std::string suffix;
  std::string scalar;
  cl_channel_type type;
  std::size_t bytes;
  std::int64_t least;
  std::int64_t most;

  /// Values from both ends of the range. `excess` goes past them, which a write must saturate.
  [[nodiscard]] std::int64_t value(std::size_t index, std::int64_t excess = 0) const {
    const auto step = static_cast<std::int64_t>(index);
    if (index == 1) return most + excess;
    if (index == 2 && least < 0) return least - excess;
    return index % 2 == 0 ? least + step : most - step;
  }

  [[nodiscard]] std::string encode(std::size_t count) const {
    std::string texels;
    for (std::size_t index = 0; index < count; ++index) {
      std::uint64_t bits = value(index);
      if (type == CL_FLOAT) bits = std::bit_cast<std::uint32_t>(static_cast<float>(value(index)));
      if (type == CL_HALF_FLOAT) bits = cl_half_from_float(static_cast<float>(value(index)), CL_HALF_RTE);
      for (std::size_t byte = 0; byte < bytes; ++byte) texels += static_cast<char>(bits >> 8 * byte);
    }
    return texels;
  }
};

struct Case {
  ImageKind kind;
  Channel channel;

  [[nodiscard]] std::size_t lanes() const { return kind.isDepth ? 1 : 4; }
  [[nodiscard]] std::string name() const { return kind.type + " of channel type " + std::to_string(channel.type); }
  [[nodiscard]] std::string text(std::string_view pattern, std::size_t index) const {
    return fill(pattern, {{"$IMAGE", kind.type},
                          {"$N", std::to_string(index)},
                          {"$S", channel.suffix},
                          {"$TEXEL", channel.scalar + (kind.isDepth ? "" : "4")},
                          {"$ELEMENT", channel.scalar},
                          {"$L", kind.lanes},
                          {"$AT", kind.coordinate},
                          {"$CENTRE", kind.centre},
                          {"$PICK", kind.isDepth ? ".x" : ""}});
  }
};

std::vector<Case> cases() {
  std::vector<Channel> channels{{"f", "float", CL_FLOAT, 4, -100000, 100000},
                                {"i", "int", CL_SIGNED_INT8, 1, -128, 127},
                                {"ui", "uint", CL_UNSIGNED_INT8, 1, 0, 255},
                                {"ui", "uint", CL_UNSIGNED_INT32, 4, 0, 0xffffffff}};
  // Mesa aborts when it samples or writes halves, from its own compiler too.
  if (deviceHas("cl_khr_fp16") && !Device::current().isMesa())
    channels.push_back({"h", "half", CL_HALF_FLOAT, 2, -2000, 2000});
  std::vector<Case> all;
  for (const ImageKind& kind : imageKinds()) {
    for (const Channel& channel : channels) {
      if (!kind.isDepth || channel.type == CL_FLOAT) all.push_back({kind, channel});
    }
  }
  return all;
}

/// A kernel with one image parameter and one piece of body for each case.
class ImageKernel {
 public:
  void add(const Case& one, std::string_view access, std::string_view body, std::string_view texels) {
    const std::size_t index = images_.size();
    images_.emplace_back(one.kind, one.channel.type, texels);
    parameters_ += one.text(", " + std::string(access) + " $IMAGE image$N", index);
    body_ += one.text(body, index);
  }

  [[nodiscard]] std::string source() const {
    return "constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
           "kernel void k(global long4* data" +
           parameters_ + ") {\n const int i = get_global_id(0);\n data += i;\n" + body_ + "}";
  }

  void run(const Program& program, std::vector<std::int64_t>& data) const {
    std::vector<Argument> arguments{buffer(data)};
    for (const Image& image : images_) arguments.push_back(image.argument());
    program.run("k", {.global = {kTexels}, .local = {8}}, arguments);
  }

  [[nodiscard]] const Image& image(std::size_t index) const { return images_[index]; }

 private:
  std::string parameters_;
  std::string body_;
  std::vector<Image> images_;
};

std::string spelledMacros(std::string_view declaration) {
  std::string macros;
  for (const Case& one : cases()) macros += one.text(declaration, 0);
  return macros;
}

std::string readStatement(std::string_view arguments) {
  return "*data = __builtin_convertvector(($ELEMENT4)read_image$S(image$N, " + std::string(arguments) +
         "), long4); data += 24;\n";
}

TEST_P(Spelled, ImagesOfEveryKindAreRead) {
  ImageKernel kernel;
  std::vector<Case> reads;
  for (const Case& one : cases()) {
    std::vector<std::string> forms{"(int$L)($AT)"};
    // OpenCL C cannot spell a sampled image, so that has a test of its own.
    if (!one.kind.centre.empty() && GetParam() == Spelling::OpenClC) {
      forms.insert(forms.end(), {"nearest, (int$L)($AT)", "nearest, (float$L)($AT) + (float$L)($CENTRE)"});
    }
    std::string body;
    for (const std::string& form : forms) body += readStatement(form);
    reads.insert(reads.end(), forms.size(), one);
    kernel.add(one, "read_only", body, one.channel.encode(kTexels * one.lanes()));
  }
  const std::string macros = spelledMacros(R"(
    $TEXEL OVERLOAD __spirv_ImageRead_R$TEXEL(read_only $IMAGE, int$L);
    #if !defined(HAS_$S_$IMAGE)
    #define HAS_$S_$IMAGE
    static $TEXEL OVERLOAD spelled_$S(read_only $IMAGE image, int$L at) { return __spirv_ImageRead_R$TEXEL(image, at); }
    #define read_image$S spelled_$S
    #endif
  )");
  std::vector<std::int64_t> data(reads.size() * kTexels * 4);
  kernel.run(build(macros, kernel.source()), data);
  for (std::size_t index = 0; index < data.size(); ++index) {
    const Case& one = reads[index / (kTexels * 4)];
    const std::size_t lane = index % (kTexels * 4);
    ASSERT_EQ(data[index], one.channel.value(one.kind.isDepth ? lane / 4 : lane)) << one.name() << ", value " << index;
  }
}

TEST(NarrowTexels, AreTheFirstChannels) {
  const Case one{imageKinds().front(), {"i", "int", CL_SIGNED_INT8, 1, -128, 127}};
  ImageKernel kernel;
  kernel.add(one, "read_only", R"(
    const short2 pair = __spirv_ImageRead_Rshort2(image$N, (int$L)($AT));
    *data = (long4)(pair.x, pair.y, __spirv_ImageRead_Rchar(image$N, (int$L)($AT)), 0);)",
             one.channel.encode(kTexels * 4));
  kernel.add(one, "write_only", "__spirv_ImageWrite(image$N, (int$L)($AT), pair.yx);", std::string(kTexels * 4, 'x'));
  const std::string declarations = one.text(R"(
    #define OVERLOAD __attribute__((overloadable))
    short2 OVERLOAD __spirv_ImageRead_Rshort2(read_only $IMAGE, int$L);
    char OVERLOAD __spirv_ImageRead_Rchar(read_only $IMAGE, int$L);
    void OVERLOAD __spirv_ImageWrite(write_only $IMAGE, int$L, short2);
  )",
                                            0);
  std::vector<std::int64_t> data(kTexels * 4);
  kernel.run(Program::fromSpirv(translateSource(declarations + kernel.source())), data);
  const std::string written = kernel.image(1).texels();
  for (std::size_t at = 0; at < data.size(); at += 4) {
    const std::int64_t first = one.channel.value(at);
    const std::int64_t second = one.channel.value(at + 1);
    EXPECT_EQ((std::vector{data[at], data[at + 1], data[at + 2]}), (std::vector{first, second, first}));
    EXPECT_EQ(written.substr(at, 2), (std::string{static_cast<char>(second), static_cast<char>(first)}));
  }
}

TEST_P(Spelled, ImagesOfEveryKindAreWrittenWithSaturation) {
  ImageKernel kernel;
  std::vector<std::int64_t> data;
  const std::vector<Case> writes = cases();
  for (const Case& one : writes) {
    kernel.add(one, "write_only",
               "write_image$S(image$N, (int$L)($AT), __builtin_convertvector(*data, $ELEMENT4)$PICK); data += 24;\n",
               std::string(kTexels * one.lanes() * one.channel.bytes, '\0'));
    const std::int64_t excess = one.channel.bytes == 1 ? 100000 : 0;
    for (std::size_t lane = 0; lane < kTexels * 4; ++lane)
      data.push_back(one.channel.value(one.kind.isDepth ? lane / 4 : lane, excess));
    // As a signed number this would be negative, and saturate to the other end.
    if (one.channel.type == CL_UNSIGNED_INT8) data[data.size() - kTexels * 4 + 1] = 0x80000000;
  }
  const std::string macros = spelledMacros(R"(
    void OVERLOAD __spirv_ImageWrite(write_only $IMAGE, int$L, $TEXEL);
    #define write_image$S __spirv_ImageWrite
  )");
  kernel.run(build(macros, kernel.source()), data);
  for (std::size_t index = 0; index < writes.size(); ++index) {
    EXPECT_EQ(kernel.image(index).texels(), writes[index].channel.encode(kTexels * writes[index].lanes()))
        << writes[index].name();
  }
}

TEST(Images, ReadWriteImagesAreReadAndWritten) {
  ImageKernel kernel;
  const Channel before{"i", "int", CL_SIGNED_INT16, 2, -1000, 1000};
  const Channel after{"i", "int", CL_SIGNED_INT16, 2, -1007, 993};
  std::vector<ImageKind> kinds = imageKinds();
  std::erase_if(kinds, [](const ImageKind& kind) { return kind.isDepth; });
  for (const ImageKind& kind : kinds) {
    kernel.add({kind, before}, "read_write",
               "write_imagei(image$N, (int$L)($AT), read_imagei(image$N, (int$L)($AT)) - 7);\n",
               before.encode(kTexels * 4));
  }
  std::vector<std::int64_t> unused(4);
  kernel.run(buildSource(kernel.source(), {.flags = "-O0"}), unused);
  for (std::size_t index = 0; index < kinds.size(); ++index)
    EXPECT_EQ(kernel.image(index).texels(), after.encode(kTexels * 4)) << kinds[index].type;
}

}  // namespace
}  // namespace ocl2spv::test
