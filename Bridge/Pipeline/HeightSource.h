#pragma once

#include "Bridge/Data/GeoLocation.h"
#include "Core/Base/ValueSample.h"

#include <any>

namespace hillshade {

/// Enough that a map which is mostly sea still has many on land.
constexpr int QuantileCount = 513;

/// All the heights of an input, read one window at a time, and the statistics of the whole. Data in
/// memory is one window; StripSource and LayerSource read theirs through the pipeline, and
/// LevelSource from a file at any level of detail. A statistic takes one pass over the windows, and
/// is then kept. All ranks use a source together.
class HeightSource {
public:
  HeightSource(const HeightSource&) = delete;
  HeightSource& operator=(const HeightSource&) = delete;
  virtual ~HeightSource() = default;

  /// The source whose only window is `terrain`, which must outlive it.
  static std::unique_ptr<HeightSource> InMemory(const Terrain& terrain);

  const Survey& GetSurvey() const { return survey; }
  /// The whole grid without its heights, and the array that holds them. Set only for what is read
  /// through the pipeline.
  const std::optional<Grid>& Lattice() const { return lattice; }
  const ArrayChoice& Elevation() const { return elevation; }

  /// Of all heights that are not missing.
  Interval HeightRange();
  /// What the heights of all windows together hold.
  Voids VoidsOfHeights();
  /// Of the values that Terrain::ColorValues gives, without outliers.
  Interval ColorRange(const ArrayChoice& choice, int component);
  /// Those values at QuantileCount evenly spaced ranks.
  const std::vector<double>& Quantiles(const ArrayChoice& choice, int component);

  /// The heights at `count` evenly spaced ranks, from the survey's own pass.
  std::vector<double> SurveyedQuantiles(int count) const;
  /// Whether the windows differ in their range of heights or in their slopes.
  bool HeightsVary() const { return heightsVary; }

  /// The union of a range over the windows. `name` tells it from other such ranges.
  using RangeOfWindow = std::function<Interval(const Terrain&)>;
  Interval RangeOver(const std::string& name, const RangeOfWindow& rangeOf);

  /// `own` counts from the window's first node, and may reach beyond it.
  using BoxVisitor = std::function<void(const Terrain& window, const Box& own)>;
  /// Visits windows that stand for all the data, each with `halo` nodes around its own. Those of a
  /// large file are of that `level`; without one they cover all the ground.
  virtual void ForEachWindowWithHalo(std::optional<int> /*level*/, Index /*halo*/,
                                     const BoxVisitor& visit) {
    ForEachWindow(survey, [&](const Terrain& window, const Range& rows) {
      visit(window, {AllRows, rows});
    });
  }
  /// Room for a statistic that a measure finds in those windows; empty at first.
  std::any& Kept(const std::string& name) { return kept[name]; }

  const SlopeMoments& Moments();
  const GeoLocation& Location();

protected:
  HeightSource() = default;

  /// `ownRows` count from the window's first row. The others are its halo: they give the own rows
  /// their neighbours, and belong to other windows.
  using Visitor = std::function<void(const Terrain& window, const Range& ownRows)>;
  static constexpr Range AllRows = {0, std::numeric_limits<Index>::max()};

  /// `known` is the survey to give each window; without it, each makes its own.
  virtual void ForEachWindow(const std::optional<Survey>& known, const Visitor& visit) = 0;

  /// Those at full resolution, with the survey.
  virtual void ForEachExactWindow(const Visitor& visit) { ForEachWindow(survey, visit); }

  /// Finds the survey, and in the same pass the range of the heights.
  void SurveyWindows(const InputSelection& selection, Pooling pooling);

  Survey survey;
  bool detectsNoData = true;
  std::optional<Grid> lattice;
  ArrayChoice elevation;

private:
  /// An array's name, whether it is on cells, and the component.
  using Key = std::tuple<std::string, bool, int>;
  Key KeyOf(const ArrayChoice& choice, int component) const;

  const Extremes& ExtremesOf(const ArrayChoice& choice, int component);

  bool heightsVary = false;
  /// The quantiles of each window of meshes, whose surveys sample no heights.
  std::vector<double> meshHeights;
  std::map<Key, Extremes> extremes;
  std::map<std::string, Interval> ranges;
  std::map<Key, std::vector<double>> quantiles;
  std::map<std::string, std::any> kept;
  std::optional<SlopeMoments> moments;
  std::optional<GeoLocation> location;
};

/// All ranks call it together.
void SampleValues(const Terrain& terrain, const ValuesOfPart& valuesOf, ValueSample& sample);

} // namespace hillshade
