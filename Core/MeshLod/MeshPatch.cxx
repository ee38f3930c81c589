#include "Core/MeshLod/MeshPatch.h"

#include "Core/Mesh/Rim.h"

#include <numeric>
#include <utility>

namespace hillshade {
namespace {

/// Numbers nodes in the order of their first use. A standard map would take most of a frame's time.
class Renumbering {
public:
  /// `found` receives the nodes, of which there will be about `expected`.
  Renumbering(std::vector<Index>& found, std::size_t expected) : nodes(found) {
    nodes.reserve(expected);
    Resize(expected);
  }

  MeshPatch::Id Of(Index node) {
    MeshPatch::Id& slot = SlotOf(node);
    if (slot != Free) {
      return slot;
    }
    const auto number = slot = static_cast<MeshPatch::Id>(nodes.size());
    nodes.push_back(node);
    if (2 * nodes.size() > slots.size()) {
      Resize(nodes.size());
    }
    return number;
  }

private:
  static constexpr MeshPatch::Id Free = 0xffffffff;

  MeshPatch::Id& SlotOf(Index node) {
    std::size_t at = static_cast<std::uint64_t>(node) * 0x9E3779B97F4A7C15U >> shift;
    while (slots[at] != Free && nodes[slots[at]] != node) {
      at = (at + 1) & (slots.size() - 1);
    }
    return slots[at];
  }

  void Resize(std::size_t count) {
    const int bits = std::ilogb(static_cast<double>(count + 1)) + 3;
    shift = 64 - bits;
    slots.assign(std::size_t{1} << bits, Free);
    for (MeshPatch::Id number = 0; number < nodes.size(); ++number) {
      SlotOf(nodes[number]) = number;
    }
  }

  std::vector<Index>& nodes;
  std::vector<MeshPatch::Id> slots;
  int shift = 0;
};

} // namespace

MeshPatch::MeshPatch(const Polygons& polygons, const std::vector<Index>& faces,
                     const PlaceNodes& place)
    : cells(faces.size()), starts(faces.size() + 1) {
  for (std::size_t k = 0; k < faces.size(); ++k) {
    const Index face = faces[k];
    cells[k] = polygons.CellOf(face);
    starts[k + 1] = starts[k] + static_cast<Id>(polygons.sides > 0 ? polygons.sides
                                                                   : polygons.starts[face + 1] -
                                                                         polygons.starts[face]);
  }
  // In a loop of its own, many reads from afar are under way at once.
  std::vector<Index> used(starts.back());
  Index* next = used.data();
  polygons.Visit(
      static_cast<Index>(faces.size()), [list = faces.data()](Index k) { return list[k]; },
      [&](Index, const Index* around, Index count) {
        for (Index k = 0; k < count; ++k) {
          *next++ = around[k];
        }
      });
  Renumbering numbers(nodes, used.size() / 4);
  corners.resize(used.size());
  std::transform(used.begin(), used.end(), corners.begin(),
                 [&](Index node) { return numbers.Of(node); });
  places.resize(nodes.size());
  heights.resize(nodes.size());
  place(nodes.data(), PointCount(), places.data(), heights.data());
}

MeshPatch::Id MeshPatch::CopyPoint(const MeshPatch& from, Id point) {
  nodes.push_back(from.nodes[point]);
  places.push_back(from.places[point]);
  heights.push_back(from.heights[point]);
  if (!from.colors.empty()) {
    colors.push_back(from.colors[point]);
  }
  if (!from.classes.empty()) {
    classes.push_back(from.classes[point]);
  }
  return PointCount() - 1;
}

void MeshPatch::CloseFace(Index cell) {
  if (corners.size() > starts.back()) {
    starts.push_back(static_cast<Id>(corners.size()));
    cells.push_back(cell);
  }
}

std::vector<std::uint32_t> MeshPatch::Rim() const {
  std::vector<std::uint32_t> marks(PointCount());
  for (Id face = 0; face < FaceCount(); ++face) {
    MarkRim(&corners[starts[face]], starts[face + 1] - starts[face], marks.data());
  }
  return marks;
}

MeshPatch MeshPatch::Split() const {
  const auto atCorners = [&](const auto& values) {
    std::decay_t<decltype(values)> picked(values.empty() ? 0 : corners.size());
    for (std::size_t k = 0; k < picked.size(); ++k) {
      picked[k] = values[corners[k]];
    }
    return picked;
  };
  MeshPatch split;
  split.nodes = atCorners(nodes);
  split.places = atCorners(places);
  split.heights = atCorners(heights);
  split.colors = atCorners(colors);
  split.classes = atCorners(classes);
  split.cells = cells;
  split.starts = starts;
  split.corners.resize(corners.size());
  std::iota(split.corners.begin(), split.corners.end(), 0);
  return split;
}

void CutAtShore(MeshPatch& patch, const std::vector<double>& values, double highestDry) {
  using Id = MeshPatch::Id;
  const auto isWet = [&](Id point) { return values[point] > highestDry; };
  // Both sides count from the wet end, so that they find the very same place.
  const auto addShore = [&](Id wet, Id dry, Id like) {
    // A dry node that holds 0 or nothing does not tell where the shore is.
    const double share = std::isnan(values[dry]) || values[dry] == 0
                             ? 0.5
                             : (values[wet] - highestDry) / (values[wet] - values[dry]);
    patch.corners.push_back(patch.CopyPoint(patch, like));
    patch.places.back() = patch.places[wet] + (patch.places[dry] - patch.places[wet]) * share;
    patch.heights.back() = patch.heights[wet] + (patch.heights[dry] - patch.heights[wet]) * share;
  };
  const auto addSide = [&](const std::array<Id, 3>& triangle, bool wet) {
    for (int k = 0; k < 3; ++k) {
      const Id from = triangle[k];
      const Id to = triangle[(k + 1) % 3];
      if (isWet(from) == wet) {
        patch.corners.push_back(from);
      }
      if (isWet(from) != isWet(to)) {
        addShore(isWet(from) ? from : to, isWet(from) ? to : from, isWet(from) == wet ? from : to);
      }
    }
  };
  const std::vector<Index> cells = std::exchange(patch.cells, {});
  const std::vector<Id> starts = std::exchange(patch.starts, {0});
  const std::vector<Id> corners = std::exchange(patch.corners, {});
  for (std::size_t face = 0; face < cells.size(); ++face) {
    const Id* begin = corners.data() + starts[face];
    const Id* end = corners.data() + starts[face + 1];
    if (std::all_of(begin, end, isWet) || std::none_of(begin, end, isWet)) {
      patch.corners.insert(patch.corners.end(), begin, end);
      patch.CloseFace(cells[face]);
      continue;
    }
    for (const Id* corner = begin + 2; corner < end; ++corner) {
      for (const bool wet : {false, true}) {
        addSide({*begin, corner[-1], *corner}, wet);
        patch.CloseFace(cells[face]);
      }
    }
  }
}

} // namespace hillshade
