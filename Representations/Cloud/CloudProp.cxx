#include "Representations/Cloud/CloudProp.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/CloudLod/Gather.h"
#include "Core/CloudLod/PointPainter.h"
#include "Core/Geo/GlobeMap.h"
#include "Core/Lod/GridOnGlobe.h"
#include "Representations/Export/ColoredPoints.h"

#include <vtkCellArray.h>
#include <vtkHardwareSelector.h>
#include <vtkObjectFactory.h>
#include <vtkRenderer.h>

#include <numeric>

namespace hillshade {
namespace {

/// So few points are taken for markers, such as stations, and not for samples of a surface. Each is
/// drawn, at its given size.
constexpr Index MostMarkers = 9'999;

/// A place among the clouds, since floats that count from the planet's centre would lose a metre.
Point3 AnchorOnGlobe(const Survey& survey) {
  if (survey.samples->empty()) {
    return {};
  }
  const SlopeSample& sample = survey.samples->front();
  std::vector<Point3> place = {{sample.place[0], sample.place[1], 0}};
  GlobeMap(survey.grounds[sample.region]).Place(place);
  return std::isnan(place[0][0]) ? Point3{} : place[0];
}

} // namespace

vtkStandardNewMacro(CloudProp);

void CloudProp::Forget() {
  ++lookCount;
  shownView.reset();
  numberedView.reset();
}

void CloudProp::SetScene(const std::shared_ptr<const Scene>& wanted) {
  if (wanted && !OnAnyRank(!scene || scene->terrain != wanted->terrain)) {
    scene = wanted;
    return;
  }
  std::vector<CloudPart> now;
  Index count = 0;
  for (std::size_t index = 0; wanted && index < wanted->terrain->Parts().size(); ++index) {
    const Part& part = wanted->terrain->Parts()[index];
    if (!part.block.grid && part.block.mesh.IsCloud()) {
      now.emplace_back(*wanted, part, now.size() < parts.size() ? &parts[now.size()] : nullptr);
      count += part.block.Size();
    }
  }
  drawn.clear();
  parts = std::move(now);
  scene = wanted;
  pointCount = scene ? Total(count, GatherFromRanks) : 0;
  Forget();
}

void CloudProp::SetLift(std::optional<double> wanted) {
  if (pointCount == 0) {
    return;
  }
  const bool onGlobe = style.stage.radius.has_value();
  const CloudPart::Placing now =
      onGlobe ? CloudPart::Placing{wanted, AnchorOnGlobe(scene->terrain->GetSurvey())}
              : CloudPart::Placing();
  const double nowLift = onGlobe ? 1 : wanted.value_or(0);
  OnAllRanks([&] {
    if (!drawn.empty() && now == placing && nowLift == lift) {
      return;
    }
    placing = now;
    lift = nowLift;
    drawn.clear();
    Forget();
    Index first = 0;
    for (CloudPart& part : parts) {
      if (first + part.part->block.Size() > std::numeric_limits<std::uint32_t>::max()) {
        throw Error("One process cannot draw 2^32 points. Use more MPI ranks.");
      }
      part.Place(placing);
      drawn.emplace_back(part.GetIndex(), part.Points(), static_cast<std::uint32_t>(first));
      first += part.part->block.Size();
    }
  });
}

void CloudProp::SetLooks(const LookOf& lookOf) {
  for (std::size_t index = 0; index < drawn.size(); ++index) {
    if (drawn[index].SetPaint(lookOf(*parts[index].part).paint)) {
      Forget();
    }
  }
}

Point3 CloudProp::Placed(const Point3& point) const {
  return Vector3(point[0], point[1], point[2] * lift) + placing.anchor;
}

void CloudProp::IncludeBounds(vtkBoundingBox& bounds) const {
  for (const clouds::DrawnCloud& cloud : drawn) {
    if (const auto& [x, y, z] = cloud.index->Bounds(); !x.Empty()) {
      bounds.AddPoint(Placed({x.low, y.low, z.low}).data());
      bounds.AddPoint(Placed({x.high, y.high, z.high}).data());
    }
  }
}

clouds::CloudView CloudProp::ViewFrom(const ViewCamera& camera) const {
  const auto& [x, y, z] = placing.anchor;
  clouds::CloudView view;
  view.toEye = camera.After({1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z, 0, 0, 0, 1}).toView;
  view.lens = camera.lens;
  view.lift = lift;
  view.pointSize = std::max(1.0, style.pointSize);
  const bool areMarkers = pointCount <= MostMarkers;
  view.fillsGaps = style.fillGaps && !areMarkers;
  // Large squares that stood for cells of their own size would look coarse.
  const double still = std::max(std::min(view.pointSize, 2.0), view.pointSize / 2);
  view.tolerance = areMarkers ? 0 : camera.isMoving ? 2 * still : still;
  if (const auto radius = style.stage.radius) {
    view.eye = EyeOver(camera.whole, *radius) - placing.anchor;
    view.planetCenter = {-x, -y, -z};
    view.planetRadius = GlobeMap(scene->terrain->GetSurvey().ground).PolarRadius();
    for (const CloudPart& part : parts) {
      view.planetRadius = std::min(view.planetRadius, part.InnerRadius());
    }
  }
  return view;
}

bool CloudProp::Draw(vtkRenderer* renderer) {
  if (drawn.empty() || !drawn.front().GetPaint().values) {
    return false;
  }
  const clouds::CloudView view = ViewFrom(ViewCamera(renderer, GetMatrix()));
  if (renderer->GetSelector()) {
    DrawSelection(renderer, view);
    return true;
  }
  if (!(shownView == view)) {
    numberedView.reset();
    numbers = {};
    const auto picture = clouds::Splat(drawn, view, clouds::Shows::Colors, ThreadCount());
    quad.Upload(renderer, picture.pixels, picture.values.Data(), picture.depths.Data());
    shownView = view;
  }
  quad.Draw(renderer, *this, style);
  return true;
}

void CloudProp::DrawSelection(vtkRenderer* renderer, const clouds::CloudView& view) {
  using Selector = vtkHardwareSelector;
  if (!(numberedView == view)) {
    numbers = clouds::Splat(drawn, view, clouds::Shows::Numbers, ThreadCount());
    numberedView = view;
  }
  Selector* selector = renderer->GetSelector();
  const int pass = selector->GetCurrentPass();
  const bool ofCells = selector->GetFieldAssociation() == vtkDataObject::FIELD_ASSOCIATION_CELLS;
  const bool high = pass == Selector::POINT_ID_HIGH24 || pass == Selector::CELL_ID_HIGH24;
  const bool showsIds = high || pass == Selector::POINT_ID_LOW24 || pass == Selector::CELL_ID_LOW24;
  selector->BeginRenderProp();
  std::vector<Rgba> partColors;
  for (const CloudPart& part : parts) {
    selector->RenderCompositeIndex(scene->flatIndices[part.part->position]);
    selector->UpdateMaximumPointId(part.part->block.Size());
    selector->UpdateMaximumCellId(part.part->block.nodes->GetNumberOfCells());
    const float* color = selector->GetPropColorValue();
    partColors.push_back(PackFractions(color[0], color[1], color[2]));
  }
  const Buffer<Rgba> colors(numbers.pixels.Size(), 0);
  for (Index pixel = 0, count = numbers.pixels.Size(); pixel < count; ++pixel) {
    if (numbers.depths[pixel] == clouds::CloudPicture::Nothing) {
      continue;
    }
    const std::uint32_t number = numbers.values[pixel];
    const auto startsBy = [&](const clouds::DrawnCloud& cloud) { return cloud.first <= number; };
    const auto part =
        std::partition_point(drawn.begin(), drawn.end(), startsBy) - drawn.begin() - 1;
    const Index point = number - drawn[part].first;
    const Index id = ofCells ? parts[part].CellOf(point) : point;
    if (id >= 0) {
      colors[pixel] = showsIds ? static_cast<Rgba>(id >> (high ? 24 : 0)) | PackRgba(0, 0, 0)
                               : partColors[part];
    }
  }
  shownView.reset();
  quad.Upload(renderer, numbers.pixels, colors.Data(), numbers.depths.Data());
  quad.Draw(renderer, *this, style);
  selector->EndRenderProp();
}

Exported::Shape CloudProp::Export() {
  std::vector<Point3> places;
  std::vector<Rgba> colors;
  clouds::PointPainter painter;
  std::array<Rgba, clouds::Leaf::MostPoints> own{};
  for (const clouds::DrawnCloud& cloud : drawn) {
    if (!cloud.GetPaint().values) {
      continue; // no frame has been drawn
    }
    for (const clouds::Leaf& leaf : cloud.index->Leaves()) {
      painter.Colors(cloud.GetPaint(), leaf.ids, leaf.Size(), own.data());
      clouds::ForEachPoint(cloud.points, leaf.ids, leaf.Size(), [&](Index k, const Point3& point) {
        if (ChannelOf(own[k], 3) > 0) {
          places.push_back(Placed(point));
          colors.push_back(own[k]);
        }
      });
    }
  }
  if (places.empty()) {
    return {vtkSmartPointer<vtkPolyData>::New(), nullptr};
  }
  std::vector<vtkIdType> vertices(places.size());
  std::iota(vertices.begin(), vertices.end(), 0);
  const auto shape = ColoredPoints(places, colors);
  shape->SetVerts(vtkNew<vtkCellArray>());
  shape->GetVerts()->SetData(1, ArrayOfTuples("", VTK_ID_TYPE, 1, vertices));
  return {shape, nullptr};
}

void CloudProp::ReleaseGraphicsResources(vtkWindow* window) {
  shownView.reset();
  quad = {};
  ShaderProp::ReleaseGraphicsResources(window);
}

} // namespace hillshade
