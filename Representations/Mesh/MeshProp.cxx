#include "Representations/Mesh/MeshProp.h"

#include "Bridge/Ranks/Cluster.h"
#include "Core/Contours/HeightImage.h"
#include "Core/Lod/GridOnGlobe.h"
#include "Representations/Effects/WindowObjects.h"
#include "Representations/Grid/OpenGL.h"
#include "Representations/Mesh/MeshExport.h"
#include "Representations/Mesh/MeshPicking.h"
#include "Representations/Mesh/Rounds.h"

#include <vtkObjectFactory.h>
#include <vtkOpenGLState.h>
#include <vtkRenderer.h>

namespace hillshade {

vtkStandardNewMacro(MeshProp);

void MeshProp::SetScene(const std::shared_ptr<const Scene>& wanted) {
  const bool same = wanted && !OnAnyRank(!scene || scene->terrain != wanted->terrain);
  scene = wanted;
  if (same) {
    return;
  }
  levels.reset();
  colors.reset();
  looks.clear();
  arrangement.reset();
  walls = {};
  meshes.reset();
  if (scene) {
    meshes.emplace(scene->terrain);
  }
}

void MeshProp::SetLift(std::optional<double> wanted) {
  if (!meshes) {
    return;
  }
  if (const std::pair asked(wanted, style.stage.radius.has_value()); arrangement != asked) {
    levels.reset();
    rim.reset();
    meshes->Arrange(asked.first, asked.second);
    arrangement = asked;
  }
  walls = {};
  uploadedWalls.reset();
  if (style.stage.base && wanted) {
    walls = (rim ? *rim : rim.emplace(*meshes)).Patch(style, *wanted);
  }
  wallBounds.Reset();
  for (const Vector3& place : walls.places) {
    wallBounds.AddPoint(place[0], place[1], place[2]);
  }
}

void MeshProp::SetLooks(const LookOf& lookOf) {
  std::vector<Look> wanted;
  for (const DrawnPart& drawn : meshes->Parts()) {
    wanted.push_back(lookOf(*drawn.part));
  }
  if (colors && wanted == looks) {
    colors->Renew(wanted);
    return;
  }
  looks = wanted;
  colors.emplace(*meshes, looks, scene->derived);
  ++lookCount;
  if (levels) {
    levels->ForgetColors();
  }
}

void MeshProp::IncludeBounds(vtkBoundingBox& bounds) const {
  if (!arrangement || meshes->Spread().box[0].Empty()) {
    return;
  }
  const auto& [x, y, z] = meshes->Spread().box;
  bounds.AddPoint(x.low, y.low, z.low);
  bounds.AddPoint(x.high, y.high, z.high);
  bounds.AddBox(wallBounds);
}

PatchTriangles::Origin MeshProp::Origin() const {
  const auto& [x, y, z] = meshes->Spread().box;
  return {{x.Middle(), y.Middle(), z.Middle()}, meshes->Spread().heights.Middle()};
}

MeshLevels& MeshProp::Levels() {
  return levels && levels->Suits(style) ? *levels : levels.emplace(*meshes, Origin(), style);
}

bool MeshProp::Draw(vtkRenderer* renderer) {
  if (!arrangement || !colors || meshes->Pieces().empty()) {
    return false;
  }
  const ViewCamera camera(renderer, GetMatrix());
  const MeshProgram::Frame frame = {camera, Origin(), std::sqrt(meshes->Spread().squaredRadii.low)};
  if (renderer->GetSelector()) {
    DrawForSelection(renderer, this, style, frame, *scene, *meshes);
    return true;
  }
  std::vector<const UploadedPatch*> patches = Levels().InView(renderer, camera, *colors);
  if (walls.FaceCount() > 0) {
    if (!uploadedWalls) {
      uploadedWalls.emplace().Upload(renderer, {walls, {frame.origin.place, 0}});
    }
    patches.push_back(&*uploadedWalls);
  }
  const auto draw = [&](auto begin, auto end, MeshProgram::Source source) {
    if (begin != end && program.Begin(renderer, this, style, frame, source)) {
      std::for_each(begin, end, [&](const UploadedPatch* patch) { program.Draw(*patch); });
    }
  };
  const auto full =
      std::stable_partition(patches.begin(), patches.end(),
                            [](const UploadedPatch* patch) { return patch->texture != nullptr; });
  draw(patches.begin(), full, MeshProgram::Source::Texture);
  if (style.opacity >= 1) { // a face fades toward a corner without a colour
    WindowOf(renderer)->GetState()->vtkglEnable(GL_BLEND);
  }
  draw(full, patches.end(), MeshProgram::Source::Vertices);
  return true;
}

void MeshProp::DrawHeights(vtkRenderer*, const ViewCamera& camera, HeightImage& image) {
  if (!arrangement) {
    return;
  }
  const PatchTriangles::Origin origin = Origin();
  const auto eye =
      style.stage.radius ? std::optional(EyeOver(camera.whole, EarthRadius)) : std::nullopt;
  Projection inDots = camera.whole;
  inDots.viewport = camera.Dots();
  for (const PatchTriangles* shape : Levels().ShapesInView(inDots, camera.isMoving)) {
    const auto placeOf = [&](const PatchTriangles::Vertex& vertex) {
      return origin.place + Point3{vertex.place[0], vertex.place[1], vertex.place[2]};
    };
    std::vector<HeightImage::Corner> seen;
    seen.reserve(shape->vertices.size());
    for (const PatchTriangles::Vertex& vertex : shape->vertices) {
      seen.emplace_back(camera.whole, placeOf(vertex), image);
    }
    const auto& vertices = shape->vertices;
    for (auto ids = shape->indices.begin(); ids != shape->indices.end(); ids += 3) {
      const Vector3 own = {vertices[ids[0]].height, vertices[ids[1]].height,
                           vertices[ids[2]].height};
      // Through a hole, the far side of a globe would be labelled.
      if (const Vector3 place = placeOf(vertices[ids[0]]); !eye || (*eye - place).Dot(place) > 0) {
        image.Add(seen[ids[0]], seen[ids[1]], seen[ids[2]],
                  [&](const Point3& shares) { return origin.height + own.Dot(shares); });
      }
    }
  }
}

Exported::Shape MeshProp::Export() {
  MeshExport all;
  if (arrangement && colors) {
    const auto make = [&](std::size_t piece) {
      MeshPatch patch = meshes->PatchOf(meshes->Pieces()[piece]);
      colors->Color(meshes->Pieces()[piece], patch);
      return patch;
    };
    MakeInRounds(meshes->Pieces().size(), make,
                 [&](std::size_t, const MeshPatch& patch) { all.Add(patch); });
    all.Add(walls);
  }
  return {all.Result(), nullptr};
}

void MeshProp::ReleaseGraphicsResources(vtkWindow* window) {
  levels.reset();
  uploadedWalls.reset();
  ShaderProp::ReleaseGraphicsResources(window);
}

} // namespace hillshade
