#pragma once

#include "Bridge/Color/Coloring.h"
#include "Bridge/Data/DataSummary.h"
#include "Bridge/Shade/Lighting.h"

namespace hillshade {

/// For the panel: what was chosen for the settings that are Auto.
struct LightInUse {
  std::string words;
  std::array<double, 2> sun = {315, 45};
  Point2 location = {Missing, Missing};
};

/// What each filter and the representation has: its settings, its prepared input and its look.
class Shading {
public:
  Shading(vtkAlgorithm* algorithm, Accepts accepts, DrapeSampling drapes = DrapeSampling::AtNodes)
      : input(algorithm, settings, accepts), coloring(algorithm, settings, drapes),
        owner(algorithm) {}

  Settings settings;
  PreparedInput input;
  Coloring coloring;

  /// Applies `edit` to the settings. An Error from it, as for a misspelt name, goes to VTK's
  /// output.
  void Edit(const std::function<void(Settings&)>& edit);

  /// Brings the light on `terrain` up to date, with the heights stretched by `scale`. Null if that
  /// was abandoned. All ranks call it together.
  const Lighting* Illuminate(const Terrain& terrain, const Execution& execution, double scale = 1);

  /// As of the last Illuminate.
  const LightInUse& InUse() const { return inUse; }
  /// For an algorithm that has no light.
  void NoteInUse(std::string words) { inUse.words = std::move(words); }

  void Print(std::ostream& stream, vtkIndent indent) const;

private:
  vtkAlgorithm* owner;
  LightInUse inUse;
};

/// Describes an input that `shading` has prepared. All ranks call it together.
DataSummary Summarize(Shading& shading, const ColoredTerrain& subject);

} // namespace hillshade
