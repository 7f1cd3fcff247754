// Debian's Clang asks for the plugin Polly, which is idle unless an option of LLVM's turns it on.
#include <llvm/Plugins/PassPlugin.h>

llvm::PassPluginLibraryInfo getPollyPluginInfo() {  // NOLINT(misc-use-internal-linkage)
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder&) {}};
}
