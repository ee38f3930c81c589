#include "IO/Ugrid/UgridVariables.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CfAttributes.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"
#include "Core/Geo/SpatialReference.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Gdal/LocalFiles.h"
#include "IO/NetCdf/NetCdfCrs.h"
#include "IO/NetCdf/NetCdfNames.h"
#include "IO/NetCdf/NetCdfPacking.h"
#include "IO/Raster/Unpacker.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>

namespace hillshade::io {
namespace {

/// What changes with time is seldom the ground: in a flood model, `depth` is that of the water.
std::pair<int, bool> RankAsTerrain(const GDALMDArray& variable) {
  return {TerrainScore(variable), variable.GetDimensionCount() == 1};
}

vtkSmartPointer<vtkDataArray> ReadMeshVariable(const GDALMDArray& variable, Index count,
                                               std::size_t timeStep) {
  const GdalScope gdal;
  auto array = NewArray(variable.GetName().c_str(), VTK_DOUBLE, 1, count);
  auto* values = static_cast<double*>(array->GetVoidPointer(0));
  const std::array<GUInt64, 2> first = {timeStep, 0};
  const std::array<std::size_t, 2> counts = {1, static_cast<std::size_t>(count)};
  const std::size_t skip = 2 - variable.GetDimensionCount();
  // With any other type, GDAL reads value by value.
  const GDALExtendedDataType& type = variable.GetDataType();
  std::vector<char> stored(count * type.GetSize());
  gdal.Check(variable.Read(&first[skip], &counts[skip], nullptr, nullptr, type, stored.data()),
             "its variable '" + variable.GetName() + "' is damaged or incomplete");
  GDALCopyWords64(stored.data(), StoredTypeOf(variable), static_cast<int>(type.GetSize()), values,
                  GDT_Float64, sizeof(double), count);
  Unpacker(PackingOf(variable), StoredTypeOf(variable)).Apply(values, count);
  return array;
}

} // namespace

UgridVariables::UgridVariables(const std::string& fileName) : file(OpenLocalNetCdf(fileName)) {
  const GdalScope gdal;
  const auto root = file->GetRootGroup();
  constexpr const char* listing[] = {"SHOW_ALL=YES", nullptr};
  constexpr const char* opening[] = {"USE_DEFAULT_FILL_AS_NODATA=YES", nullptr};
  std::vector<NetCdfVariable> all;
  NetCdfVariable topology;
  for (const std::string& name : root->GetMDArrayNames(listing)) {
    if (const NetCdfVariable variable = root->OpenMDArray(name, opening)) {
      all.push_back(variable);
      times = name == "time" ? variable : times;
      topology =
          !topology && TextAttribute(*variable, "cf_role") == "mesh_topology" ? variable : topology;
    }
  }
  const auto said = [&](const char* key) { return topology ? TextAttribute(*topology, key) : ""; };
  const CPLStringList coordinates(
      CSLTokenizeString((said("node_coordinates") + " " + said("face_coordinates")).c_str()));
  nodeX = coordinates.empty() ? nullptr : root->OpenMDArray(coordinates[0]);
  const NetCdfVariable faces = nodeX ? root->OpenMDArray(said("face_node_connectivity")) : nullptr;
  if (!faces || faces->GetDimensionCount() != 2 || nodeX->GetDimensionCount() != 1) {
    throw Error("its first UGRID mesh, if it has any, is not one of nodes and faces.");
  }
  const std::string nodeDimension = nodeX->GetDimensions()[0]->GetName();
  const std::string faceDimension = said("face_dimension").empty()
                                        ? faces->GetDimensions()[0]->GetName()
                                        : said("face_dimension");
  for (const NetCdfVariable& variable : all) {
    const auto& dimensions = variable->GetDimensions();
    const std::string& name = variable->GetName();
    // VTK's reader knows time by that name.
    const bool fits =
        dimensions.size() == 1 || (dimensions.size() == 2 && dimensions[0]->GetName() == "time");
    const std::string place = fits ? dimensions.back()->GetName() : "";
    if ((place == nodeDimension || place == faceDimension) && name != place &&
        coordinates.FindString(name.c_str()) < 0 &&
        variable->GetDataType().GetClass() == GEDTC_NUMERIC) {
      variables.push_back({variable, place == faceDimension});
    }
  }
  std::stable_sort(variables.begin(), variables.end(), [](const Variable& a, const Variable& b) {
    return RankAsTerrain(*a.values) > RankAsTerrain(*b.values);
  });
}

void UgridVariables::AddTo(vtkDataSet* mesh, std::size_t timeStep) const {
  const GdalScope gdal;
  for (const auto& [values, onFaces] : variables) {
    const std::string& name = values->GetName();
    vtkDataSetAttributes* arrays =
        mesh->GetAttributes(onFaces ? vtkDataObject::CELL : vtkDataObject::POINT);
    arrays->AddArray(ReadMeshVariable(
        *values, onFaces ? mesh->GetNumberOfCells() : mesh->GetNumberOfPoints(), timeStep));
    if (values == variables.front().values) {
      arrays->SetActiveScalars(name.c_str());
    }
    const GDALMDArray& variable = *values;
    const bool isDepth = IsDepth(name, variable.GetDimensions().back()->GetName(),
                                 [&](const char* key) { return TextAttribute(variable, key); });
    AddFieldTexts(mesh, names::UnitsOf(name), {variable.GetUnit()});
    AddFieldTexts(mesh, names::PositiveOf(name), {isDepth ? "down" : ""});
  }
  if (times) {
    AddFieldTexts(mesh, names::TimeUnits, {times->GetUnit()});
    AddFieldTexts(mesh, names::TimeCalendar, {TextAttribute(*times, "calendar")});
  }
  AddPlace(mesh);
}

void UgridVariables::AddPlace(vtkDataSet* mesh) const {
  const bool geographic = GeographicAxisOf(*nodeX) == 0;
  const std::string& unit = nodeX->GetUnit();
  AddFieldTexts(
      mesh, names::AxisUnits,
      {geographic ? GeographicUnits[0] : unit, geographic ? GeographicUnits[1] : unit, ""});
  const GDALMDArray& terrain = Empty() ? *nodeX : *variables.front().values;
  const std::string mapping = TextAttribute(terrain, "grid_mapping");
  const OGRSpatialReference crs = NetCdfCrsOf(
      terrain, mapping.empty() ? nullptr : file->GetRootGroup()->OpenMDArray(mapping), unit);
  if (crs.IsEmpty() || (geographic && !crs.IsGeographic())) {
    return;
  }
  AddFieldTexts(mesh, names::Crs, {WktOf(crs)});
  AddFieldTexts(mesh, names::Projection, {ProjStringOf(crs)});
}

} // namespace hillshade::io
