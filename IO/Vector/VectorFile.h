#pragma once

#include <gdal_priv.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

class vtkPolyData;

namespace hillshade::io {

/// A file of features, opened with a driver that reads nothing but that file and its side files.
/// Keep a GdalScope for as long as it lives.
class VectorFile {
public:
  /// `encoding` replaces the one that a shapefile declares. Throws Error.
  VectorFile(const std::string& fileName, const std::string& encoding);

  struct Layer {
    std::string name;
    /// Not if it only repeats another's vertices.
    bool isUsual;
  };
  /// Those that have geometry.
  std::vector<Layer> Layers() const;

  /// Points as vertices, and lines and the rings of polygons as lines, with their attributes as
  /// cell arrays. All are in the CRS of the first layer that has one.
  vtkSmartPointer<vtkPolyData> Read(const std::vector<std::string>& layers) const;

private:
  std::string textEncoding;
  GDALDatasetUniquePtr dataset;
};

} // namespace hillshade::io
