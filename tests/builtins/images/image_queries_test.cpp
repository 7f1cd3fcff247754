#include <cstddef>
#include <string>
#include <vector>

#include "fixture.h"
#include "images.h"

namespace ocl2spv::test {
namespace {

/// A kernel that stores one int after the other, with what each must be.
struct Queries {
  std::string declarations;
  std::string body;
  std::vector<int> expected;

  void add(const std::string& expression, std::size_t value) {
    body += "*out++ = " + expression + ";\n";
    expected.push_back(static_cast<int>(value));
  }
};

bool isArray(const ImageKind& kind) { return kind.type.find("array") != std::string::npos; }
std::size_t planeDimensions(const ImageKind& kind) { return kind.type[5] - '0'; }
cl_channel_order orderOf(const ImageKind& kind) { return kind.isDepth ? CL_DEPTH : CL_RGBA; }

void addNamed(Queries& queries, const ImageKind& kind, cl_channel_type type) {
  const std::size_t dimensions = planeDimensions(kind);
  queries.add("get_image_channel_order($I)", orderOf(kind));
  queries.add("get_image_channel_data_type($I)", type);
  queries.add("get_image_width($I)", kind.extents[0]);
  if (isArray(kind)) queries.add("get_image_array_size($I)", kind.extents.at(dimensions));
  if (dimensions == 1) return;
  queries.add("get_image_height($I)", kind.extents[1]);
  queries.add("get_image_dim($I).x", kind.extents[0]);
  queries.add("get_image_dim($I).y", kind.extents[1]);
  if (dimensions == 2) return;
  queries.add("get_image_depth($I)", kind.extents[2]);
  queries.add("get_image_dim($I).z", kind.extents[2]);
  queries.add("get_image_dim($I).w", 0);
}

void addSpelled(Queries& queries, const ImageKind& kind, cl_channel_type type) {
  const std::size_t lanes = planeDimensions(kind) + (isArray(kind) ? 1 : 0);
  const std::string suffix = lanes == 1 ? "" : std::to_string(lanes);
  queries.declarations += fill(R"(
    int OVERLOAD __spirv_ImageQueryOrder($T);
    int OVERLOAD __spirv_ImageQueryFormat($T);
    int$L OVERLOAD __spirv_ImageQuerySize($T);
    ulong$L OVERLOAD __spirv_ImageQuerySizeLod_Rulong$L($T, int);)",
                               {{"$L", suffix}});
  queries.add("__spirv_ImageQueryOrder($I)", orderOf(kind) - CL_R);
  queries.add("__spirv_ImageQueryFormat($I)", type - CL_SNORM_INT8);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::string pick = lanes == 1 ? "" : ".s" + std::to_string(lane);
    queries.add("__spirv_ImageQuerySize($I)" + pick, kind.extents.at(lane));
    queries.add("__spirv_ImageQuerySizeLod_Rulong" + suffix + "($I, 0)" + pick, kind.extents.at(lane));
  }
}

TEST_P(Spelled, ImageQueriesOfEveryKind) {
  Queries queries;
  std::string parameters;
  std::vector<Image> images;
  for (const ImageKind& kind : imageKinds()) {
    for (const std::string access : {"read_only ", "write_only "}) {
      // Mesa gives the nth written image the format of the nth read one, from its own compiler too.
      const bool isFloat =
          kind.isDepth || access == "read_only " || Device::current().isMesa() || Device::current().isVulkan();
      const cl_channel_type type = isFloat ? CL_FLOAT : CL_UNSIGNED_INT32;
      const std::string name = "image" + std::to_string(images.size());
      images.emplace_back(kind, type, std::string(kTexels * (kind.isDepth ? 4 : 16), '\0'));
      parameters += ", " + access + kind.type + " " + name;
      (GetParam() == Spelling::Spirv ? addSpelled : addNamed)(queries, kind, type);
      queries.body = fill(queries.body, {{"$I", name}});
      queries.declarations = fill(queries.declarations, {{"$T", access + kind.type}});
    }
  }
  std::vector<int> out(queries.expected.size(), -1);
  std::vector<Argument> arguments{buffer(out)};
  for (const Image& image : images) arguments.push_back(image.argument());
  build(queries.declarations, "kernel void k(global int* out" + parameters + ") {\n" + queries.body + "}")
      .run("k", {}, arguments);
  EXPECT_EQ(out, queries.expected);
}

}  // namespace
}  // namespace ocl2spv::test
