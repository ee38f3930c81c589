#pragma once

#include "Core/Base/Extremes.h"

#include <string>

namespace hillshade {

struct ArrayChoice;
struct Part;
class Terrain;

/// Of an array as it is stored, on points or on cells; no name stands for the elevation, or else a
/// mesh's z. All ranks call it together.
Extremes ExtremesOfArray(const std::vector<Part>& parts, const ArrayChoice& choice, int component);

/// Gives a part's values. An empty field stands for a grid's heights.
using ValuesOfPart = std::function<Field(const Part&)>;

/// All ranks call it together.
Extremes ExtremesOfValues(const Terrain& terrain, const ValuesOfPart& valuesOf);

/// The heights that a camera should frame under the given lift: the usual ones, and outliers as far
/// as they leave the map most of the picture.
Interval FramedHeights(const Terrain& terrain, double lift);

/// What is inferred from the extremes of some values.
struct Voids {
  /// Taken as missing, though nothing declares them to be.
  std::vector<double> values;
  /// Whether other nodes are left out of the fitted range.
  bool outliers = false;

  Voids() = default;
  explicit Voids(const Extremes& extremes);

  /// `field`, with these among its missing values.
  Field Without(Field field) const;

  /// For the panel; empty, or a clause that starts with a comma. `of` names the values.
  std::string Describe(const std::string& of = "") const;
};

} // namespace hillshade
