#include "IO/Vector/VectorFile.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/FieldTexts.h"
#include "Bridge/Placing/PlacedCells.h"
#include "Core/Geo/SpatialReference.h"
#include "IO/Gdal/Folders.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Vector/Attributes.h"

#include <vtkCellData.h>
#include <vtkIntArray.h>
#include <vtkStringArray.h>

#include <filesystem>

namespace hillshade::io {
namespace {

/// None of these opens a file that another names. What they would fetch, GdalScope refuses.
constexpr const char* VectorDrivers[] = {"ESRI Shapefile", "GPKG", "GeoJSON", "GeoJSONSeq",
                                         "TopoJSON",       "GPX",  "LIBKML",  "KML",
                                         "FlatGeobuf",     nullptr};

/// The shapes of features, in the order in which polygonal data numbers its cells.
class Shapes : public OGRDefaultConstGeometryVisitor {
public:
  struct Origin {
    Index row;
    OGRLayer* layer;
    int polygon = -1;
  };

  using OGRDefaultConstGeometryVisitor::visit;

  void visit(const OGRPoint* point) override {
    if (!point->IsEmpty()) {
      dots.Add(static_cast<Index>(points.size()));
      dots.End();
      points.push_back({point->getX(), point->getY(), point->getZ()});
      dotOrigins.push_back(origin);
    }
  }

  void visit(const OGRLineString* line) override { AddLine(*line, -1); }

  void visit(const OGRPolygon* polygon) override {
    for (const OGRLinearRing* ring : *polygon) {
      AddLine(*ring, polygons);
    }
    ++polygons;
  }

  Origin origin = {};
  std::vector<Point3> points;
  CellList dots;
  CellList lines;
  std::vector<Origin> dotOrigins;
  std::vector<Origin> lineOrigins;
  int polygons = 0;

private:
  void AddLine(const OGRSimpleCurve& line, int polygon) {
    const int count = line.getNumPoints();
    if (count < 2) {
      return;
    }
    const bool leftOpen = polygon >= 0 && !line.get_IsClosed();
    for (int index = 0; index < count + (leftOpen ? 1 : 0); ++index) {
      lines.Add(static_cast<Index>(points.size()));
      const int at = index % count;
      points.push_back({line.getX(at), line.getY(at), line.getZ(at)});
    }
    lines.End();
    lineOrigins.push_back({origin.row, origin.layer, polygon});
  }
};

/// Null for none, and for the stand-ins by which a GeoPackage says so.
const OGRSpatialReference* CrsOfLayer(OGRLayer* layer) {
  const OGRSpatialReference* crs = layer->GetSpatialRef();
  const bool known = crs && (crs->IsGeographic() || crs->IsProjected()) &&
                     !STARTS_WITH_CI(crs->GetName() ? crs->GetName() : "", "Undefined");
  return known ? crs : nullptr;
}

void ReadLayer(OGRLayer* layer, const OGRSpatialReference* common, AttributeTable& attributes,
               Shapes& shapes) {
  const GdalScope gdal;
  const std::string name = layer->GetName();
  std::unique_ptr<OGRCoordinateTransformation> way;
  if (const auto* own = CrsOfLayer(layer); own && !own->IsSame(common)) {
    way.reset(OGRCreateCoordinateTransformation(own, common));
    gdal.Check(way != nullptr, "its layer '" + name + "' cannot be put in the CRS of the others");
  }
  for (const auto& feature : *layer) {
    std::unique_ptr<OGRGeometry> shape(feature->StealGeometry());
    if (shape && shape->hasCurveGeometry()) {
      shape.reset(shape->getLinearGeometry());
    }
    if (shape) {
      gdal.Check(!way || shape->transform(way.get()) == OGRERR_NONE,
                 "its layer '" + name + "' cannot be read in the CRS of the first");
      shapes.origin = {attributes.Add(layer, *feature), layer};
      shape->accept(&shapes);
    }
  }
  gdal.Check(true, "it is damaged or incomplete");
}

} // namespace

VectorFile::VectorFile(const std::string& fileName, const std::string& encoding)
    : textEncoding(encoding.empty() ? TableOptions().encoding : encoding) {
  if (!std::filesystem::is_regular_file(std::filesystem::u8path(fileName))) {
    throw Error("there is no such file.");
  }
  // GDAL cannot take an absolute path for an address.
  const std::string path = (ExtensionOf(fileName) == ".zip" ? "/vsizip/" : "") +
                           std::filesystem::absolute(std::filesystem::u8path(fileName)).u8string();
  const GdalScope gdal;
  const CPLConfigOptionSetter heights("GPX_ELE_AS_25D", "YES", false);
  CPLStringList options;
  if (!encoding.empty()) {
    options.SetNameValue("@ENCODING", encoding.c_str());
  }
  dataset.reset(GDALDataset::Open(path.c_str(), GDAL_OF_VECTOR, VectorDrivers, options.List()));
  gdal.Check(dataset != nullptr, "it is damaged, or is no shapefile, GeoPackage, GeoJSON, GPX, KML "
                                 "or FlatGeobuf with features");
}

std::vector<VectorFile::Layer> VectorFile::Layers() const {
  const bool isGpx = EQUAL(dataset->GetDriverName(), "GPX");
  std::vector<Layer> layers;
  for (OGRLayer* layer : dataset->GetLayers()) {
    if (const std::string name = layer->GetName(); layer->GetGeomType() != wkbNone) {
      layers.push_back({name, !(isGpx && (name == "track_points" || name == "route_points"))});
    }
  }
  return layers;
}

vtkSmartPointer<vtkPolyData> VectorFile::Read(const std::vector<std::string>& layers) const {
  std::vector<OGRLayer*> chosen;
  const OGRSpatialReference* crs = nullptr;
  for (OGRLayer* layer : dataset->GetLayers()) {
    if (std::count(layers.begin(), layers.end(), layer->GetName()) > 0) {
      chosen.push_back(layer);
      crs = crs ? crs : CrsOfLayer(layer);
    }
  }
  AttributeTable attributes(chosen, textEncoding);
  Shapes shapes;
  for (OGRLayer* layer : chosen) {
    ReadLayer(layer, crs, attributes, shapes);
  }

  auto output = vtkSmartPointer<vtkPolyData>::New();
  const auto array = NewArray("Points", VTK_DOUBLE, 3, static_cast<Index>(shapes.points.size()));
  std::copy(shapes.points.begin(), shapes.points.end(),
            static_cast<Point3*>(array->GetVoidPointer(0)));
  const vtkNew<vtkPoints> points;
  points->SetData(array);
  output->SetPoints(points);
  output->SetVerts(shapes.dots.ToVtk());
  output->SetLines(shapes.lines.ToVtk());

  std::vector<Index> rows;
  const vtkNew<vtkIntArray> polygons;
  const vtkNew<vtkStringArray> layerNames;
  polygons->SetName(names::PolygonId);
  layerNames->SetName("layer");
  for (const auto* origins : {&shapes.dotOrigins, &shapes.lineOrigins}) {
    for (const Shapes::Origin& origin : *origins) {
      rows.push_back(origin.row);
      polygons->InsertNextValue(origin.polygon);
      layerNames->InsertNextValue(origin.layer->GetName());
    }
  }
  if (chosen.size() > 1) {
    output->GetCellData()->AddArray(layerNames);
  }
  attributes.AddArrays(rows, output->GetCellData());
  if (shapes.polygons > 0) {
    output->GetCellData()->AddArray(polygons);
  }
  if (crs) {
    SetFieldText(output, names::Crs, WktOf(*crs));
    SetFieldText(output, names::Projection, ProjStringOf(*crs));
  }
  SetFieldText(output, names::ReaderNotes,
               attributes.WasRecoded() ? "text read as " + textEncoding : "");
  return output;
}

} // namespace hillshade::io
