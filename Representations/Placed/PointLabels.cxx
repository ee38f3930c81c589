#include "Representations/Placed/PointLabels.h"

#include "Representations/Placed/LabelImage.h"

#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper2D.h>
#include <vtkPropCollection.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkTexture.h>

namespace hillshade {
namespace {

/// No more fit a page, and measuring a text takes a while.
constexpr std::size_t MostLabelsTried = 2000;

vtkSmartPointer<vtkTexturedActor2D> ActorOfImage(vtkImageData* image) {
  const vtkNew<vtkPoints> corners;
  const vtkNew<vtkFloatArray> inImage;
  inImage->SetNumberOfComponents(2);
  for (const auto& [x, y] : {Point2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    corners->InsertNextPoint(x * image->GetDimensions()[0], y * image->GetDimensions()[1], 0);
    inImage->InsertNextTuple2(x, y);
  }
  const vtkNew<vtkCellArray> cells;
  cells->InsertNextCell({0, 1, 2, 3});
  const vtkNew<vtkPolyData> quad;
  quad->SetPoints(corners);
  quad->SetPolys(cells);
  quad->GetPointData()->SetTCoords(inImage);
  const vtkNew<vtkPolyDataMapper2D> mapper;
  mapper->SetInputData(quad);
  const vtkNew<vtkTexture> texture;
  texture->SetInputData(image);
  const auto actor = vtkSmartPointer<vtkTexturedActor2D>::New();
  actor->SetMapper(mapper);
  actor->SetTexture(texture);
  return actor;
}

/// The cartographer's order of preference: upper right first, then the other corners, then above
/// and below.
std::array<Box, 6> PlacesAround(const Box& marker, const std::array<Index, 2>& size) {
  const Box label = {{0, size[0]}, {0, size[1]}};
  const Index right = marker.columns.end;
  const Index left = marker.columns.begin - size[0];
  const Index middle = (marker.rows.begin + marker.rows.end) / 2;
  const Index upper = middle - size[1] / 5;
  const Index lower = middle - size[1] * 4 / 5;
  return {label.Moved(right, upper),
          label.Moved(left, upper),
          label.Moved(right, lower),
          label.Moved(left, lower),
          label.Moved((left + right) / 2, marker.rows.end),
          label.Moved((left + right) / 2, marker.rows.begin - size[1])};
}

bool MeetsAny(const Box& box, const std::vector<Box>& others) {
  return std::any_of(others.begin(), others.end(),
                     [&](const Box& other) { return !(box & other).Empty(); });
}

} // namespace

vtkStandardNewMacro(PointLabels);

std::vector<PointLabels::Anchor> PointLabels::AnchorsIn(vtkRenderer* renderer) const {
  vtkCamera* camera = renderer->GetActiveCamera();
  double toView[16];
  double toClip[16];
  double fromView[16];
  vtkMatrix4x4::Multiply4x4(camera->GetModelViewTransformMatrix()->GetData(),
                            stance.transform.data(), toView);
  vtkMatrix4x4::Multiply4x4(
      camera->GetProjectionTransformMatrix(renderer->GetTiledAspectRatio(), -1, 1)->GetData(),
      toView, toClip);
  vtkMatrix4x4::Invert(toView, fromView);
  int tile[2];
  int corner[2];
  renderer->GetTiledSizeAndOrigin(&tile[0], &tile[1], &corner[0], &corner[1]);
  const double* shown = renderer->GetRenderWindow()->GetTileViewport();
  const int* whole = renderer->GetRenderWindow()->GetSize();
  const int* origin = renderer->GetOrigin();
  const int* size = renderer->GetSize();

  std::vector<Anchor> anchors;
  for (const auto& [point, text] : labels) {
    const double place[] = {point[0], point[1], point[2], 1};
    double clip[4];
    vtkMatrix4x4::MultiplyPoint(toClip, place, clip);
    Point2 pixel{};
    for (int axis = 0; axis < 2; ++axis) {
      pixel[axis] = (clip[axis] / clip[3] + 1) / 2 * tile[axis] + corner[axis] +
                    shown[axis] * whole[axis] - origin[axis];
    }
    if (!(clip[3] > 0 && pixel[0] >= 0 && pixel[1] >= 0 && pixel[0] < size[0] &&
          pixel[1] < size[1])) {
      continue;
    }
    double eye[] = {0, 0, 0, 1};
    if (camera->GetParallelProjection()) {
      vtkMatrix4x4::MultiplyPoint(toView, place, eye);
      eye[2] = camera->GetDistance();
    }
    vtkMatrix4x4::MultiplyPoint(fromView, eye, eye);
    if (!stance.Hides(skyline, point, {eye[0], eye[1], eye[2]})) {
      anchors.push_back({pixel, &text});
    }
    if (anchors.size() == MostLabelsTried) {
      break;
    }
  }
  return anchors;
}

PointLabels::Sprite& PointLabels::SpriteOf(const std::string& text) {
  const auto [entry, isNew] = sprites.try_emplace(text);
  if (isNew) {
    entry->second.size = SizeOfLabel(text, font, madeFor.first);
  }
  return entry->second;
}

int PointLabels::RenderOverlay(vtkViewport* viewport) {
  auto* renderer = vtkRenderer::SafeDownCast(viewport);
  taken.clear();
  if (labels.empty() || renderer->GetSelector()) {
    return 0;
  }
  vtkRenderWindow* window = renderer->GetRenderWindow();
  const int scale = std::max(window->GetTileScale()[0], window->GetTileScale()[1]);
  const std::pair wanted(std::max(1, window->GetDPI() * scale), font->GetMTime());
  if (std::exchange(madeFor, wanted) != wanted || sprites.size() > 4 * MostLabelsTried) {
    ReleaseGraphicsResources(window);
  }
  std::vector<Box> others;
  vtkCollectionSimpleIterator cursor = nullptr;
  renderer->GetViewProps()->InitTraversal(cursor);
  for (vtkProp* prop = nullptr;
       (prop = renderer->GetViewProps()->GetNextProp(cursor)) && prop != this;) {
    if (auto* earlier = SafeDownCast(prop); earlier && earlier->GetVisibility()) {
      others.insert(others.end(), earlier->taken.begin(), earlier->taken.end());
    }
  }

  const std::vector<Anchor> anchors = AnchorsIn(renderer);
  std::vector<Box> markers;
  for (const auto& [pixel, text] : anchors) {
    // Each tile must round alike, also where a point is on a pixel's edge.
    markers.push_back(Box{{0, 0}, {0, 0}}
                          .Moved(std::llround(pixel[0] + 0.0137), std::llround(pixel[1] + 0.0137))
                          .Grown(std::llround((markerSize / 2 + 1) * scale)));
  }
  const Box picture = {{0, renderer->GetSize()[0]}, {0, renderer->GetSize()[1]}};
  for (std::size_t index = 0; index < anchors.size(); ++index) {
    if (MeetsAny(markers[index], others) || MeetsAny(markers[index], taken)) {
      continue;
    }
    Sprite& sprite = SpriteOf(*anchors[index].text);
    std::optional<Box> best;
    for (const Box& place : PlacesAround(markers[index], sprite.size)) {
      if (picture.Holds(place) && !MeetsAny(place, others) && !MeetsAny(place, taken) &&
          (!best || (MeetsAny(*best, markers) && !MeetsAny(place, markers)))) {
        best = place;
      }
    }
    if (!best) {
      continue;
    }
    taken.insert(taken.end(), {*best, markers[index].Grown(-markers[index].rows.Size() / 4)});
    if (!sprite.actor) {
      sprite.actor = ActorOfImage(ImageOfLabel(*anchors[index].text, font, madeFor.first));
    }
    sprite.actor->SetPosition(static_cast<double>(best->columns.begin),
                              static_cast<double>(best->rows.begin));
    sprite.actor->RenderOverlay(renderer);
  }
  return 1;
}

void PointLabels::ReleaseGraphicsResources(vtkWindow* window) {
  for (const auto& [text, sprite] : sprites) {
    if (sprite.actor) {
      sprite.actor->ReleaseGraphicsResources(window);
    }
  }
  sprites.clear();
}

} // namespace hillshade
