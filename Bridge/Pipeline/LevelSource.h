#pragma once

#include "Bridge/Pipeline/HeightSource.h"
#include "Bridge/Pipeline/LevelReader.h"

namespace hillshade {

/// A file too large to hold, which gives any window at any level of detail. Its statistics come
/// from the overview, and those of slopes from a few windows at full resolution. For one rank.
class LevelSource : public HeightSource {
public:
  /// Throws if the selection does not take the file for a grid.
  LevelSource(std::shared_ptr<LevelReader> file, InputSelection wanted, const Execution& execution);

  const LevelReader* Reader() const { return reader.get(); }
  int TopLevel() const { return reader->TopLevel(); }
  LevelShape ShapeOf(int level) const { return reader->ShapeOf(level); }

  /// All of the top level.
  const Terrain& Overview() const { return *overview; }
  /// Those of `nodes` that the level has. The result must not outlive this.
  std::unique_ptr<Terrain> Window(int level, const Box& nodes);

  /// The Appearance::roughness that makes a level as bright as the ground at full resolution.
  double RoughnessOf(int level, double slopeFactor);

  void ForEachWindowWithHalo(const Terrain* like, Index halo, const BoxVisitor& visit) override;

private:
  void ForEachWindow(const std::optional<Survey>& known, const Visitor& visit) override;
  void ForEachExactWindow(const Visitor& visit) override;

  void ChooseSamples(const Grid& coarse);
  /// Small windows around the sampled places.
  const std::vector<std::unique_ptr<Terrain>>& SamplesAt(int level);

  std::shared_ptr<LevelReader> reader;
  InputSelection selection;
  std::unique_ptr<Terrain> overview;
  /// In nodes of level 0.
  std::vector<Point2> places;
  std::map<int, std::vector<std::unique_ptr<Terrain>>> samples;
  /// By level: the slope factor that it was last asked for, and the answer.
  std::map<int, std::pair<double, double>> roughness;
};

} // namespace hillshade
