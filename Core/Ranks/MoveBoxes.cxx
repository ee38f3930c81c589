#include "Core/Ranks/MoveBoxes.h"

#include "Core/Grid/Overlaps.h"

namespace hillshade {

std::vector<std::vector<Transfer>> PlanTransfers(const std::vector<Box>& held,
                                                 const std::vector<Box>& wanted,
                                                 const Communicator& communicator,
                                                 Index nodesPerRound) {
  std::vector<Transfer> requests;
  requests.reserve(wanted.size());
  for (const Box& box : wanted) {
    requests.push_back({box, 0, requests.size(), communicator.rank});
  }
  requests = GatherRecords(requests, communicator.gather);
  const std::vector<Box> allWanted = GatherRecords(wanted, communicator.gather);
  const auto overlaps = Overlaps(held, allWanted);
  Index sent = 0;
  for (std::size_t from = 0; from < held.size(); ++from) {
    for (const std::size_t to : overlaps[from]) {
      sent += requests[to].to == communicator.rank ? 0 : (held[from] & allWanted[to]).Size();
    }
  }

  // Each round fills one band of every wanted box, so all that a node receives comes in one round.
  const Index count = 1 + Total(sent, communicator.gather) / (communicator.size * nodesPerRound);
  std::vector<std::vector<Transfer>> rounds(count);
  for (Index round = 0; round < count; ++round) {
    for (std::size_t from = 0; from < held.size(); ++from) {
      for (const std::size_t to : overlaps[from]) {
        Box band = allWanted[to];
        const Index rows = band.rows.Size();
        band.rows = Range{rows * round / count, rows * (round + 1) / count}.Moved(band.rows.begin);
        if (const Box nodes = held[from] & band; !nodes.Empty()) {
          rounds[round].push_back({nodes, from, requests[to].wanted, requests[to].to});
        }
      }
    }
  }
  return rounds;
}

} // namespace hillshade
