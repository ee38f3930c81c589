#include "IO/Gdal/Container.h"

#include "IO/Gdal/BandFile.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Gdal/LocalFiles.h"

#include <algorithm>

namespace hillshade::io {
namespace {

class Container : public RasterFile {
public:
  Container(GDALDataset& dataset, std::string file, std::shared_ptr<Folders> listings)
      : path(std::move(file)), folders(std::move(listings)) {
    CSLConstList listed = dataset.GetMetadata("SUBDATASETS");
    while (const char* part =
               CSLFetchNameValue(listed, CPLSPrintf("SUBDATASET_%zu_NAME", parts.size() + 1))) {
      parts.emplace_back(part);
      names.push_back(ShortName(part));
    }
    if (parts.empty()) {
      throw NotARaster("it holds no raster.");
    }
  }

  std::vector<std::string> Variables() const override { return names; }

  std::unique_ptr<Raster> Open(const std::string& variable, int samplingStep) override {
    const std::string& part =
        parts[std::find(names.begin(), names.end(), variable) - names.begin()];
    const auto file = BandFileOf(OpenLocalRaster(path, *folders, part), nullptr);
    return file->Open(file->Variables().front(), samplingStep);
  }

private:
  /// Without the path, so that a state file can be moved.
  std::string ShortName(const std::string& part) const {
    const std::size_t at = std::min(part.find(path), part.size());
    const std::size_t after = part.find_first_not_of("\":/", at + path.size());
    return after != std::string::npos ? part.substr(after)
                                      : part.substr(0, part.find_last_not_of("\":", at - 1) + 1);
  }

  std::string path;
  std::shared_ptr<Folders> folders;
  std::vector<std::string> parts;
  std::vector<std::string> names;
};

} // namespace

std::unique_ptr<RasterFile> OpenGdalFile(const std::string& path,
                                         const std::shared_ptr<Folders>& folders) {
  const GdalScope gdal;
  GDALDatasetUniquePtr dataset = OpenLocalRaster(path, *folders);
  if (dataset->GetRasterCount() == 0) {
    return std::make_unique<Container>(*dataset, path, folders);
  }
  return BandFileOf(std::move(dataset), folders);
}

} // namespace hillshade::io
