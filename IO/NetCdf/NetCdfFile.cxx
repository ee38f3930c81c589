#include "IO/NetCdf/NetCdfFile.h"

#include "Bridge/Data/CfAttributes.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Gdal/LocalFiles.h"
#include "IO/NetCdf/NetCdfAxes.h"
#include "IO/NetCdf/NetCdfCrs.h"
#include "IO/NetCdf/NetCdfNames.h"
#include "IO/NetCdf/NetCdfPacking.h"
#include "IO/NetCdf/NetCdfTimes.h"
#include "IO/NetCdf/OldGmtGrid.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <functional>
#include <numeric>

namespace hillshade::io {
namespace {

constexpr int Time = NetCdfAxes::Time;

std::vector<double> Indices(std::size_t count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

bool IsMonotonic(const std::vector<double>& values) {
  const double sign = values.back() < values.front() ? -1 : 1;
  return std::isfinite(values.back() - values.front()) &&
         std::adjacent_find(values.begin(), values.end(), [sign](double value, double next) {
           return !(sign * value < sign * next);
         }) == values.end();
}

/// Continues longitudes across the jump at 180 or 360 degrees.
void Unwrap(std::vector<double>& longitudes) {
  for (std::size_t index = 1; index < longitudes.size(); ++index) {
    longitudes[index] -= 360 * std::round((longitudes[index] - longitudes[index - 1]) / 360);
  }
}

/// The earliest of the times alone.
TimeAxis InstantOf(TimeAxis time) {
  if (!time.values.empty() && IsMonotonic(time.values)) {
    time.instant = std::min(time.values.front(), time.values.back());
  }
  time.values.clear();
  return time;
}

class NetCdfRaster : public Raster {
public:
  NetCdfRaster(std::shared_ptr<GDALDataset> file, NetCdfVariable source,
               const std::array<int, 4>& axisDimensions)
      : dataset(std::move(file)), variable(std::move(source)), dimensions(axisDimensions) {
    name = variable->GetName();
    unit = variable->GetUnit();
    storedType = StoredTypeOf(*variable);
    packing = PackingOf(*variable);
    positiveDown = IsDepth(name, variable->GetDimensions().back()->GetName(),
                           [this](const char* key) { return TextAttribute(*variable, key); });
    const std::vector<GUInt64> chunk = variable->GetBlockSize();
    for (int axis = 0; axis < 3; ++axis) {
      if (const int place = dimensions[axis]; place != NetCdfAxes::None) {
        placement.size[axis] = static_cast<Index>(Length(axis));
        const bool fastest = place + 1 == static_cast<int>(chunk.size());
        const Index unchunked = fastest ? placement.size[axis] : 1;
        block[axis] = chunk[place] > 0 ? static_cast<Index>(chunk[place]) : unchunked;
      }
    }
  }

  void Locate(const NetCdfAxes& axes) {
    for (int axis = 0; axis < 2 && axes.curvilinear[0]; ++axis) {
      curvilinear[axis] = OverSameMap(axes.curvilinear[axis]);
      NameAxis(axis, *axes.curvilinear[axis]);
    }
    const GDALMDArray& x = *(axes.curvilinear[0] ? axes.curvilinear[0] : axes.coordinates[0]);
    // Longitudes and latitudes beside a projection's mapping are not in that projection.
    const OGRSpatialReference declared = NetCdfCrsOf(*variable, axes.mapping, x.GetUnit());
    if (GeographicAxisOf(x) != 0 || !(axes.curvilinear[0] || declared.IsProjected())) {
      crs = declared;
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (axes.coordinates[axis]) {
        LocateAxis(axis, axes.coordinates[axis]);
      } else if (axis == 2 && dimensions[axis] != NetCdfAxes::None) {
        axisNames[axis] = variable->GetDimensions()[dimensions[axis]]->GetName();
      }
    }
    if (axes.coordinates[Time]) {
      time = ReadTimeAxis(*axes.coordinates[Time]);
    }
    if (dimensions[Time] != NetCdfAxes::None) {
      OrderTimes();
    } else {
      time = InstantOf(time);
    }
    // In a cube, the vertical CRS describes z.
    if (dimensions[2] == NetCdfAxes::None && TextAttribute(*variable, "positive") != "up") {
      AdoptVerticalCrs();
    }
  }

  Index3 Read(const Box& box, Index timeStep, void* samples) override {
    std::vector<GUInt64> first(variable->GetDimensionCount(), 0);
    std::vector<std::size_t> count(first.size(), 1);
    if (dimensions[Time] != NetCdfAxes::None) {
      first[dimensions[Time]] = timeDescends ? time.values.size() - 1 - timeStep : timeStep;
    }
    Index3 apart{1, 1, 1};
    for (int axis = 0; axis < 3; ++axis) {
      if (dimensions[axis] != NetCdfAxes::None) {
        first[dimensions[axis]] = box[axis].begin;
        count[dimensions[axis]] = box[axis].Size();
      }
      for (int other = 0; other < 3; ++other) {
        apart[axis] *= dimensions[other] > dimensions[axis] ? box[other].Size() : 1;
      }
    }
    // With any other order, stride or type, GDAL reads value by value.
    const GdalScope gdal;
    gdal.Check(variable->Read(first.data(), count.data(), nullptr, nullptr, variable->GetDataType(),
                              samples),
               "it is damaged or incomplete");
    return apart;
  }

private:
  std::size_t Length(int axis) const {
    const GDALDimension& dimension = *variable->GetDimensions()[dimensions[axis]];
    constexpr GUInt64 longest = GUInt64{1} << 28;
    if (dimension.GetSize() == 0 || dimension.GetSize() > longest) {
      throw Error("its dimension '" + dimension.GetName() + "' has the length " +
                  std::to_string(dimension.GetSize()) + ".");
    }
    return dimension.GetSize();
  }

  std::unique_ptr<Raster> OverSameMap(const NetCdfVariable& other) const {
    const auto& all = variable->GetDimensions();
    return std::make_unique<NetCdfRaster>(dataset, other,
                                          std::array{PlaceOf(*all[dimensions[0]], *other),
                                                     PlaceOf(*all[dimensions[1]], *other),
                                                     NetCdfAxes::None, NetCdfAxes::None});
  }

  void NameAxis(int axis, const GDALMDArray& coordinates) {
    const bool geographic = GeographicAxisOf(coordinates) == axis;
    axisNames[axis] = geographic ? GeographicNames[axis] : coordinates.GetName();
    axisUnits[axis] = geographic ? GeographicUnits[axis] : coordinates.GetUnit();
    zPositive = axis == 2 ? TextAttribute(coordinates, "positive") : zPositive;
  }

  void LocateAxis(int axis, const NetCdfVariable& coordinates) {
    std::vector<double> values = ReadCoordinates(*coordinates);
    NameAxis(axis, *coordinates);
    if (const double meters = MetersPerScanAngle(crs, axisUnits[axis]); meters > 0) {
      for (double& value : values) {
        value *= meters;
      }
      axisUnits[axis] = "m";
    }
    if (GeographicAxisOf(*coordinates) == 0 && !IsMonotonic(values)) {
      Unwrap(values);
    }
    if (!IsMonotonic(values)) {
      throw Error("its coordinates '" + coordinates->GetName() + "' neither rise nor fall " +
                  "throughout.");
    }
    placement.SetAxis(axis, values,
                      StoredTypeOf(*coordinates) == GDT_Float32 ? FLT_EPSILON : DBL_EPSILON);
  }

  void OrderTimes() {
    const std::size_t count = Length(Time);
    // ParaView could not reach every step of times that repeat.
    if (time.values.size() != count || !IsMonotonic(time.values)) {
      time = {};
      time.values = Indices(count);
    }
    timeDescends = time.values.back() < time.values.front();
    std::sort(time.values.begin(), time.values.end());
  }

  std::shared_ptr<GDALDataset> dataset;
  NetCdfVariable variable;
  std::array<int, 4> dimensions;
  bool timeDescends = false;
};

class NetCdfFile : public RasterFile {
public:
  explicit NetCdfFile(const std::shared_ptr<GDALDataset>& dataset) {
    const NetCdfCatalog catalog(*dataset->GetRootGroup());
    for (const NetCdfVariable& variable : catalog.Variables()) {
      if (const auto axes = catalog.AxesOf(*variable)) {
        maps.push_back({dataset, variable, *axes, TerrainScore(*variable)});
      }
    }
    if (maps.empty()) {
      throw NotARaster("none of its variables is a grid with x and y coordinates.");
    }
    std::stable_sort(maps.begin(), maps.end(),
                     [](const Map& one, const Map& other) { return one.score > other.score; });
    // The first is the default.
    const auto readable = std::find_if(maps.begin(), maps.end(), std::mem_fn(&Map::IsReadable));
    if (readable != maps.end()) {
      std::rotate(maps.begin(), readable, readable + 1);
    }
  }

  std::vector<std::string> Variables() const override {
    std::vector<std::string> names(maps.size());
    std::transform(maps.begin(), maps.end(), names.begin(), std::mem_fn(&Map::Name));
    return names;
  }

  std::unique_ptr<Raster> Open(const std::string& variable, int samplingStep) override {
    const GdalScope gdal;
    const Map& map = *std::find_if(maps.begin(), maps.end(),
                                   [&](const Map& other) { return other.Name() == variable; });
    auto raster = map.Open();
    raster->step = samplingStep;
    // In a series, a file's sea floor belongs to the time at which its other variables begin.
    const auto timed = std::find_if(maps.begin(), maps.end(), [](const Map& other) {
      return other.axes.coordinates[Time] != nullptr;
    });
    if (timed != maps.end() && raster->time.values.empty() && !raster->time.instant) {
      raster->time = InstantOf(ReadTimeAxis(*timed->axes.coordinates[Time]));
    }
    return raster;
  }

private:
  struct Map {
    std::shared_ptr<GDALDataset> dataset;
    NetCdfVariable variable;
    NetCdfAxes axes;
    int score;

    /// With its groups, but without the first slash.
    std::string Name() const { return variable->GetFullName().substr(1); }

    std::unique_ptr<Raster> Open() const {
      if (!axes.surplus.empty()) {
        throw Error("the variable '" + Name() + "' has the dimension '" + axes.surplus +
                    "' besides x, y, z and time.");
      }
      auto raster = std::make_unique<NetCdfRaster>(dataset, variable, axes.dimensions);
      raster->Locate(axes);
      return raster;
    }

    bool IsReadable() const try { return Open() != nullptr; } catch (const Error&) {
      return false;
    }
  };

  std::vector<Map> maps;
};

} // namespace

std::unique_ptr<RasterFile> OpenNetCdfFile(const std::string& path) {
  const GdalScope gdal;
  const std::shared_ptr<GDALDataset> dataset = OpenLocalNetCdf(path);
  auto old = OpenOldGmtGrid(dataset);
  return old ? std::move(old) : std::make_unique<NetCdfFile>(dataset);
}

} // namespace hillshade::io
