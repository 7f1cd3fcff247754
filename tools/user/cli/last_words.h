// A crash or a limit ends the process with an ordinary error. Its text is made beforehand, since by then nothing can be
// trusted, the heap least of all.
#pragma once

#include <ocl2spv/diagnostic.hpp>

#include <cstdint>
#include <string>

namespace ocl2spv::cli {

enum class Fate : std::uint8_t { Crash, OutOfTime, OutOfMemory };

/// Once for each process. It is out of time when SIGPROF comes.
void catchFatalEvents();

/// The message of a crash is followed by the name of its signal.
void prepareLastWords(Fate fate, const Diagnostic& diagnostic);
/// Blames ocl2spv itself for a crash.
void resetLastWords(const std::string& inputs);
void blameCrashOnInput(const std::string& inputs);
void sendLastWordsTo(int descriptor);

}  // namespace ocl2spv::cli
