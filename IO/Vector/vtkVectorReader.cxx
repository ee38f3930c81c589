#include "vtkVectorReader.h"

#include "Bridge/Placing/PlaceTable.h"
#include "Core/Base/Regex.h"
#include "Core/Base/Types.h"
#include "IO/Gdal/Folders.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/RasterFile.h"
#include "IO/Vector/VectorFile.h"

#include <vtkErrorCode.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

#include <filesystem>

using namespace hillshade;
using namespace hillshade::io;

namespace {

bool IsTextTable(const std::string& fileName) {
  return Matches(ExtensionOf(fileName), R"(\.(csv|tsv|txt))") &&
         std::filesystem::is_regular_file(std::filesystem::u8path(fileName));
}

} // namespace

vtkStandardNewMacro(vtkVectorReader);

int vtkVectorReader::CanReadFile(const char* fileName) try {
  // No other reader takes these, so that a damaged one gets a message that names the cause.
  if (Matches(ExtensionOf(fileName), R"(\.(shp|geojson|gpx|kml))")) {
    return 1;
  }
  const GdalScope gdal;
  const bool isTerrain = ExtensionOf(fileName) == ".gpkg" && IsWorthClaiming(fileName);
  return !isTerrain && !VectorFile(fileName, "").Layers().empty() ? 1 : 0;
} catch (const std::exception&) {
  return 0;
}

const char* vtkVectorReader::GetLayerArrayName(int index) {
  return index >= 0 && index < this->GetNumberOfLayerArrays() ? this->Layers[index].first.c_str()
                                                              : nullptr;
}

int vtkVectorReader::GetLayerArrayStatus(const char* name) {
  if (this->Chosen.empty() || this->Layers.size() == 1) {
    return static_cast<int>(std::count(this->Layers.begin(), this->Layers.end(),
                                       std::pair<std::string, bool>(name, true)) > 0);
  }
  const auto found = this->Chosen.find(name);
  return found != this->Chosen.end() && found->second ? 1 : 0;
}

void vtkVectorReader::SetLayerArrayStatus(const char* name, int status) {
  this->Chosen[name ? name : ""] = status != 0;
  this->Modified();
}

void vtkVectorReader::ClearLayers() {
  this->Chosen.clear();
  this->Modified();
}

std::vector<std::string> vtkVectorReader::LayersToRead() {
  std::vector<std::string> names;
  std::string all;
  for (const auto& [name, isUsual] : this->Layers) {
    all += (all.empty() ? "'" : ", '") + name + "'";
    if (this->GetLayerArrayStatus(name.c_str())) {
      names.push_back(name);
    }
  }
  const auto absent = std::find_if(this->Chosen.begin(), this->Chosen.end(), [&](const auto& wish) {
    return wish.second && std::count(names.begin(), names.end(), wish.first) == 0;
  });
  // The only layer of a file is mostly named after it, and so changes with FileName.
  if (absent != this->Chosen.end() && this->Layers.size() > 1) {
    throw Error("it has no layer '" + absent->first + "', only " + all + ".");
  }
  return names;
}

int vtkVectorReader::RequestInformation(vtkInformation*, vtkInformationVector**,
                                        vtkInformationVector*) try {
  this->Layers.clear();
  const GdalScope gdal;
  for (const auto& [name, isUsual] : VectorFile(this->FileName, this->Encoding).Layers()) {
    this->Layers.emplace_back(name, isUsual);
  }
  return 1;
} catch (const std::exception&) {
  return 1; // the update reports it
}

int vtkVectorReader::RequestData(vtkInformation*, vtkInformationVector**,
                                 vtkInformationVector* outputs) try {
  this->ErrorCode = vtkErrorCode::NoError;
  const GdalScope gdal;
  vtkSmartPointer<vtkPolyData> features;
  if (IsTextTable(this->FileName)) {
    TableOptions options;
    options.encoding = this->Encoding.empty() ? options.encoding : this->Encoding;
    features = PlacesOfFile(
        std::filesystem::absolute(std::filesystem::u8path(this->FileName)).u8string(), options);
    if (!features) {
      throw Error("no line has titles such as longitude and latitude, or x and y.");
    }
  } else {
    const VectorFile file(this->FileName, this->Encoding);
    features = file.Read(this->LayersToRead());
  }
  vtkPolyData::GetData(outputs)->ShallowCopy(features);
  return 1;
} catch (const std::exception& error) {
  vtkErrorMacro("Cannot read '" << this->FileName << "': " << error.what());
  this->ErrorCode = vtkErrorCode::FileFormatError;
  return 1; // or the last features would stay downstream
}
