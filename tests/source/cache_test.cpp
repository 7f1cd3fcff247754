// A hit gives exactly what a miss would.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <ocl2spv/source.hpp>

#include <array>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "harness/files.h"

namespace ocl2spv::test {
namespace {

namespace fs = std::filesystem;

bool isHit(const SourceResult& result) { return result.stageTimes.at(0).stage == "cache"; }

class SourceCache : public testing::Test {
 protected:
  SourceCache() {
    folder_.write("late/n.h", "#define N 1");
    fs::create_directory(folder_.path("early"));
  }

  /// Whether the call is a hit. It must give what a call without a cache gives.
  bool hits() {
    const SourceResult cached = build(source_, options_, {}, cache_);
    const SourceResult plain = build(source_, options_);
    EXPECT_TRUE(plain.ok()) << plain.log;
    EXPECT_EQ(cached.words, plain.words);
    EXPECT_EQ(cached.log, plain.log);
    EXPECT_EQ(cached.diagnostics.size(), plain.diagnostics.size());
    EXPECT_EQ(toJson(cached.reflection.value_or(Reflection())), toJson(plain.reflection.value_or(Reflection())));
    return isHit(cached);
  }

  void expectOneMiss() {
    EXPECT_FALSE(hits());
    EXPECT_TRUE(hits());
  }

  [[nodiscard]] std::vector<fs::path> entries() const {
    std::vector<fs::path> paths;
    for (const auto& file : fs::directory_iterator(cache_.folder)) {
      if (file.path().filename().string().starts_with("llvmcache-")) paths.push_back(file.path());
    }
    return paths;
  }

  TempFolder folder_;
  Cache cache_{.folder = folder_.path("cache")};
  Source source_{
      .text =
          "#include <n.h>\n#if __has_include(<more.h>)\n#define M 10\n#else\n#define M 20\n#endif\n"
          "#warning mind\nkernel void k(global int* p) { *p = N + M; }",
      .buildOptions = "-I " + folder_.path("early") + " -I " + folder_.path("new") + " -I " + folder_.path("late")};
  Options options_{.reflect = true};
};

TEST_F(SourceCache, SeesAHeaderChangeWithinOneSecondAndAtOneSize) {
  expectOneMiss();
  const auto time = fs::last_write_time(folder_.path("late/n.h"));
  fs::last_write_time(folder_.write("late/n.h", "#define N 2"), time);
  expectOneMiss();
}

TEST_F(SourceCache, SeesAHeaderThatShadowsAnotherOrWasOnlyLookedFor) {
  expectOneMiss();
  for (const char* path : {"new/n.h", "early/n.h", "late/more.h"}) {
    folder_.write(path, "#define N " + std::to_string(std::string(path).size()));
    expectOneMiss();
  }
  fs::remove(folder_.path("early/n.h"));
  expectOneMiss();
}

TEST_F(SourceCache, SeesWhichNamesAreOneFile) {
  const std::string once = "#pragma once\n+ 1";
  fs::create_hard_link(folder_.write("late/a.h", once), folder_.path("late/b.h"));
  source_.text = "kernel void k(global int* p) { *p = 0\n#include <a.h>\n#include <b.h>\n; }";
  expectOneMiss();
  fs::rename(folder_.write("copy.h", once), folder_.path("late/b.h"));
  expectOneMiss();
}

TEST_F(SourceCache, TellsCallsApart) {
  expectOneMiss();
  source_.buildOptions += " -cl-opt-disable";
  expectOneMiss();
  source_.headers = {{"n.h", "#define N 3"}};
  expectOneMiss();
  options_.target.device = DeviceProfile{.addressBits = 32};
  expectOneMiss();
  options_.library = true;
  expectOneMiss();
  EXPECT_FALSE(isHit(precompile(source_, options_, {}, cache_)));
  const SourceResult object = precompile(source_, options_, {}, cache_);
  EXPECT_TRUE(isHit(object));
  const std::array inputs{Input{"object", object.bitcode}};
  EXPECT_FALSE(isHit(link(inputs, options_, {}, cache_)));
  EXPECT_TRUE(isHit(link(inputs, options_, {}, cache_)));
}

TEST_F(SourceCache, KeepsNothingThatAsksForTheTime) {
  source_.text = "kernel void k(global char* p) { *p = sizeof __TIME__; }";
  EXPECT_FALSE(hits() || hits());
}

TEST_F(SourceCache, ADamagedEntryIsAMiss) {
  expectOneMiss();
  const std::string path = entries().at(0);
  const std::string sound = readFile(path);
  std::string flipped = sound;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, sound.substr(0, sound.size() - 1), std::string()}) {
    writeFile(path, damaged);
    expectOneMiss();
  }
}

TEST_F(SourceCache, ADiskThatTakesNothingIsAMiss) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tiny{100, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tiny);
  const bool hit = isHit(build(source_, {}, {}, cache_)) || isHit(build(source_, {}, {}, cache_));
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_FALSE(hit);
  cache_.folder = folder_.path("late/n.h/cache");
  EXPECT_FALSE(hits() || hits());
}

TEST_F(SourceCache, IsPrivate) {
  expectOneMiss();
  for (const fs::path& path : {fs::path(cache_.folder), entries().at(0)})
    EXPECT_EQ(fs::status(path).permissions() & (fs::perms::group_all | fs::perms::others_all), fs::perms::none) << path;
  fs::permissions(cache_.folder, fs::perms::all);
  EXPECT_FALSE(hits());
}

TEST_F(SourceCache, StaysWithinItsSizeAmongThreads) {
  cache_.mostBytes = 20'000;
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([this] {
      for (int program = 0; program < 20; ++program) {
        const std::string text = "kernel void k(global int* p) { *p = " + std::to_string(program) + "; }";
        EXPECT_EQ(build({.text = text}, {}, {}, cache_).words, build({.text = text}).words);
      }
    });
  }
  threads.clear();
  expectOneMiss();
  std::uintmax_t bytes = 0;
  for (const fs::path& entry : entries()) bytes += fs::file_size(entry);
  EXPECT_LE(bytes, cache_.mostBytes);
}

}  // namespace
}  // namespace ocl2spv::test
