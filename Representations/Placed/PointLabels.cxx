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
  auto actor = vtkSmartPointer<vtkTexturedActor2D>::New();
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

/// The visible ones, in the order in which they are drawn.
std::vector<PointLabels*> PointLabelsIn(vtkRenderer* renderer) {
  std::vector<PointLabels*> all;
  vtkCollectionSimpleIterator cursor = nullptr;
  renderer->GetViewProps()->InitTraversal(cursor);
  while (vtkProp* prop = renderer->GetViewProps()->GetNextProp(cursor)) {
    if (auto* labels = PointLabels::SafeDownCast(prop); labels && labels->GetVisibility()) {
      all.push_back(labels);
    }
  }
  return all;
}

/// The whole picture, of which a frame may be one tile.
class LabelScreen {
public:
  LabelScreen(vtkRenderer* renderer, const Stance& stance) : camera(renderer->GetActiveCamera()) {
    vtkMatrix4x4::Multiply4x4(camera->GetModelViewTransformMatrix()->GetData(),
                              stance.transform.data(), toView);
    vtkMatrix4x4::Multiply4x4(
        camera->GetProjectionTransformMatrix(renderer->GetTiledAspectRatio(), -1, 1)->GetData(),
        toView, toClip);
    vtkMatrix4x4::Invert(toView, fromView);
    int corner[2];
    renderer->GetTiledSizeAndOrigin(&tile[0], &tile[1], &corner[0], &corner[1]);
    vtkRenderWindow* window = renderer->GetRenderWindow();
    for (int axis = 0; axis < 2; ++axis) {
      offset[axis] = corner[axis] + window->GetTileViewport()[axis] * window->GetSize()[axis] -
                     renderer->GetOrigin()[axis];
      pixels[axis] = {0, renderer->GetSize()[axis]};
    }
  }

  /// An empty box at its pixel; nothing behind the camera.
  std::optional<Box> PlaceOf(const Point3& point) const {
    double clip[] = {point[0], point[1], point[2], 1};
    vtkMatrix4x4::MultiplyPoint(toClip, clip, clip);
    const auto along = [&](int axis) {
      // Each tile must round alike, also where a point is on a pixel's edge.
      const double at = (clip[axis] / clip[3] + 1) / 2 * tile[axis] + offset[axis] + 0.0137;
      return std::llround(std::clamp(at, -1e9, 1e9));
    };
    return clip[3] > 0 ? std::optional(Box{}.Moved(along(0), along(1))) : std::nullopt;
  }

  Point3 EyeFor(const Point3& point) const {
    double eye[] = {0, 0, 0, 1};
    if (camera->GetParallelProjection()) {
      std::copy(point.begin(), point.end(), eye);
      vtkMatrix4x4::MultiplyPoint(toView, eye, eye);
      eye[2] = camera->GetDistance();
    }
    vtkMatrix4x4::MultiplyPoint(fromView, eye, eye);
    return {eye[0], eye[1], eye[2]};
  }

  /// Around a flat map; otherwise the whole picture.
  Box FrameOf(const MapExtent& map, const Stance& stance) const {
    Box frame = {};
    for (const double x : {map[0].low, map[0].high}) {
      for (const double y : {map[1].low, map[1].high}) {
        const auto corner = PlaceOf({x, y, stance.level});
        frame = frame | (corner && stance.lift == 0 ? corner->Grown(1) : pixels);
      }
    }
    return frame;
  }

  Box pixels = {};

private:
  vtkCamera* camera;
  double toView[16] = {};
  double toClip[16] = {};
  double fromView[16] = {};
  int tile[2] = {};
  Point2 offset{};
};

} // namespace

vtkStandardNewMacro(PointLabels);

PointLabels::Sprite& PointLabels::SpriteOf(const std::string& text) {
  const auto [entry, isNew] = sprites.try_emplace(text);
  if (isNew) {
    entry->second.size = SizeOfLabel(text, font, madeFor.first);
  }
  return entry->second;
}

std::vector<Box> PointLabels::TakenIn(vtkRenderer* renderer) {
  std::vector<Box> all;
  for (PointLabels* each : PointLabelsIn(renderer)) {
    each->LayOut(renderer);
    all.insert(all.end(), each->taken.begin(), each->taken.end());
  }
  return all;
}

std::vector<std::pair<const std::string*, Box>> PointLabels::LayOut(vtkRenderer* renderer) {
  taken.clear();
  if (labels.empty() || renderer->GetSelector()) {
    return {};
  }
  vtkRenderWindow* window = renderer->GetRenderWindow();
  const int scale = std::max(window->GetTileScale()[0], window->GetTileScale()[1]);
  const std::pair wanted(std::max(1, window->GetDPI() * scale), font->GetMTime());
  if (std::exchange(madeFor, wanted) != wanted || sprites.size() > 4 * MostLabelsTried) {
    ReleaseGraphicsResources(window);
  }
  std::vector<Box> others;
  for (const PointLabels* earlier : PointLabelsIn(renderer)) {
    if (earlier == this) {
      break;
    }
    others.insert(others.end(), earlier->taken.begin(), earlier->taken.end());
  }

  const LabelScreen screen(renderer, stance);
  std::vector<Box> markers;
  std::vector<const std::string*> texts;
  for (const auto& [point, text] : labels) {
    if (const auto at = markers.size() < MostLabelsTried ? screen.PlaceOf(point) : std::nullopt;
        at && screen.pixels.Holds(at->columns.begin, at->rows.begin) &&
        !stance.Hides(skyline, point, screen.EyeFor(point))) {
      markers.push_back(at->Grown(std::llround((markerSize / 2 + 1) * scale)));
      texts.push_back(&text);
    }
  }
  const Box frame = screen.FrameOf(skyline.extent, stance);
  const auto faultsOf = [&](const Box& place) {
    return (MeetsAny(place, markers) ? 2 : 0) + (frame.Holds(place) ? 0 : 1);
  };
  std::vector<std::pair<const std::string*, Box>> placed;
  for (std::size_t index = 0; index < markers.size(); ++index) {
    const Box core = markers[index].Grown(-markers[index].rows.Size() / 4);
    if (MeetsAny(core, others) || MeetsAny(core, taken)) {
      continue;
    }
    std::optional<Box> best;
    for (const Box& place : PlacesAround(markers[index], SpriteOf(*texts[index]).size)) {
      if (screen.pixels.Holds(place) && !MeetsAny(place, others) && !MeetsAny(place, taken) &&
          (!best || faultsOf(place) < faultsOf(*best))) {
        best = place;
      }
    }
    if (best) {
      taken.insert(taken.end(), {*best, core});
      placed.emplace_back(texts[index], *best);
    }
  }
  return placed;
}

int PointLabels::RenderOverlay(vtkViewport* viewport) {
  const auto placed = LayOut(vtkRenderer::SafeDownCast(viewport));
  for (const auto& [text, pixels] : placed) {
    Sprite& sprite = SpriteOf(*text);
    if (!sprite.actor) {
      sprite.actor = ActorOfImage(ImageOfLabel(*text, font, madeFor.first));
    }
    sprite.actor->SetPosition(static_cast<double>(pixels.columns.begin),
                              static_cast<double>(pixels.rows.begin));
    sprite.actor->RenderOverlay(viewport);
  }
  return placed.empty() ? 0 : 1;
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
