#include "Bridge/Pipeline/Cube.h"

#include "Bridge/Data/CellCenters.h"
#include "Bridge/Pipeline/Strips.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStructuredGrid.h>

#include <sstream>

namespace hillshade {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

Pipeline* Upstream(vtkAlgorithm* consumer) {
  return Pipeline::SafeDownCast(consumer->GetInputExecutive(0, 0));
}

/// Puts back the requested time when it goes out of scope.
class TimeRequest {
public:
  explicit TimeRequest(vtkInformation* port)
      : input(port), steps(port->Length(Pipeline::TIME_STEPS())) {
    if (steps > 0) {
      original = input->Has(Pipeline::UPDATE_TIME_STEP()) ? input->Get(Pipeline::UPDATE_TIME_STEP())
                                                          : input->Get(Pipeline::TIME_STEPS(), 0);
    }
  }
  TimeRequest(const TimeRequest&) = delete;
  TimeRequest& operator=(const TimeRequest&) = delete;
  ~TimeRequest() { Set(original); }

  int Steps() const { return steps; }
  void SetStep(int step) const { Set(steps > 0 ? input->Get(Pipeline::TIME_STEPS(), step) : 0); }

private:
  void Set(double time) const {
    if (steps > 0) {
      input->Set(Pipeline::UPDATE_TIME_STEP(), time);
    }
  }

  vtkInformation* input;
  int steps;
  double original = 0;
};

} // namespace

std::optional<LayerPlace> LayerPlace::Of(const Terrain& layer) {
  const std::optional<Mosaic> mosaic = layer.DrawnMosaic();
  if (!mosaic) {
    return std::nullopt;
  }
  LayerPlace place = {mosaic->Lattice(), {}, {}};
  std::vector<GridOrientation> mine;
  if (!layer.Parts().empty()) {
    mine.push_back(layer.Parts().front().block.orientation);
    place.firstNode = FirstNodeOf(*mosaic, 0);
  }
  place.orientation = GatherRecords(mine, GatherFromRanks).front();
  return place;
}

Cube::Cube(vtkAlgorithm* consumer, bool cellCentered)
    : algorithm(consumer), input(consumer->GetInputInformation(0, 0)), onCells(cellCentered) {
  if (input->Has(Pipeline::WHOLE_EXTENT())) {
    input->Get(Pipeline::WHOLE_EXTENT(), extent.data());
    extent = onCells ? CenterExtent(extent) : extent;
  }
}

bool Cube::IsVolume() const {
  return hillshade::IsVolume(extent);
}

bool Cube::ChangesWithTime() const {
  return input->Length(Pipeline::TIME_STEPS()) > 1;
}

int Cube::LayerCount(int axis) const {
  return IsVolume() && axis >= 0 && axis < 3 ? static_cast<int>(NodesAlong(extent, axis)) : 1;
}

void Cube::RequireAgreement() const {
  using Counts = std::array<Index, 4>;
  const Counts mine = {LayerCount(0), LayerCount(1), LayerCount(2),
                       input->Length(Pipeline::TIME_STEPS())};
  for (const Counts& theirs : GatherRecords<Counts>({mine}, GatherFromRanks)) {
    if (theirs != mine) {
      throw Error(
          "The ranks disagree on the input's layers or times. Each must see the same file.");
    }
  }
}

std::optional<Slice> Cube::SliceAt(int axis, int layer) const {
  if (axis < 0 || axis > 2) {
    throw Error("Axis must be X, Y or Z.");
  }
  if (IsVolume() && vtkStructuredGrid::SafeDownCast(vtkDataObject::GetData(input))) {
    throw Error(CurvedCubeMessage);
  }
  if (layer < 0 || layer >= LayerCount(axis)) {
    throw Error("Layer " + std::to_string(layer) + " is out of range: the valid range along " +
                "XYZ"[axis] + " is 0 to " + std::to_string(LayerCount(axis) - 1) + "." +
                (ChangesWithTime() ? " Time steps are chosen with ParaView's time controls." : ""));
  }
  if (!IsVolume()) {
    return std::nullopt;
  }
  return Slice{axis, extent[2 * static_cast<std::size_t>(axis)] + layer};
}

std::optional<Slice> Cube::FirstLayer() const {
  return IsVolume() ? std::optional(Slice{2, extent[4]}) : std::nullopt;
}

void Cube::RequireWhole(const LayerPlace& layer) const {
  const auto& axes = layer.orientation.indexAxes;
  // Cells are one fewer than nodes.
  if (RankCount() > 1 && (layer.lattice.columns.Size() < NodesAlong(extent, axes[0]) - 1 ||
                          layer.lattice.rows.Size() < NodesAlong(extent, axes[1]) - 1)) {
    throw Error("Part of the grid is absent.");
  }
}

void Cube::Request(const std::optional<Slice>& slice) const {
  // An exact extent would crop, in place, a cube that upstream holds whole.
  input->Remove(Pipeline::EXACT_EXTENT());
  if (!input->Has(Pipeline::WHOLE_EXTENT())) {
    return;
  }
  Extent wanted{};
  input->Get(Pipeline::WHOLE_EXTENT(), wanted.data());
  if (slice) {
    const std::size_t axis = slice->axis;
    wanted[2 * axis] = slice->index;
    wanted[2 * axis + 1] = slice->index + (onCells ? 1 : 0);
  }
  input->Set(Pipeline::UPDATE_EXTENT(), wanted.data(), 6);
}

vtkDataObject* Cube::Fetch(const std::optional<Slice>& slice) const {
  Request(slice);
  return UpdateInput(algorithm);
}

CubeFit Cube::Fit(InputSelection selection, int axis, const ArrayChoice& colors,
                  int component) const {
  constexpr int mostLayers = 8;
  const TimeRequest time(input);
  const int count = std::min(mostLayers, std::max(LayerCount(axis), time.Steps()));
  std::vector<Survey> surveys;
  CubeFit fit;
  for (int sample = 0; sample < count; ++sample) {
    const auto among = [&](int choices) {
      return static_cast<int>(std::lround(sample * (choices - 1.0) / std::max(1, count - 1)));
    };
    selection.slice = SliceAt(axis, among(LayerCount(axis)));
    time.SetStep(among(time.Steps()));
    const Terrain layer(Fetch(selection.slice), selection);
    if (const auto place = fit.lattice ? std::nullopt : LayerPlace::Of(layer)) {
      fit.lattice = place->lattice;
      fit.orientation = place->orientation;
      const ArrayChoice found =
          layer.Parts().empty() ? ArrayChoice() : layer.Parts().front().block.elevation;
      fit.elevation = {FirstText(found.name), OnAnyRank(found.onCells)};
    }
    surveys.push_back(layer.GetSurvey());
    fit.range.Include(layer.ColorRange(colors, component));
  }
  fit.survey = PoolSurveys(surveys, ShadingSettings(selection));
  return fit;
}

vtkMTimeType Cube::EditTime() const {
  return Upstream(algorithm)->GetPipelineMTime();
}

std::string DescribeLayer(const Block& block) {
  const int axis = block.orientation.frame.upAxis;
  const std::string& name = block.axisNames[axis];
  const std::string& unit = block.axisUnits[axis];
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << (name.empty() ? std::string(1, "xyz"[axis]) : name) << " = " << block.orientation.level
       << (unit.empty() ? "" : " ") << unit;
  return text.str();
}

} // namespace hillshade
