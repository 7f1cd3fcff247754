// Holds the tables of requirements and capabilities to the grammar that SPIRV-Headers ships.
#include "spirv/requirements.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/files.h"
#include "harness/paths.h"
#include "target/features.h"

namespace ocl2spv::spirv {
namespace {

namespace json = llvm::json;
using Names = std::set<std::string>;

/// An instruction or an enumerant.
struct Entry {
  std::uint32_t number = 0;
  Names capabilities;  ///< Any one will do. For a capability: those that it implies.
  Names extensions;
  std::uint32_t version = version1(0);  ///< From which it is core.
};

using Entries = std::map<std::string, Entry>;

Names namesIn(const json::Object& object, llvm::StringRef key) {
  Names names;
  if (const json::Array* array = object.getArray(key)) {
    for (const json::Value& name : *array) names.insert(name.getAsString()->str());
  }
  return names;
}

Entries entriesOf(const json::Array& array, llvm::StringRef nameKey, llvm::StringRef numberKey) {
  Entries entries;
  for (const json::Value& value : array) {
    const json::Object& object = *value.getAsObject();
    const llvm::StringRef version = object.getString("version").value_or("1.0");
    entries[object.getString(nameKey)->str()] = {
        .number = static_cast<std::uint32_t>(object.getInteger(numberKey).value_or(0)),
        .capabilities = namesIn(object, "capabilities"),
        .extensions = namesIn(object, "extensions"),
        .version = version == "None" ? UINT32_MAX : version1(version.back() - '0')};
  }
  // An instruction that a version took over lists its extension only under its old name.
  for (auto& [name, entry] : entries) {
    if (const auto old = entries.find(name + "KHR"); old != entries.end() && old->second.number == entry.number) {
      entry.extensions.insert(old->second.extensions.begin(), old->second.extensions.end());
      old->second.capabilities = entry.capabilities;
    }
  }
  return entries;
}

const Entries& grammar(const std::string& kind) {
  static const std::map<std::string, Entries> kinds = [] {
    const json::Value root = llvm::cantFail(json::parse(test::readFile(OCL2SPV_GRAMMAR)));
    std::map<std::string, Entries> all{
        {"Op", entriesOf(*root.getAsObject()->getArray("instructions"), "opname", "opcode")}};
    for (const json::Value& each : *root.getAsObject()->getArray("operand_kinds")) {
      const json::Object& object = *each.getAsObject();
      if (const json::Array* enumerants = object.getArray("enumerants")) {
        all[object.getString("kind")->str()] = entriesOf(*enumerants, "enumerant", "value");
      }
    }
    return all;
  }();
  return kinds.at(kind);
}

/// The identifiers in the code that writes modules, also as "Scope::name". No other list says what we may write.
const Names& wordsOfTheWriters() {
  static const Names words = [] {
    Names all;
    for (const char* folder : {"builtins", "src/lower", "src/spirv"}) {
      for (const auto& file : std::filesystem::recursive_directory_iterator(test::sourcePath(folder))) {
        if (!file.is_regular_file()) continue;
        const std::string text = test::readFile(file.path());
        std::string previous;
        for (llvm::StringRef rest = text; !rest.empty();) {
          if (rest.starts_with("//")) rest = rest.drop_until([](char character) { return character == '\n'; });
          const std::string word = rest.take_while(llvm::isAlnum).str();
          rest = rest.substr(word.size());
          all.insert({word, previous + "::" + word});
          previous = rest.consume_front("::") ? word : "";
          if (previous.empty()) rest = rest.substr(1);
        }
      }
    }
    return all;
  }();
  return words;
}

/// What a module has once it meets a requirement.
struct Granted {
  Names capabilities;
  Names extensions;
  std::uint32_t version = version1(0);

  explicit Granted(const Requirement& requirement) {
    imply("Kernel");
    imply("Addresses");
    add(requirement);
  }

  void add(const Requirement& requirement) {
    version = std::max(version, requirement.version);
    extensions.emplace(requirement.extension.name());
    if (!requirement.capability) return;
    imply(std::string(target::findCapability(*requirement.capability)->name));
    add(requirementOf(*requirement.capability));
  }

  void imply(const std::string& capability) {
    capabilities.insert(capability);
    for (const std::string& implied : grammar("Capability").at(capability).capabilities) imply(implied);
  }

  [[nodiscard]] bool allows(const Entry& entry) const {
    const auto overlaps = [](const Names& left, const Names& right) {
      return std::ranges::find_first_of(left, right) != left.end();
    };
    const bool hasCapability = overlaps(entry.capabilities, capabilities);
    // What no version has and no extension names comes with its capability.
    const bool isThere = entry.version <= version || overlaps(entry.extensions, extensions) ||
                         (entry.version == UINT32_MAX && hasCapability);
    return isThere && (hasCapability || entry.capabilities.empty());
  }
};

/// The entries that the writers name and that their requirement does not allow.
template <typename Enum>
Names unmet(const std::string& kind, bool isQualified) {
  Names names;
  int named = 0;
  for (const auto& [name, entry] : grammar(kind)) {
    if (!wordsOfTheWriters().contains(isQualified ? kind + "::" + name : name)) continue;
    ++named;
    if (!Granted(requirementOf(static_cast<Enum>(entry.number))).allows(entry)) names.insert(name);
  }
  EXPECT_GT(named, 2) << kind;
  return names;
}

TEST(Requirements, AllowEveryInstructionThatIsWritten) {
  Names names = unmet<spv::Op>("Op", false);
  // The capability of these follows from an operand, so their generators require it.
  std::erase_if(names, [](const std::string& name) {
    const auto opcode = static_cast<spv::Op>(grammar("Op").at(name).number);
    return name.starts_with("OpAtomicF") ||
           (opcode >= spv::Op::OpGroupNonUniformIAdd && opcode <= spv::Op::OpGroupNonUniformLogicalXor);
  });
  EXPECT_THAT(names, testing::IsEmpty());
}

TEST(Requirements, AllowEveryEnumerantThatIsWritten) {
  // The first two are hints, written only once their version or extension is there. The last is named to be dropped.
  EXPECT_THAT(unmet<spv::Decoration>("Decoration", true),
              testing::IsSubsetOf({"NoSignedWrap", "NoUnsignedWrap", "UserSemantic"}));
  EXPECT_THAT(unmet<spv::BuiltIn>("BuiltIn", false), testing::IsEmpty());
  EXPECT_THAT(unmet<spv::ExecutionMode>("ExecutionMode", true), testing::IsEmpty());
}

TEST(Requirements, AskForNoCapabilityThatAnInstructionDoesWithout) {
  for (const auto& [name, entry] : grammar("Op")) {
    const auto opcode = static_cast<spv::Op>(entry.number);
    const auto capability = requirementOf(opcode).capability;
    // The specification's prose, not its grammar, ties the image types to ImageBasic.
    if (!capability || (opcode >= spv::Op::OpTypeImage && opcode <= spv::Op::OpTypeSampledImage)) continue;
    EXPECT_FALSE(Granted({}).allows(entry)) << name;
    EXPECT_TRUE(Granted(requirementOf(opcode)).allows(entry)) << name;
  }
}

TEST(Requirements, GiveEachCapabilityItsNumberExtensionAndVersion) {
  for (const target::CapabilityFacts& facts : target::knownCapabilities()) {
    SCOPED_TRACE(facts.name);
    const Entry& entry = grammar("Capability").at(std::string(facts.name));
    const Requirement requirement = requirementOf(facts.capability);
    EXPECT_EQ(static_cast<std::uint32_t>(facts.capability), entry.number);
    EXPECT_EQ(requirement.extension, facts.spirvExtension);
    EXPECT_EQ(requirement.version, facts.version);
    const bool isCore = facts.spirvExtension.empty();
    EXPECT_TRUE(isCore || entry.extensions.contains(std::string(facts.spirvExtension.name())));
    std::uint32_t version = isCore ? entry.version : version1(0);
    for (const std::string& implied : entry.capabilities)
      version = std::max(version, grammar("Capability").at(implied).version);
    EXPECT_EQ(facts.version, version);
  }
}

TEST(Requirements, KnowEveryCapabilityThatIsWritten) {
  for (const auto& [name, entry] : grammar("Capability")) {
    if (!wordsOfTheWriters().contains("Capability::" + name)) continue;
    EXPECT_NE(target::findCapability(static_cast<spv::Capability>(entry.number)), nullptr) << name;
  }
}

}  // namespace
}  // namespace ocl2spv::spirv
