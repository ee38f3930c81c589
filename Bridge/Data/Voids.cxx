#include "Bridge/Data/Voids.h"

#include "Bridge/Data/Terrain.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

#include <sstream>

namespace hillshade {
namespace {

Extremes OverAllParts(const std::vector<Part>& parts,
                      const std::function<Extremes(const Part&, const Execution&)>& measure) {
  Extremes mine;
  OnAllRanks([&] {
    for (const Part& part : parts) {
      mine.Include(measure(part, {ThreadCount(), {}}));
    }
  });
  Extremes all;
  for (const Extremes& share : GatherRecords<Extremes>({mine}, GatherFromRanks)) {
    all.Include(share);
  }
  return all;
}

} // namespace

Extremes ExtremesOfArray(const std::vector<Part>& parts, const ArrayChoice& choice, int component) {
  return OverAllParts(parts, [&](const Part& part, const Execution& execution) {
    const Block& block = part.block;
    if (Field cells = block.CellField(choice, component)) {
      if (vtkUnsignedCharArray* ghosts = block.source->GetCellGhostArray()) {
        cells.flags = ghosts->GetPointer(0);
        cells.hiddenBits = vtkDataSetAttributes::HIDDENCELL;
      }
      return Extremes(cells, block.source->GetNumberOfCells(), 1, execution);
    }
    const Field values = !choice.name.empty() && choice.name != block.elevation.name
                             ? block.FieldNamed(choice, component)
                         : block.grid ? block.grid->heights
                                      : block.mesh.values;
    return Extremes(values ? values : block.mesh.Z(), block.Columns(), block.Rows(), execution);
  });
}

Extremes ExtremesOfValues(const Terrain& terrain, const ValuesOfPart& valuesOf) {
  return OverAllParts(terrain.Parts(), [&](const Part& part, const Execution& execution) {
    const Field values = valuesOf(part);
    return Extremes(values ? values : part.surface.grid.heights, part.block.Columns(),
                    part.block.Rows(), execution);
  });
}

Interval FramedHeights(const Terrain& terrain, double lift) {
  const Interval usual = terrain.StoredExtremes().value_or(Extremes()).UsualRange();
  if (usual.Empty() || lift == 0) {
    return {-Infinity, Infinity};
  }
  const auto& [x, y] = terrain.GetSurvey().map;
  const double room = std::hypot(x.Length(), y.Length()) / 8 / std::abs(lift);
  return {usual.low - room, usual.high + room};
}

Voids::Voids(const Extremes& extremes)
    : values(extremes.Voids()),
      outliers(extremes.UsualRange().Length() < extremes.Range().Length()) {}

Field Voids::Without(Field field) const {
  field.noData.insert(field.noData.end(), values.begin(), values.end());
  return field;
}

std::string Voids::Describe(const std::string& of) const {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(7);
  for (std::size_t index = 0; index < values.size(); ++index) {
    text << (index == 0 ? ", " : " and ") << values[index];
  }
  text << (values.empty() ? "" : of + " taken as missing")
       << (outliers ? ", outliers" + of + " left out of the range" : "");
  return text.str();
}

} // namespace hillshade
