#include "adapt/adapt.h"

#include <array>

#include "adapt/global_constants.h"

namespace ocl2spv::adapt {
namespace {

struct Rewrite {
  When when;
  void (*apply)(const Job&);  ///< Returns at once where the target, the options or the program do not call for it.
};

constexpr std::array kRewrites{
    Rewrite{When::Late, moveGlobalConstants},  // The legaliser puts tables in global memory too.
};

}  // namespace

void run(const Job& job, When when) {
  for (const Rewrite& rewrite : kRewrites) {
    if (rewrite.when == when) rewrite.apply(job);
  }
}

}  // namespace ocl2spv::adapt
