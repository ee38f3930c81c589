#include "IO/NetCdf/OldGmtGrid.h"

#include "IO/Gdal/GdalScope.h"
#include "IO/NetCdf/NetCdfNames.h"
#include "IO/NetCdf/NetCdfPacking.h"

namespace hillshade::io {
namespace {

struct OldGmtVariables {
  std::shared_ptr<GDALDataset> dataset;
  NetCdfVariable z;
  NetCdfVariable size;
  std::array<NetCdfVariable, 2> ranges;
};

class OldGmtRaster : public Raster {
public:
  explicit OldGmtRaster(OldGmtVariables variables) : file(std::move(variables)) {
    name = "z";
    storedType = StoredTypeOf(*file.z);
    packing = PackingOf(*file.z);
    if (const auto range = file.dataset->GetRootGroup()->OpenMDArray("z_range")) {
      unit = Declared(range->GetUnit());
    }
    const std::vector<double> size = ReadCoordinates(*file.size);
    if (!(size[0] >= 1) ||
        size[0] * size[1] != static_cast<double>(file.z->GetTotalElementsCount())) {
      throw Error("it is damaged: its dimension does not match its heights.");
    }
    // 1 if the ranges reach to the edges of the cells, and 0 if to their centres.
    const double edges = TextAttribute(*file.z, "node_offset") == "1" ? 1 : 0;
    for (int axis = 0; axis < 2; ++axis) {
      const std::vector<double> range = ReadCoordinates(*file.ranges[axis]);
      // Rows run from north to south.
      const double spacing = (range[1 - axis] - range[axis]) / (size[axis] - 1 + edges);
      placement.size[axis] = static_cast<Index>(size[axis]);
      placement.origin[axis] = range[axis] + edges * spacing / 2;
      placement.steps[axis][axis] = spacing;
      const bool geographic = GeographicAxisOf(*file.ranges[axis]) == axis;
      axisNames[axis] = geographic ? GeographicNames[axis] : "";
      axisUnits[axis] = geographic ? GeographicUnits[axis] : Declared(file.ranges[axis]->GetUnit());
    }
    if (!std::isnormal(placement.SignedCellArea())) {
      throw Error("its cells have no size or no position.");
    }
    block[0] = placement.size[0];
  }

  Index3 Read(const Box& box, Index, void* samples) override {
    const GdalScope gdal;
    const Index width = box.columns.Size();
    const Index rows = width == placement.size[0] ? box.rows.Size() : 1;
    const std::size_t count = rows * width;
    for (Index row = box.rows.begin; row < box.rows.end; row += rows) {
      const GUInt64 first = row * placement.size[0] + box.columns.begin;
      const Index at = box.At(box.columns.begin, row) * GDALGetDataTypeSizeBytes(storedType);
      gdal.Check(file.z->Read(&first, &count, nullptr, nullptr, file.z->GetDataType(),
                              static_cast<GByte*>(samples) + at),
                 "it is damaged or incomplete");
    }
    return {1, width, box.Size()};
  }

private:
  /// GMT writes user_x_unit and the like where it was told none.
  static std::string Declared(const std::string& word) {
    return word.rfind("user_", 0) == 0 ? "" : word;
  }

  OldGmtVariables file;
};

class OldGmtFile : public RasterFile {
public:
  explicit OldGmtFile(OldGmtVariables variables) : file(std::move(variables)) {}

  std::vector<std::string> Variables() const override { return {"z"}; }

  std::unique_ptr<Raster> Open(const std::string&, int samplingStep) override {
    const GdalScope gdal;
    auto raster = std::make_unique<OldGmtRaster>(file);
    raster->step = samplingStep;
    return raster;
  }

private:
  OldGmtVariables file;
};

} // namespace

std::unique_ptr<RasterFile> OpenOldGmtGrid(const std::shared_ptr<GDALDataset>& dataset) {
  const auto row = [root = dataset->GetRootGroup()](const char* name, bool isPair) {
    const NetCdfVariable variable = root->OpenMDArray(name);
    const bool fits = variable && variable->GetDimensionCount() == 1 &&
                      variable->GetDataType().GetClass() == GEDTC_NUMERIC &&
                      (!isPair || variable->GetTotalElementsCount() == 2);
    return fits ? variable : nullptr;
  };
  const OldGmtVariables file{dataset,
                             row("z", false),
                             row("dimension", true),
                             {row("x_range", true), row("y_range", true)}};
  return file.z && file.size && file.ranges[0] && file.ranges[1]
             ? std::make_unique<OldGmtFile>(file)
             : nullptr;
}

} // namespace hillshade::io
