#include "Representations/Mesh/MeshLevels.h"

#include "Representations/Mesh/Rounds.h"

namespace hillshade {
namespace {

/// For pieces that are out of sight.
constexpr std::size_t SpareBytes = 32'000'000;

ShapeNeeds NeedsOf(const DrawStyle& style) {
  return {style.contourInterval > 0, style.opacity < 1};
}

/// While the camera moves, a level that is somewhat off is better than a wait.
bool Serves(const std::optional<MeshDetail>& held, const MeshDetail& wanted, bool isMoving) {
  return held && (*held == wanted || (isMoving && std::abs(held->level - wanted.level) <= 3));
}

} // namespace

MeshLevels::MeshLevels(const DrawnMeshes& drawn, const PatchTriangles::Origin& from,
                       const DrawStyle& style)
    : meshes(drawn), origin(from), edges(style.edges), needs(NeedsOf(style)),
      levels(meshes.Pieces().size()), shapes(levels.size()) {}

bool MeshLevels::Suits(const DrawStyle& style) const {
  const ShapeNeeds wanted = NeedsOf(style);
  return edges == style.edges && needs.heights == wanted.heights &&
         needs.singleLayer == wanted.singleLayer;
}

void MeshLevels::ForgetColors() {
  for (Level& level : levels) {
    level.hasColors = false;
  }
}

MeshLevels::Made MeshLevels::Make(std::size_t piece, const MeshDetail& detail,
                                  const MeshColors& colors) const {
  MeshPatch patch = meshes.PatchOf(meshes.Pieces()[piece]);
  const bool hasShape = levels[piece].patch.texture && levels[piece].detail == detail;
  const auto chart = detail.full ? std::nullopt
                     : hasShape  ? levels[piece].patch.chart
                                 : Chart::Of(patch, meshes.Frame(), detail.Texel());
  const auto shape = chart && !hasShape ? Simplify(patch, *chart, needs) : std::nullopt;
  colors.Color(meshes.Pieces()[piece], patch);
  Made made;
  if (chart && (shape || hasShape)) {
    made = {{}, *chart, PaintChart(patch, *chart), !patch.classes.empty()};
  }
  if (made.texels.empty()) {
    made.triangles.emplace(patch, origin, edges);
  } else if (shape) {
    made.triangles.emplace(*shape, origin);
  }
  return made;
}

std::vector<const UploadedPatch*>
MeshLevels::InView(vtkRenderer* renderer, const ViewCamera& camera, const MeshColors& colors) {
  ++frame;
  std::vector<const UploadedPatch*> seen;
  std::vector<std::pair<std::size_t, MeshDetail>> missing;
  for (std::size_t piece = 0; piece < levels.size(); ++piece) {
    if (const auto detail = meshes.DetailOf(meshes.Pieces()[piece], camera.projection)) {
      Level& level = levels[piece];
      const MeshDetail wanted = edges ? MeshDetail() : *detail;
      level.lastFrame = frame;
      seen.push_back(&level.patch);
      if (!level.hasColors || !Serves(level.detail, wanted, camera.isMoving)) {
        missing.emplace_back(piece, wanted);
      }
    }
  }
  if (!missing.empty()) {
    EvictUnseen();
  }
  MakeInRounds(
      missing.size(),
      [&](std::size_t k) { return Make(missing[k].first, missing[k].second, colors); },
      [&](std::size_t k, Made& made) {
        Level& level = levels[missing[k].first];
        level.detail = missing[k].second;
        level.hasColors = true;
        level.patch.texture = nullptr;
        if (made.triangles) {
          level.patch.Upload(renderer, *made.triangles);
        }
        if (!made.texels.empty()) {
          level.patch.Upload(renderer, made.chart, made.texels, made.hasClasses);
        }
      });
  return seen;
}

void MeshLevels::EvictUnseen() {
  std::vector<Level*> unseen;
  for (Level& level : levels) {
    if (level.lastFrame != frame) {
      unseen.push_back(&level);
    }
  }
  std::sort(unseen.begin(), unseen.end(),
            [](const Level* a, const Level* b) { return a->lastFrame > b->lastFrame; });
  std::size_t bytes = 0;
  for (Level* level : unseen) {
    if ((bytes += level->patch.Bytes()) > SpareBytes) {
      *level = {};
    }
  }
}

std::vector<const PatchTriangles*> MeshLevels::ShapesInView(const Projection& camera,
                                                            bool isMoving) {
  std::vector<const PatchTriangles*> seen;
  std::vector<std::pair<std::size_t, MeshDetail>> missing;
  for (std::size_t piece = 0; piece < shapes.size(); ++piece) {
    const auto detail = meshes.DetailOf(meshes.Pieces()[piece], camera);
    if (!detail) {
      shapes[piece] = {};
      continue;
    }
    seen.push_back(&shapes[piece].triangles);
    if (!Serves(shapes[piece].detail, *detail, isMoving)) {
      missing.emplace_back(piece, *detail);
    }
  }
  ForEachOnThreads(missing.size(), [&](std::size_t k) {
    const auto& [piece, detail] = missing[k];
    const MeshPatch patch = meshes.PatchOf(meshes.Pieces()[piece]);
    const auto chart =
        detail.full ? std::nullopt : Chart::Of(patch, meshes.Frame(), detail.Texel());
    const auto shape = chart ? Simplify(patch, *chart, {true, false}) : std::nullopt;
    shapes[piece] = {detail, {shape ? *shape : patch, origin}};
  });
  return seen;
}

} // namespace hillshade
