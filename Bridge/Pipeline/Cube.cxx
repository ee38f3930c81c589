#include "Bridge/Pipeline/Cube.h"

#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkStructuredGrid.h>

namespace hillshade {
namespace {

/// Puts back the requested time when it goes out of scope.
class TimeGuard {
public:
  explicit TimeGuard(const Upstream& upstream) : input(upstream), original(input.Time()) {}
  TimeGuard(const TimeGuard&) = delete;
  TimeGuard& operator=(const TimeGuard&) = delete;
  ~TimeGuard() { input.RequestTime(original); }

private:
  Upstream input;
  double original;
};

constexpr int MostCubeSamples = 8;

/// Which of `choices` is the given one of `count` evenly spaced samples.
int SampledAmong(int choices, int sample, int count) {
  return static_cast<int>(std::lround(sample * (choices - 1.0) / std::max(1, count - 1)));
}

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

int Cube::LayerCount(int axis) const {
  return IsVolume() && axis >= 0 && axis < 3 ? static_cast<int>(nodes[axis].Size()) : 1;
}

void Cube::RequireAgreement() const {
  using Counts = std::array<Index, 4>;
  const Counts mine = {LayerCount(0), LayerCount(1), LayerCount(2),
                       static_cast<Index>(input.TimeSteps().size())};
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
  if (layer < 0 || layer >= LayerCount(axis)) {
    throw Error("Layer " + std::to_string(layer) + " is out of range: the valid range along " +
                "XYZ"[axis] + " is 0 to " + std::to_string(LayerCount(axis) - 1) + "." +
                (ChangesWithTime() ? " Time steps are chosen with ParaView's time controls." : ""));
  }
  if (!IsVolume()) {
    return std::nullopt;
  }
  return Slice{axis, static_cast<int>(nodes[axis].begin) + layer};
}

std::optional<Slice> Cube::FirstLayer() const {
  return IsVolume() ? std::optional(Slice{2, static_cast<int>(nodes.layers.begin)}) : std::nullopt;
}

void Cube::RequireWhole(const LayerPlace& layer) const {
  const auto& axes = layer.orientation.indexAxes;
  // Cells are one fewer than nodes.
  if (RankCount() > 1 && (layer.lattice.columns.Size() < nodes[axes[0]].Size() - 1 ||
                          layer.lattice.rows.Size() < nodes[axes[1]].Size() - 1)) {
    throw Error("Part of the grid is absent.");
  }
}

Box Cube::WindowOf(const std::optional<Slice>& slice) const {
  Box window = takesOverviews ? Box() : input.Whole();
  if (slice) {
    // ParaView's NetCDF reader puts a curvilinear grid's arrays on cells, which a layer of points
    // would not show.
    vtkAlgorithm* consumer = input.Consumer();
    const bool needsCells =
        onCells || (vtkStructuredGrid::SafeDownCast(consumer->GetInputDataObject(0, 0)) &&
                    !HasTrait(ProducerOf(consumer), Trait::NeedsNoGhosts));
    const Range layers = {0, needsCells ? 2 : 1};
    Range& across = window[slice->axis];
    across = layers.Moved(std::min<Index>(slice->index, across.end - layers.end));
  }
  return window;
}

std::vector<double> Cube::SampledTimes() const {
  const std::vector<double> times = input.TimeSteps();
  const auto timeCount = static_cast<int>(times.size());
  const int count = std::min(MostCubeSamples, timeCount);
  std::vector<double> sampled(count);
  for (int sample = 0; sample < count; ++sample) {
    sampled[sample] = times[SampledAmong(timeCount, sample, count)];
  }
  return sampled;
}

void Cube::ForEachSample(
    int axis, const std::function<void(vtkDataObject*, const std::optional<Slice>&)>& visit) const {
  const TimeGuard guard(input);
  const std::vector<double> times = input.TimeSteps();
  const auto timeCount = static_cast<int>(times.size());
  const int count = std::min(MostCubeSamples, std::max(LayerCount(axis), timeCount));
  int failures = 0;
  for (int sample = 0; sample < count; ++sample) {
    const auto among = [&](int choices) { return SampledAmong(choices, sample, count); };
    const std::optional<Slice> slice = SliceAt(axis, among(LayerCount(axis)));
    input.RequestTime(times.empty() ? 0 : times[among(timeCount)]);
    try {
      visit(input.Fetch(WindowOf(slice)), slice);
    } catch (const Error&) {
      if (!ChangesWithTime() || ++failures == count) {
        throw;
      }
    }
  }
}

LayerSource::LayerSource(const Cube& layers, InputSelection wanted, int axis)
    : cube(layers), selection(std::move(wanted)), layerAxis(axis) {
  SurveyWindows(selection, Pooling::Layers);
}

void LayerSource::ForEachWindow(const std::optional<Survey>& known, const Visitor& visit) {
  bool isFirst = !known;
  cube.ForEachSample(layerAxis, [&](vtkDataObject* data, const std::optional<Slice>& slice) {
    selection.slice = slice;
    const auto curved = CurvedLayer::Of(data, selection);
    selection.slice = curved ? curved->slice : slice;
    const Terrain layer(curved ? curved->data.Get() : data, selection, known);
    if (isFirst && OnAnyRank(!layer.Parts().empty())) {
      isFirst = false;
      const ArrayChoice found =
          layer.Parts().empty() ? ArrayChoice() : layer.Parts().front().block.elevation;
      elevation = {FirstText(found.name), OnAnyRank(found.onCells)};
      orientation.level = curved ? curved->level : 0;
      if (const auto place = LayerPlace::Of(layer)) {
        lattice = place->lattice;
        orientation = place->orientation;
      }
    }
    visit(layer, AllRows);
  });
}

} // namespace hillshade
