#pragma once

#include "Bridge/Data/GeoLocation.h"
#include "Bridge/Pipeline/Strips.h"
#include "Core/Base/ValueSample.h"

namespace hillshade {

/// What is known of a whole grid that is only ever held a strip at a time. Each answer takes a pass
/// over the input, and is kept.
class StreamedStatistics {
public:
  /// Null if the selection takes the image for a mesh, which cannot be shaded in strips.
  static std::shared_ptr<StreamedStatistics> Make(vtkAlgorithm* consumer, const Strips& strips,
                                                  const InputSelection& selection);

  /// Whether Make would give the same again.
  bool Matches(const InputSelection& wanted) const;

  const Survey& GetSurvey() const { return survey; }
  /// The whole grid, without its heights.
  const Grid& Lattice() const { return lattice; }
  const Interval& HeightRange() const { return heights; }

  const GeoLocation& GetLocation() const { return *site; }

  /// As Terrain::ColorRange.
  Interval ColorRange(const ArrayChoice& choice, int component);

  /// The values of that array, or the heights, at `count` evenly spaced ranks.
  std::vector<double> Quantiles(const ArrayChoice& choice, int component, int count);

  /// Adds the slopes' moments to the survey, unless it has them.
  void FindMoments();

  /// Visits strips in turn, each with the rows of its one part that no other strip is given. Those
  /// have their neighbours. This replaces the consumer's input, and throws if the user aborts.
  void Sweep(const std::function<void(const Terrain& strip, const Span& rows)>& visit) const;

  StreamedStatistics(vtkAlgorithm* algorithm, const Strips& input, InputSelection wanted);

private:
  /// When the input was last edited, and the time that is asked of it.
  std::pair<vtkMTimeType, double> InputVersion() const;
  Terrain Fetch(Index first, Index last) const;

  vtkAlgorithm* consumer;
  Strips strips;
  InputSelection selection;
  std::pair<vtkMTimeType, double> version;
  ArrayChoice elevation;
  Survey survey;
  Grid lattice;
  std::optional<GeoLocation> site;
  Interval heights;
  std::map<std::pair<std::string, int>, Interval> colorRanges;
  std::map<std::pair<std::string, int>, ValueSample> colorSamples;
};

} // namespace hillshade
