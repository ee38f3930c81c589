#pragma once

#include "Core/Base/Types.h"

#include <cstring>
#include <memory>
#include <vector>

namespace hillshade {

/// A view of integers of 32 or 64 bits.
struct IdList {
  const void* data = nullptr;
  bool wide = true;

  Index operator[](Index index) const {
    // VTK's 64-bit type is not the same type as Index on every platform.
    Index value = 0;
    if (wide) {
      std::memcpy(&value, static_cast<const char*>(data) + 8 * index, sizeof value);
      return value;
    }
    return static_cast<const std::int32_t*>(data)[index];
  }
};

/// The faces of a mesh, which can be read in any order and on any thread.
struct Polygons {
  /// The quads of a lattice. If `turn` is not 0, each row is a ring of that many nodes.
  static Polygons OfLattice(Index columns, Index nodes, Index turn = 0);

  Index count = 0;
  /// The corners of one face after another, in order around each.
  IdList corners;
  /// How many each face has; or 0, and then `starts` says where each begins and the last ends.
  Index sides = 0;
  IdList starts;
  /// The cell of the dataset that each face is part of. Without them, faces are cells in order.
  const Index* cells = nullptr;
  Index firstCell = 0;
  /// Keeps the lists alive where they are not the dataset's own.
  std::shared_ptr<const void> copy;

  /// A lattice has no lists.
  Index columns = 0;
  Index turn = 0;

  Index QuadsPerRow() const { return turn > 0 ? turn : columns - 1; }

  /// A face that closes a ring is no cell, so it takes the id of the last in its row.
  Index CellOf(Index face) const {
    if (turn > 0) {
      return face / turn * (columns - 1) + std::min(face % turn, columns - 2);
    }
    return cells ? cells[face] : firstCell + face;
  }

  /// Calls `visit(face, corners, count)` for the faces `faceAt(0)` to `faceAt(faces - 1)`.
  template <class FaceAt, class Visitor>
  void Visit(Index faces, const FaceAt& faceAt, const Visitor& visit) const;

  template <class Visitor>
  void ForEach(Index begin, Index end, const Visitor& visit) const {
    Visit(
        end - begin, [begin](Index k) { return begin + k; }, visit);
  }
};

/// Collects faces that no dataset holds in one list.
class PolygonList {
public:
  void Add(Index cell, const Index* nodes, Index count);
  /// Leaves this empty.
  Polygons Release();

private:
  std::vector<Index> starts = {0};
  std::vector<Index> corners;
  std::vector<Index> cells;
};

template <class FaceAt, class Visitor>
void Polygons::Visit(Index faces, const FaceAt& faceAt, const Visitor& visit) const {
  if (columns > 0) {
    for (Index k = 0, perRow = QuadsPerRow(); k < faces; ++k) {
      const Index face = faceAt(k);
      const Index row = face / perRow * columns;
      const Index column = face % perRow;
      const Index next = row + (column + 1 == turn ? 0 : column + 1);
      const Index quad[] = {row + column, next, next + columns, row + column + columns};
      visit(face, quad, Index{4});
    }
  } else if (sides == 3) {
    for (Index k = 0; k < faces; ++k) {
      const Index face = faceAt(k);
      const Index triangle[] = {corners[3 * face], corners[3 * face + 1], corners[3 * face + 2]};
      visit(face, triangle, Index{3});
    }
  } else {
    std::vector<Index> nodes;
    for (Index k = 0; k < faces; ++k) {
      const Index face = faceAt(k);
      const Index start = sides > 0 ? sides * face : starts[face];
      const Index size = sides > 0 ? sides : starts[face + 1] - start;
      nodes.resize(std::max<std::size_t>(nodes.size(), size));
      for (Index corner = 0; corner < size; ++corner) {
        nodes[corner] = corners[start + corner];
      }
      visit(face, nodes.data(), size);
    }
  }
}

} // namespace hillshade
