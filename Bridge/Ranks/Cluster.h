#pragma once

#include "Core/Ranks/Communicator.h"

#include <string>

namespace hillshade {

int RankCount();
int ThisRank();
/// As RankCount, but also within an Alone.
int ProcessCount();

/// While one lives, its thread works as if there were no other ranks. It is for data that every
/// rank has in full.
class Alone {
public:
  explicit Alone(bool applies = true);
  Alone(const Alone&) = delete;
  Alone& operator=(const Alone&) = delete;
  ~Alone();

private:
  bool before;
};

/// ParaView's ranks, for Core's functions.
Communicator Ranks();

// All ranks must call the functions below together.

/// Every rank's bytes, joined in rank order. Pass it to GatherRecords, Total or Union.
Bytes GatherFromRanks(const Bytes& mine);

bool OnAnyRank(bool mine);

/// The text of the first rank that has one.
std::string FirstText(const std::string& mine);

/// Runs `work`, which must not communicate. If it throws on any rank, this throws on all of them,
/// so that none is left waiting for the others.
void OnAllRanks(const std::function<void()>& work);

} // namespace hillshade
