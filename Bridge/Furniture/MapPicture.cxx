#include "Bridge/Furniture/MapPicture.h"

#include "Bridge/Data/DraftFile.h"
#include "Core/Geo/LocalFrame.h"
#include "Core/Geo/QuietGdal.h"
#include "Core/Geo/SpatialReference.h"

#include <gdal_frmts.h>
#include <gdal_priv.h>
#include <vtkImageData.h>

namespace hillshade {
namespace {

std::array<double, 6> GeoTransformOf(const ViewedMap& map, int width, int height) {
  const double factor = CrsUnitsPerUnitOf(map.GetGround());
  const Point2 first = map.MapAt({0, map.Size()[1]});
  const Point2 right = map.MapAt(map.Size());
  const Point2 below = map.MapAt({0, 0});
  std::array<double, 6> transform{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    transform[3 * axis] = factor * first[axis];
    transform[3 * axis + 1] = factor * (right[axis] - first[axis]) / width;
    transform[3 * axis + 2] = factor * (below[axis] - first[axis]) / height;
  }
  // Many programs refuse a turned picture, however slightly it is.
  if (std::abs(transform[2]) + std::abs(transform[4]) < 1e-8 * std::abs(transform[1])) {
    transform[2] = transform[4] = 0;
  }
  return transform;
}

OGRSpatialReference ReferenceOf(const Ground& ground, const std::string& crs) {
  OGRSpatialReference reference;
  if (ground.projection) {
    reference = ParseCrs(crs).value_or(reference);
    reference.StripVertical();
  } else if (ground.IsGeographic()) {
    reference.SetWellKnownGeogCS("WGS84");
  }
  reference.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return reference;
}

bool WritePixels(const std::string& path, vtkImageData* picture, const ViewedMap& map,
                 const std::string& crs) {
  const int width = picture->GetDimensions()[0];
  const int height = picture->GetDimensions()[1];
  const int bands = picture->GetNumberOfScalarComponents();
  const char* options[] = {"TILED=YES",
                           "COMPRESS=DEFLATE",
                           "PREDICTOR=2",
                           "PHOTOMETRIC=RGB",
                           "BIGTIFF=IF_SAFER",
                           bands == 4 ? "ALPHA=YES" : nullptr,
                           nullptr};
  GDALRegister_GTiff();
  const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      path.c_str(), width, height, bands, GDT_Byte, const_cast<char**>(options)));
  if (!file) {
    return false;
  }
  file->SetGeoTransform(GeoTransformOf(map, width, height).data());
  if (const OGRSpatialReference reference = ReferenceOf(map.GetGround(), crs);
      !reference.IsEmpty()) {
    file->SetSpatialRef(&reference);
  }
  const Index row = Index{width} * bands;
  return file->RasterIO(GF_Write, 0, 0, width, height,
                        static_cast<GByte*>(picture->GetScalarPointer()) + row * (height - 1),
                        width, height, GDT_Byte, bands, nullptr, bands, -row, 1,
                        nullptr) == CE_None;
}

} // namespace

void WriteMapPicture(const std::string& path, vtkImageData* picture, const ViewedMap& map,
                     const std::string& crs) {
  if (!picture || picture->GetNumberOfPoints() == 0) {
    throw Error("the view gave no picture.");
  }
  const DraftFile draft(path);
  const QuietGdal quiet;
  CPLErrorReset();
  if (!WritePixels(draft.Path(), picture, map, crs) || CPLGetLastErrorType() >= CE_Failure) {
    throw Error(CPLGetLastErrorMsg());
  }
  draft.Commit();
}

} // namespace hillshade
