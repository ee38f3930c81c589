#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Occlusion/EvenHeights.h"

#include <deque>

namespace hillshade {

/// A copy of each rank's pieces, joined into as few rectangles as they tile. A sweep hands its
/// lines from each piece to all later ones in reach, so many small pieces would cost far more than
/// one.
class JoinedPieces {
public:
  /// Collective.
  explicit JoinedPieces(const EvenHeights& pieces);

  EvenHeights& Relief() { return *relief; }
  /// A value for each node of each joined piece. Collective.
  template <class Value>
  std::vector<Buffer<Value>> Allocate() const {
    std::vector<Buffer<Value>> values;
    relief->mosaic.GetCommunicator().together([&] {
      for (const Box& box : boxes) {
        values.emplace_back(box.Size());
      }
    });
    return values;
  }

  /// Copies those of one of the original pieces.
  template <class Value>
  void Return(const std::vector<Buffer<Value>>& values, std::size_t piece, Value* own) const {
    const auto& [nodes, box] = places[piece];
    for (Index j = nodes.rows.begin; j < nodes.rows.end; ++j) {
      std::copy_n(&values[box][boxes[box].At(nodes.columns.begin, j)], nodes.columns.Size(),
                  own + nodes.At(nodes.columns.begin, j));
    }
  }

private:
  void JoinAlong(int axis);
  void CopyHeights(const Mosaic& mosaic);

  std::vector<Box> boxes;
  /// Each original piece's nodes, and which of the boxes holds them.
  std::vector<std::pair<Box, std::size_t>> places;
  std::vector<Buffer<double>> heights;
  std::deque<Grid> grids;
  std::optional<EvenHeights> relief;
};

} // namespace hillshade
