#pragma once

#include <functional>
#include <string>
#include <vector>

namespace hillshade {

using Texts = std::vector<std::string>;

/// Gives `accepts` the seeds, and then copies in which spans are cut, repeated or replaced by
/// `pieces`. The seeds must be accepted, and the copies must go both ways. The variable
/// HILLSHADE_FUZZ_FACTOR multiplies `trials`.
void Fuzz(const Texts& seeds, const Texts& pieces, int trials,
          const std::function<bool(const std::string&)>& accepts);

} // namespace hillshade
