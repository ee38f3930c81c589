#pragma once

#include "Bridge/Pipeline/HeightSource.h"
#include "Bridge/Pipeline/LevelReader.h"

namespace hillshade {

/// A file too large to hold, which gives any window at any level of detail. Its statistics come
/// from the overview, and those of slopes from a few windows at full resolution. Each rank has
/// all of it, and so uses it Alone.
class LevelSource : public HeightSource {
public:
  /// What the steps of a time series share.
  struct Series {
    Survey survey;
    /// The steps to take the slopes from. The first source does, and empties this.
    std::vector<std::shared_ptr<LevelReader>> unsampled;
  };

  /// `series` may be null. Throws if the selection does not take the file for a grid.
  LevelSource(std::shared_ptr<LevelReader> file, InputSelection wanted, Series* series,
              const Execution& execution);

  /// The same source with caches of its own, for another thread.
  std::unique_ptr<LevelSource> Twin();

  const LevelReader* Reader() const { return reader.get(); }
  int TopLevel() const { return reader->TopLevel(); }
  const LevelShape& ShapeOf(int level) const;

  /// All of the top level.
  const Terrain& Overview() const { return *overview; }
  /// Those of `nodes` that the level has. The result must not outlive this.
  std::unique_ptr<Terrain> Window(int level, const Box& nodes, const Execution& execution = {});

  /// The Appearance::roughness that makes a level as bright as the ground at full resolution.
  double RoughnessOf(int level, double slopeFactor);

  void ForEachWindowWithHalo(std::optional<int> wanted, Index halo,
                             const BoxVisitor& visit) override;

private:
  LevelSource() = default;

  void ForEachWindow(const std::optional<Survey>& known, const Visitor& visit) override;
  void ForEachExactWindow(const Visitor& visit) override;

  void ChooseSamples(const Grid& coarse);
  Box BoxAround(const Point2& place, int level) const;
  void SampleSlopes(const std::vector<std::shared_ptr<LevelReader>>& steps);
  const std::vector<float>& ExactSquaredSlopes();
  /// Small windows around the sampled places.
  const std::vector<std::unique_ptr<Terrain>>& SamplesAt(int level);

  std::shared_ptr<LevelReader> reader;
  InputSelection selection;
  /// The reader may be busy for another thread.
  mutable std::map<int, LevelShape> shapes;
  std::unique_ptr<Terrain> overview;
  /// In nodes of level 0.
  std::vector<Point2> places;
  std::map<int, std::vector<std::unique_ptr<Terrain>>> samples;
  std::optional<std::vector<float>> exactSquares;
  /// By level: the slope factor that it was last asked for, and the answer.
  std::map<int, std::pair<double, double>> roughness;
};

} // namespace hillshade
