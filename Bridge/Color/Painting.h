#pragma once

#include "Bridge/Color/DerivedField.h"

namespace hillshade {

/// A terrain with what it is coloured by. An animation may keep one for each time.
struct ColoredTerrain {
  std::shared_ptr<const Terrain> terrain;
  /// Null while the terrain is coloured by one of its own arrays alone.
  std::shared_ptr<const DerivedField> derived;
  /// The range that the colour map is spread over in place of its own; empty unless each layer is
  /// fitted.
  Interval fittedRange;
};

/// The colours that a Coloring gives at one moment. It holds no VTK object, so any thread may use
/// it.
struct Painting {
  /// The terrain's own colours. Without a name, the heights are coloured.
  ArrayChoice array;
  int component = -1;
  Voids voids;
  std::shared_ptr<const ColorTable> table;

  std::shared_ptr<const ColorTable> derivedTable;
  /// What shows around a drape and through it. The last two are layers of their own, so that
  /// distant shores are means of colours, and not of wet and dry values.
  enum class Under { Backdrop, Grey, Terrain };
  Under under = Under::Backdrop;

  Paint AtNodes(const ColoredTerrain& subject, const Part& part) const;
  /// Has no values unless the part is a mesh that is coloured by a cell field.
  Paint AtCells(const ColoredTerrain& subject, const Part& part) const;

  /// `like`, the paint of a large file's overview, for one of its windows. It gives the window its
  /// derived field, once.
  Paint OnWindow(const ColoredTerrain& overview, ColoredTerrain& window, Paint like) const;

private:
  Paint UnderDrape(const ColoredTerrain& subject, const Part& part, bool onCells) const;
};

} // namespace hillshade
