#include "Bridge/Color/Painting.h"

namespace hillshade {
namespace {

constexpr Rgba DrapeBackdrop = PackRgba(208, 208, 208);

} // namespace

Paint Painting::UnderDrape(const ColoredTerrain& subject, const Part& part, bool onCells) const {
  const DerivedField& drape = *subject.derived;
  if (under == Under::Grey) {
    return {onCells ? drape.CellValuesOf(part) : drape.ValuesOf(part), nullptr, DrapeBackdrop};
  }
  // A display goes on drawing when its colour array has gone from the input.
  const ArrayChoice own = part.block.HasArray(array.name) ? array : ArrayChoice();
  Field values = onCells ? part.block.CellField(own, component) : Field();
  if (!values) {
    values = subject.terrain->ColorValues(part, own, component);
    values = voids.Without(values ? values : part.surface.grid.heights);
    values = onCells ? drape.MeansOverCells(part, values) : values;
  }
  return {voids.Without(values), table, DrapeBackdrop};
}

Paint Painting::AtNodes(const ColoredTerrain& subject, const Part& part) const {
  if (!subject.derived) {
    return {voids.Without(subject.terrain->ColorValues(part, array, component)), table};
  }
  Paint paint = {subject.derived->ValuesOf(part), derivedTable};
  if (under != Under::Backdrop) {
    paint.under = std::make_shared<Paint>(UnderDrape(subject, part, false));
  } else if (subject.derived->IsDrape()) {
    paint.backdrop = DrapeBackdrop;
  }
  return paint;
}

Paint Painting::AtCells(const ColoredTerrain& subject, const Part& part) const {
  Paint paint = AtNodes(subject, part);
  paint.values = subject.derived ? subject.derived->CellValuesOf(part)
                                 : voids.Without(part.block.CellField(array, component));
  if (paint.values && paint.under) {
    paint.under = std::make_shared<Paint>(UnderDrape(subject, part, true));
  }
  return paint;
}

Paint Painting::OnWindow(const ColoredTerrain& overview, ColoredTerrain& window, Paint like) const {
  if (overview.derived && !window.derived) {
    window.derived =
        window.terrain == overview.terrain
            ? overview.derived
            : std::make_shared<DerivedField>(overview.derived->Shared(), window.terrain);
  }
  if (like.values) {
    const Paint own = AtNodes(window, window.terrain->Parts().front());
    like.values = own.values;
    like.under = own.under;
  }
  return like;
}

} // namespace hillshade
