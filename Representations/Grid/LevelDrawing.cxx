#include "Representations/Grid/LevelDrawing.h"

#include "Bridge/Pipeline/Redraw.h"
#include "Bridge/Ranks/Cluster.h"
#include "Representations/Effects/WindowObjects.h"
#include "Representations/Grid/OpenGL.h"

#include <vtkOpenGLState.h>
#include <vtkRenderer.h>

namespace hillshade {
namespace {

PieceInWhole AllOf(const LevelSource& source) {
  return {&*source.Lattice(), {}, source.ShapeOf(0).nodes};
}

/// Patches in Relief whose heights are read at their own level of detail.
class LevelPatches : public Patches {
public:
  /// `all` are the heights of the overview and the samples.
  LevelPatches(LevelWindows& source, const Interval& all, const Subdivision& parts)
      : Patches(AllOf(source.Source()), all.Empty() ? 0 : all.Middle(), parts), windows(source),
        whole(all) {}

private:
  /// That of the tile above the one that a patch is the whole of, and so is read anyway.
  QuadKey SquareOf(const QuadKey& patch) const {
    const int own = patch.level + QuadBits() - TileBits - GetSubdivision().bits;
    const int level = std::max(0, own + 1);
    const int up = level - own;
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

/// Confines the drawing to this rank's rows, and in the end asks for another frame if need be.
class LevelDrawing::Frame {
public:
  Frame(LevelDrawing& drawn, vtkRenderer* renderer, vtkOpenGLState* state)
      : drawing(drawn), scissor(state), test(state, GL_SCISSOR_TEST) {
    int viewport[4];
    state->vtkglGetIntegerv(GL_VIEWPORT, viewport);
    const int first = viewport[3] * ThisRank() / RankCount();
    const int end = viewport[3] * (ThisRank() + 1) / RankCount();
    if (RankCount() > 1) {
      state->vtkglEnable(GL_SCISSOR_TEST);
      state->vtkglScissor(viewport[0], viewport[1] + first, viewport[2], end - first);
    }
    // A patch's triangles depend on its neighbours.
    constexpr double rim = 96;
    drawing.band = {std::max(-1.0, 2 * (first - rim) / viewport[3] - 1),
                    std::min(1.0, 2 * (end + rim) / viewport[3] - 1)};
    alone.emplace();
    renderer->InvokeEvent(RedrawPromise::Event, &promise);
    if (drawing.windows.BeginFrame(!promise.ask)) {
      drawing.patches->Forget();
    }
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  ~Frame() {
    if (promise.ask && std::uncaught_exceptions() == 0 && !drawing.windows.IsComplete()) {
      promise.ask(drawing.windows.WatchForNews());
    }
  }

private:
  LevelDrawing& drawing;
  vtkOpenGLState::ScopedglScissor scissor;
  vtkOpenGLState::ScopedglEnableDisable test;
  std::optional<Alone> alone;
  RedrawPromise promise;
};

LevelDrawing::LevelDrawing(const Scene& scene)
    : GridDrawing(scene, scene.terrain->Parts().front(), AllOf(*scene.levels), nullptr),
      windows(scene) {
  if (const FineDrape* drape = scene.derived ? scene.derived->Fine() : nullptr) {
    subdivision = DrapeTiles(part.surface, inWhole, *drape).GetSubdivision();
  }
}

void LevelDrawing::MakePatches(bool relief) {
  patches =
      relief ? std::make_unique<LevelPatches>(windows, windows.Source().HeightRange(), subdivision)
             : std::make_unique<Patches>(*inWhole.lattice, inWhole, std::nullopt, subdivision);
}

std::shared_ptr<void> LevelDrawing::BeginFrame(vtkRenderer* renderer) {
  auto* window = WindowOf(renderer);
  return std::make_shared<Frame>(*this, renderer, window->GetState());
}

DrawList LevelDrawing::Plan(const Projection& projection, double coarseness) {
  Projection own = projection;
  own.band = band;
  DrawList list = GridDrawing::Plan(own, coarseness);
  std::vector<QuadKey> keys;
  for (const DrawList::Batch& batch : list.batches) {
    keys.push_back(batch.tile);
  }
  windows.Keep(keys);
  return list;
}

void LevelDrawing::Bake(const std::vector<Tile*>& missing) {
  windows.Bake(missing);
}

NodeHeights LevelDrawing::HeightsUnder(const QuadKey& tile) {
  return [&window = windows.ToSample(tile)](Index column, Index row) {
    return window.GroundAt({static_cast<double>(column), static_cast<double>(row)});
  };
}

PickIds LevelDrawing::IdsOf(const Scene&, bool cells) const {
  return {inWhole.drawn, cells};
}

} // namespace hillshade
