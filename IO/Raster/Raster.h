#pragma once

#include "IO/Raster/Placement.h"

#include <gdal.h>
#include <ogr_spatialref.h>

#include <memory>
#include <string>
#include <vector>

namespace hillshade::io {

constexpr const char* GeographicNames[] = {"longitude", "latitude"};
constexpr const char* GeographicUnits[] = {"degrees_east", "degrees_north"};

/// How stored numbers become values. `missing` and `valid` are stored numbers too.
struct Packing {
  std::vector<double> missing;
  Interval valid{-Infinity, Infinity};
  double scale = 1;
  double offset = 0;
};

/// One variable of an open file. Axes are x, y and z, each in the order in which it is stored.
class Raster {
public:
  virtual ~Raster() = default;

  /// Fills `samples` with a box of stored samples, with no gaps. Returns how many samples apart
  /// the neighbours along each axis are. Throws Error.
  virtual Index3 Read(const Box& box, Index timeStep, void* samples) = 0;

  /// Whether Reopen() works.
  virtual bool ReadsInParallel() const { return false; }
  /// The same raster, for another thread.
  virtual std::unique_ptr<Raster> Reopen() const { return nullptr; }

  /// Takes the unit and the direction of the values from a vertical CRS, if there is one.
  void AdoptVerticalCrs();

  std::string name;
  std::string unit;
  /// Whether the values are depths.
  bool positiveDown = false;
  GDALDataType storedType = GDT_Byte;
  /// 1, or 3 or 4 bytes of colour.
  int channels = 1;
  Packing packing;
  /// The samples that are decoded together.
  Index3 block{1, 1, 1};
  /// What is left of the sampling step after the choice of an overview.
  int step = 1;

  Placement placement;
  bool georeferenced = true;
  OGRSpatialReference crs;
  std::array<std::string, 3> axisNames;
  std::array<std::string, 3> axisUnits;
  /// "up", "down" or empty.
  std::string zPositive;
  /// Ascending; empty if the variable does not depend on time.
  std::vector<double> times;
  /// For a curvilinear grid, these replace the x and y of the placement.
  std::unique_ptr<Raster> longitudes;
  std::unique_ptr<Raster> latitudes;
};

/// The file may be sound, but holds another kind of data, which another reader may know.
struct NotARaster : Error {
  using Error::Error;
};

class RasterFile {
public:
  virtual ~RasterFile() = default;

  /// Never empty. The first is the default.
  virtual std::vector<std::string> Variables() const = 0;
  /// `variable` is one of Variables(). The raster must not outlive the file. Throws Error.
  virtual std::unique_ptr<Raster> Open(const std::string& variable, int samplingStep) = 0;
};

/// Opens a file on this machine. Throws Error with the cause; the caller adds the name.
std::unique_ptr<RasterFile> OpenRasterFile(const std::string& fileName);

/// Whether to take a file away from ParaView's own readers: true if its default variable can be
/// read and has a place, or if it is damaged and they could not read it either.
bool IsWorthClaiming(const std::string& fileName);

} // namespace hillshade::io
