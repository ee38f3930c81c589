#pragma once

#include "Core/Grid/Box.h"
#include "Core/Ranks/AllToAll.h"

namespace hillshade {

/// The nodes that a held box gives to a wanted box.
struct Transfer {
  Box nodes;
  /// The place of each box in its rank's list.
  std::size_t held;
  std::size_t wanted;
  /// The rank that wants them.
  int to;
};

/// This rank's transfers in each round, for MoveBoxes. Collective.
std::vector<std::vector<Transfer>> PlanTransfers(const std::vector<Box>& held,
                                                 const std::vector<Box>& wanted,
                                                 const Communicator& communicator,
                                                 Index nodesPerRound);

/// Each rank holds some boxes of one lattice and wants others; this moves the values where they
/// overlap. On the holder, `read(transfer)` returns a vector of plain values, or an empty one to
/// withhold them. On the rank that wants them, `write(transfer, values)` receives that vector.
///
/// A node that several boxes hold is written once for each, in the order of their ranks and lists.
/// To bound memory, rows are moved in rounds in which the average rank sends about `nodesPerRound`.
/// Collective; if `read` or `write` throws on one rank, this throws on all.
template <class Read, class Write>
void MoveBoxes(const std::vector<Box>& held, const std::vector<Box>& wanted, const Read& read,
               const Write& write, const Communicator& communicator,
               Index nodesPerRound = Index{1} << 22) {
  using Value = typename std::invoke_result_t<Read, Transfer>::value_type;
  for (const auto& round : PlanTransfers(held, wanted, communicator, nodesPerRound)) {
    std::vector<Message<Value, Transfer>> outgoing;
    communicator.together([&] {
      for (const Transfer& transfer : round) {
        if (auto values = read(transfer); !values.empty()) {
          outgoing.push_back({transfer.to, transfer, std::move(values)});
        }
      }
    });
    auto incoming = AllToAll(std::move(outgoing), communicator);
    communicator.together([&] {
      for (auto& message : incoming) {
        write(message.label, std::move(message.records));
      }
    });
  }
}

/// Copies the nodes `part` from a row-major array over one box to an array over another. Each node
/// has `width` values.
template <class Value>
void CopyBox(const Box& part, const Value* from, const Box& fromBox, Value* to, const Box& toBox,
             Index width = 1) {
  for (Index row = part.rows.begin; row < part.rows.end; ++row) {
    std::copy_n(from + width * fromBox.At(part.columns.begin, row), width * part.columns.Size(),
                to + width * toBox.At(part.columns.begin, row));
  }
}

} // namespace hillshade
