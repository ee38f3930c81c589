#pragma once

#include "Bridge/Pipeline/HeightSource.h"
#include "Bridge/Pipeline/Upstream.h"

namespace hillshade {

/// An image too large to hold, whose windows are strips of whole rows; see Upstream::ComesInStrips.
/// A pass replaces the consumer's input, reports progress, and throws if the user aborts.
class StripSource : public HeightSource {
public:
  /// Surveys the image. Null if the selection takes it for a mesh, which has no strips.
  static std::unique_ptr<StripSource> Open(const Upstream& input, const InputSelection& selection);

  /// Null unless `terrain` is a strip.
  static StripSource* Of(const Terrain& terrain) {
    return dynamic_cast<StripSource*>(&terrain.Source());
  }
  /// No two sources have the same.
  vtkMTimeType Stamp() const { return stamp; }

  /// One pass. A strip lives only during the call; its other rows belong to its neighbours.
  void ForEachStrip(const std::function<void(const std::shared_ptr<const Terrain>&,
                                             const Range& ownRows)>& visit);

  /// Asks the input for what `rows` of a result depend on, given the halo of a Measure. Throws if
  /// that is too much to hold.
  void Request(const Range& rows, const Range& halo);

  /// Cuts the halo off the result of the last request, with its point and cell arrays.
  void CutHalo(vtkDataSet* image) const;

  void ForEachWindowWithHalo(std::optional<int> level, Index halo,
                             const BoxVisitor& visit) override;

private:
  StripSource(const Upstream& upstream, InputSelection wanted)
      : input(upstream), selection(std::move(wanted)) {
    stamp.Modified();
  }

  void ForEachWindow(const std::optional<Survey>& known, const Visitor& visit) override;
  void ForEachStrip(const std::optional<Survey>& known, Index overlap, const Visitor& visit);

  Upstream input;
  InputSelection selection;
  /// The rows of the last request that have their whole halo.
  Range complete;
  vtkTimeStamp stamp;
};

} // namespace hillshade
