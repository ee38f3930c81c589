#include "Bridge/Placing/Placement.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"

#include <vtkDataObject.h>
#include <vtkDoubleArray.h>
#include <vtkFieldData.h>

namespace hillshade {
namespace {

constexpr const char* PlacedOnArray = "PLACED_ON";

template <class Placed>
auto NumbersOfPlacement(Placed& placed) {
  auto& [x, y] = placed.skyline.extent;
  return std::array{&placed.level,
                    &placed.sign,
                    &placed.metersPerHeight,
                    &placed.lift,
                    &placed.restingLift,
                    &placed.lineStep,
                    &placed.fillStep,
                    &x.low,
                    &x.high,
                    &y.low,
                    &y.high};
}

} // namespace

PlacedOn::PlacedOn(const TerrainMap& map, Heights chosen)
    : heights(chosen), level(map.level), sign(map.sign),
      metersPerHeight(std::abs(map.ground.metersPerHeight)), lift(std::abs(map.ground.Lift())),
      restingLift(chosen == Heights::Ground && !map.hasOwnShape ? 0 : lift),
      lineStep(std::max(map.window.cell[0], map.window.cell[1]) / lift),
      fillStep(lineStep), skyline{map.window.extent, {}} {}

PlacedOn PlacedOn::Of(vtkDataObject* features) {
  PlacedOn placed;
  auto* array = vtkDoubleArray::SafeDownCast(features->GetFieldData()->GetArray(PlacedOnArray));
  const auto numbers = NumbersOfPlacement(placed);
  if (array && array->GetNumberOfValues() > static_cast<Index>(numbers.size())) {
    const double* value = array->GetPointer(0);
    const double* end = value + array->GetNumberOfValues();
    placed.heights = static_cast<Heights>(static_cast<int>(*value++));
    for (double* number : numbers) {
      *number = *value++;
    }
    if (end - value == Skyline::Side * Skyline::Side) {
      placed.skyline.heights.assign(value, end);
    }
  }
  return placed;
}

void PlacedOn::WriteTo(vtkDataObject* features, const TerrainMap& map) const {
  std::vector<double> values = {static_cast<double>(heights)};
  for (const double* number : NumbersOfPlacement(*this)) {
    values.push_back(*number);
  }
  values.insert(values.end(), skyline.heights.begin(), skyline.heights.end());
  const vtkNew<vtkDoubleArray> array;
  array->SetName(PlacedOnArray);
  array->SetNumberOfValues(static_cast<Index>(values.size()));
  std::copy(values.begin(), values.end(), array->GetPointer(0));
  features->GetFieldData()->AddArray(array);

  SetFieldText(features, names::Crs, map.crs.wkt);
  SetFieldText(features, names::Projection, map.crs.proj);
  SetFieldText(features, names::AxisUnits, map.crs.axisUnit);
  SetFieldText(features, names::UnitsOf(names::GroundHeight), map.unit);
  SetFieldText(features, names::UnitsOf(names::Distance), "m");
}

} // namespace hillshade
