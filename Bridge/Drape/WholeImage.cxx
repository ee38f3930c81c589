#include "Bridge/Drape/WholeImage.h"

#include "Bridge/Ranks/Cluster.h"
#include "Core/Ranks/MoveBoxes.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

/// What a rank tells the others about its piece of the image.
struct ImagePiece {
  Box owned;
  Point2 origin;
  Point2 alongRow;
  Point2 alongColumn;
  ValueType type;
  int components;
};

/// A piece's pixels in the whole image, without its ghosts, where a filter's results may be wrong.
Box OwnedPixels(const Block& piece, const Field& pixels) {
  const Grid& grid = *piece.grid;
  vtkUnsignedCharArray* ghosts = piece.nodes->GetPointGhostArray();
  const std::uint8_t* flags = ghosts ? ghosts->GetPointer(0) : nullptr;
  Box owned;
  for (Index j = 0; j < grid.rows.Size(); ++j) {
    Range columns;
    for (Index i = 0; i < grid.columns.Size(); ++i) {
      if (!flags || (flags[pixels.layout.At(i, j)] & vtkDataSetAttributes::DUPLICATEPOINT) == 0) {
        columns = columns | Range{i, i + 1};
      }
    }
    owned = owned | Box{columns, {j, j + 1}};
  }
  return owned.Moved(grid.firstNode[0], grid.firstNode[1]);
}

Axis JoinedAxis(const Grid* mine, int axis, const Range& whole) {
  struct Node {
    Index index;
    double position;
  };
  std::vector<Node> nodes;
  const Axis* along = !mine ? nullptr : axis == 0 ? &mine->columns : &mine->rows;
  for (Index node = 0; along && node < along->Size(); ++node) {
    nodes.push_back({mine->firstNode[axis] + node, (*along)[node]});
  }
  std::vector<double> positions(whole.Size(), Missing);
  for (const auto& [index, position] : GatherRecords(nodes, GatherFromRanks)) {
    if (whole.Holds(index)) {
      positions[index - whole.begin] = position;
    }
  }
  return Axis(positions);
}

template <class T>
OwnedField JoinedPixels(const Grid* mine, const Field& pixels, const Box& owned, const Box& whole) {
  OwnedField joined;
  OnAllRanks([&] { joined = OwnedField::Of<T>(whole.columns.Size(), whole.rows.Size()); });
  T* all = joined.Values<T>();
  std::fill_n(all, whole.Size(), std::numeric_limits<T>::quiet_NaN());
  for (Index j = owned.rows.begin; j < owned.rows.end; ++j) {
    for (Index i = owned.columns.begin; i < owned.columns.end; ++i) {
      all[whole.At(i, j)] = PixelOf<T>(pixels, i - mine->firstNode[0], j - mine->firstNode[1]);
    }
  }
  MoveBoxes(
      {owned}, {whole},
      [&](const Transfer& transfer) {
        std::vector<T> values(transfer.nodes.Size());
        CopyBox(transfer.nodes, all, whole, values.data(), transfer.nodes);
        return values;
      },
      [&](const Transfer& transfer, const std::vector<T>& values) {
        CopyBox(transfer.nodes, values.data(), transfer.nodes, all, whole);
      },
      Ranks());
  return joined;
}

} // namespace

std::optional<Grid> WholeImage(const Block* piece, const Field& pixels,
                               std::shared_ptr<void>& memory) {
  if (RankCount() == 1) {
    std::optional<Grid> image = piece ? piece->grid : std::nullopt;
    if (image) {
      image->heights = pixels;
    }
    return image;
  }
  const Grid* mine = piece ? &*piece->grid : nullptr;
  const Box owned = piece ? OwnedPixels(*piece, pixels) : Box();
  std::vector<ImagePiece> pieces;
  if (!owned.Empty()) {
    pieces.push_back(
        {owned, mine->origin, mine->alongRow, mine->alongColumn, pixels.type, pixels.components});
  }
  pieces = GatherRecords(pieces, GatherFromRanks);
  if (pieces.empty()) {
    return std::nullopt;
  }
  const ImagePiece& first = pieces.front();
  Box whole;
  for (const ImagePiece& other : pieces) {
    if (other.origin != first.origin || other.type != first.type) {
      throw Error("Its pieces are not parts of one grid. Apply Resample To Image first.");
    }
    whole = whole | other.owned;
  }
  Field kind;
  kind.type = first.type;
  kind.components = first.components;
  const OwnedField joined = VisitPixelType(
      kind, [&](auto zero) { return JoinedPixels<decltype(zero)>(mine, pixels, owned, whole); });
  memory = joined.memory;
  return Grid{JoinedAxis(mine, 0, whole.columns),
              JoinedAxis(mine, 1, whole.rows),
              first.origin,
              first.alongRow,
              first.alongColumn,
              joined.field};
}

} // namespace hillshade
