#pragma once

#include "Core/Settings/Settings.h"

namespace hillshade {

/// How VAT is tuned for one kind of ground, as in the Relief Visualization Toolbox.
struct VatPreset {
  /// In degrees: the sun's height, and the slope that is black.
  double sunElevation;
  double steepest;
  /// The horizon is looked for between these numbers of cells.
  double nearest;
  double radius;
  /// What is spread over 0..1.
  Interval openness;
  Interval skyView;
};

/// Combined has those of General and of Flat.
constexpr VatPreset PresetOf(VatTerrain terrain) {
  switch (terrain) {
  case VatTerrain::Flat:
    return {15, 15, 8, 20, {85, 93}, {0.9, 1}};
  case VatTerrain::Steep:
    return {55, 60, 0, 10, {55, 95}, {0.55, 1}};
  default:
    return {35, 50, 0, 10, {68, 93}, {0.7, 1}};
  }
}

/// Whether a style's shade is a stretched measure, with no part for the slope or the sun.
constexpr bool ShowsOneMeasure(Style style) {
  return style == Style::LocalRelief || style == Style::LocalDominance || style == Style::Texture;
}

/// Whether a style's own colours take the place of the colour map's.
constexpr bool HasOwnColors(Style style) {
  return style == Style::Multiscale || style == Style::ThreeSuns;
}

} // namespace hillshade
