#include "Core/Ranks/MoveBoxes.h"
#include "Testing/Core/Support/ThreadRanks.h"

#include <gtest/gtest.h>

#include <future>
#include <random>

namespace hillshade {
namespace {

/// A node's column and row, and the rank and the box that it came from.
using Stamp = std::array<Index, 4>;

std::vector<Stamp> StampsOf(const Box& nodes, int rank, std::size_t box) {
  std::vector<Stamp> stamps;
  for (Index j = nodes.rows.begin; j < nodes.rows.end; ++j) {
    for (Index i = nodes.columns.begin; i < nodes.columns.end; ++i) {
      stamps.push_back({i, j, rank, static_cast<Index>(box)});
    }
  }
  return stamps;
}

/// For each rank, up to three boxes that may be empty, overlap or lie apart.
std::vector<std::vector<Box>> RandomBoxes(int ranks, std::mt19937& random) {
  const auto range = [&] {
    const Index begin = static_cast<Index>(random() % 24) - 12;
    return Range{begin, begin + static_cast<Index>(random() % 20) - 1};
  };
  std::vector<std::vector<Box>> boxes(ranks);
  for (auto& mine : boxes) {
    std::generate_n(std::back_inserter(mine), random() % 4, [&] { return Box{range(), range()}; });
  }
  return boxes;
}

void OnThreads(int ranks, const std::function<void(const Communicator&)>& work) {
  reference::ThreadRanks cluster(ranks);
  std::vector<std::future<void>> threads(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    threads[rank] = std::async(std::launch::async, work, cluster.CommunicatorOf(rank));
  }
  std::for_each(threads.begin(), threads.end(), std::mem_fn(&std::future<void>::get));
}

TEST(MoveBoxes, GivesEachWantedNodeFromEachHolderInOrder) {
  for (int seed = 0; seed < 120; ++seed) {
    std::mt19937 random(seed);
    const int ranks = 1 + seed % 5;
    const auto held = RandomBoxes(ranks, random);
    const auto wanted = RandomBoxes(ranks, random);
    OnThreads(ranks, [&](const Communicator& communicator) {
      const int me = communicator.rank;
      // By the wanted box, the column and the row.
      std::map<std::array<Index, 3>, std::vector<Stamp>> expected;
      for (Index to = 0; to < static_cast<Index>(wanted[me].size()); ++to) {
        for (int rank = 0; rank < ranks; ++rank) {
          for (std::size_t from = 0; from < held[rank].size(); ++from) {
            for (const Stamp& stamp : StampsOf(held[rank][from], rank, from)) {
              if (wanted[me][to].Holds(stamp[0], stamp[1])) {
                expected[{to, stamp[0], stamp[1]}].push_back(stamp);
              }
            }
          }
        }
      }
      decltype(expected) found;
      MoveBoxes(
          held[me], wanted[me],
          [&](const Transfer& transfer) { return StampsOf(transfer.nodes, me, transfer.held); },
          [&](const Transfer& transfer, const std::vector<Stamp>& stamps) {
            for (const Stamp& node : StampsOf(transfer.nodes, 0, 0)) {
              found[{static_cast<Index>(transfer.wanted), node[0], node[1]}].push_back(
                  stamps.at(transfer.nodes.At(node[0], node[1])));
            }
          },
          communicator, seed % 2 == 0 ? 25 : 1 << 20);
      EXPECT_EQ(found, expected) << "seed " << seed << ", rank " << me;
    });
  }
}

TEST(MoveBoxes, HoldsOneRoundInMemory) {
  OnThreads(2, [](const Communicator& communicator) {
    const auto half = [](Index rank) { return Box{Range{0, 50}.Moved(50 * rank), {0, 100}}; };
    Index inFlight = 0;
    Index written = 0;
    MoveBoxes(
        {half(communicator.rank)}, {half(1 - communicator.rank)},
        [&](const Transfer& transfer) {
          EXPECT_LE(inFlight += transfer.nodes.Size(), 500);
          return std::vector<char>(transfer.nodes.Size());
        },
        [&](const Transfer& transfer, const std::vector<char>&) {
          inFlight = 0;
          written += transfer.nodes.Size();
        },
        communicator, 500);
    EXPECT_EQ(written, 5000);
  });
}

TEST(MoveBoxes, RaisesTheFaultOfOneRankOnAll) {
  for (const bool inRead : {true, false}) {
    OnThreads(3, [&](const Communicator& communicator) {
      const auto failIf = [&](bool here) {
        if (here && communicator.rank == 1) {
          throw Error("fault");
        }
      };
      const auto read = [&](const Transfer&) {
        failIf(inRead);
        return std::vector<char>(1);
      };
      const auto write = [&](const Transfer&, const std::vector<char>&) { failIf(!inRead); };
      const std::vector<Box> node = {{{0, 1}, {0, 1}}};
      EXPECT_THROW(MoveBoxes(node, node, read, write, communicator), Error);
    });
  }
}

} // namespace
} // namespace hillshade
