#pragma once

#include "Core/Base/Types.h"

namespace hillshade {

inline std::uint64_t Scrambled(std::uint64_t bits) {
  bits = (bits + 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 29U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 32U);
}

/// Each corner of a face XORs the hashes of its two neighbours into its mark. An inner edge has two
/// faces and cancels, so after all faces only the nodes on a rim have a mark other than 0.
template <class Id>
void MarkRim(const Id* corners, Index count, std::uint32_t* marks) {
  const auto hashOf = [&](Index k) { return static_cast<std::uint32_t>(Scrambled(corners[k])); };
  if (count == 3) {
    const std::uint32_t hashes[] = {hashOf(0), hashOf(1), hashOf(2)};
    marks[corners[0]] ^= hashes[1] ^ hashes[2];
    marks[corners[1]] ^= hashes[2] ^ hashes[0];
    marks[corners[2]] ^= hashes[0] ^ hashes[1];
    return;
  }
  for (Index k = 0, previous = count - 1; k < count; previous = k++) {
    marks[corners[k]] ^= hashOf(previous);
    marks[corners[previous]] ^= hashOf(k);
  }
}

} // namespace hillshade
