#include "Representations/Grid/LevelDrawing.h"

namespace hillshade {
namespace {

PieceInWhole AllOf(const LevelSource& source) {
  return {&*source.Lattice(), {}, source.ShapeOf(0).nodes};
}

/// Patches in Relief whose heights are read at their own level of detail.
class LevelPatches : public Patches {
public:
  /// `all` are the heights of the overview and the samples.
  LevelPatches(LevelWindows& source, const Interval& all)
      : Patches(AllOf(source.Source()), all.Empty() ? 0 : all.Middle()), windows(source),
        whole(all) {}

private:
  /// That of the tile above the one that a patch is the whole of, and so is read anyway.
  QuadKey SquareOf(const QuadKey& patch) const {
    const int level = std::max(0, patch.level + QuadBits() - TileBits + 1);
    const int up = level + TileBits - QuadBits() - patch.level;
    return {level, patch.x >> up, patch.y >> up};
  }

  Interval HeightsOf(const QuadKey& patch) const override {
    if (patch.level == TopLevel()) {
      return whole;
    }
    const Range columns = NodesOf(patch, 0, false);
    const Range rows = NodesOf(patch, 1, false);
    const QuadKey square = SquareOf(patch);
    const Interval seen =
        windows.Of(square).HeightsIn({PlaceOf(columns.begin), PlaceOf(rows.begin)},
                                     {PlaceOf(columns.Last()), PlaceOf(rows.Last())});
    if (square.level == 0) {
      return seen;
    }
    // A coarse level lacks the summits, and may lack a whole island.
    const double margin = seen.Length() / 4;
    return seen.Empty() ? whole : Interval{seen.low - margin, seen.high + margin};
  }

  void Lift(const QuadKey& key, Patch& patch) const override {
    LevelWindow& window = windows.Of(SquareOf(key));
    const auto heightAt = [&](Index i, Index j) {
      return window.HeightAt({PlaceOf(i), PlaceOf(j)}) - Datum();
    };
    for (const Index j : patch.nodes[1]) {
      for (const Index i : patch.nodes[0]) {
        patch.heights.push_back(static_cast<float>(heightAt(i, j)));
      }
    }
    patch.error[2] = HeightError(patch, heightAt);
  }

  LevelWindows& windows;
  Interval whole;
};

} // namespace

LevelDrawing::LevelDrawing(const Scene& scene)
    : GridDrawing(scene, scene.terrain->Parts().front(), AllOf(*scene.levels), nullptr),
      windows(scene) {}

void LevelDrawing::MakePatches(bool relief) {
  patches = relief ? std::make_unique<LevelPatches>(windows, windows.Source().HeightRange())
                   : std::make_unique<Patches>(*inWhole.lattice, inWhole, std::nullopt);
}

DrawList LevelDrawing::Plan(const Projection& projection, double coarseness) {
  windows.Trim();
  DrawList list = GridDrawing::Plan(projection, coarseness);
  for (const DrawList::Batch& batch : list.batches) {
    windows.Keep(batch.tile);
  }
  return list;
}

void LevelDrawing::Bake(const std::vector<Tile*>& missing) {
  windows.Bake(missing);
}

PickIds LevelDrawing::IdsOf(const Scene&, bool cells) const {
  return {inWhole.drawn, cells};
}

} // namespace hillshade
