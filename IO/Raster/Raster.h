#pragma once

#include "Core/Base/Parallel.h"
#include "IO/Raster/Placement.h"

#include <gdal.h>
#include <ogr_spatialref.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hillshade::io {

constexpr const char* GeographicNames[] = {"longitude", "latitude"};
constexpr const char* GeographicUnits[] = {"degrees_east", "degrees_north"};

/// The variables of a file with one band, and with colours.
constexpr const char* HeightsName = "Elevation";
constexpr const char* ColorsName = "Colors";

/// How stored numbers become values. `missing` and `valid` are stored numbers too.
struct Packing {
  std::vector<double> missing;
  Interval valid{-Infinity, Infinity};
  double scale = 1;
  double offset = 0;
};

struct TimeAxis {
  /// Ascending; empty if the variable does not depend on time.
  std::vector<double> values;
  /// The time of a variable that has only one, which orders it among other files.
  std::optional<double> instant;
  /// As in CF, such as "days since 2000-01-01" and "noleap".
  std::string unit;
  std::string calendar;
};

class Raster;

/// What is known of a variable before its values are read. Axes are x, y and z, each in the order
/// in which it is stored.
struct RasterInfo {
  /// Takes the unit and the direction of the values from a vertical CRS, if there is one.
  void AdoptVerticalCrs();

  std::string name;
  std::string unit;
  /// Whether the values are depths.
  bool positiveDown = false;
  GDALDataType storedType = GDT_Byte;
  /// 1, or 3 or 4 bytes of colour.
  int channels = 1;
  /// Whether the file has deeper colours, which are scaled to bytes.
  bool deepColors = false;
  Packing packing;
  /// The samples that are decoded together.
  Index3 block{1, 1, 1};
  /// What is left of the sampling step after the choice of an overview.
  int step = 1;
  /// Whether a coarse lattice can be read without going through the whole file.
  bool hasOverviews = false;
  /// False if it needs a library that ParaView's own readers use too, without any lock.
  bool readsOnAnyThread = false;

  Placement placement;
  bool georeferenced = true;
  OGRSpatialReference crs;
  std::array<std::string, 3> axisNames;
  std::array<std::string, 3> axisUnits;
  /// "up", "down" or empty.
  std::string zPositive;
  /// For a curvilinear grid, these replace the x and y of the placement.
  std::array<std::shared_ptr<Raster>, 2> curvilinear;
  TimeAxis time;
  /// What was inferred or resampled, in words for the user.
  std::vector<std::string> notes;
};

/// Memory for the unpacked values of a box of a lattice, x fastest.
struct Canvas {
  void* values = nullptr;
  Box box;
  GDALDataType type = GDT_Float32;
  int channels = 1;
  /// Whether only NaN and transparent values are replaced.
  bool onlyGaps = false;
};

/// One variable, of a file or of a list of files. It needs no pipeline, and serves one thread at a
/// time; RasterFile::Open gives another for another thread.
class Raster : public RasterInfo {
public:
  virtual ~Raster() = default;

  /// Fills `samples` with a box of stored samples, with no gaps. Returns how many samples apart
  /// the neighbours along each axis are. Throws Error.
  virtual Index3 Read(const Box& box, Index timeStep, void* samples) = 0;

  /// Writes the `wanted` part of a lattice, unpacked and NaN where missing. The file is read in its
  /// own order, a few blocks at a time, so little else is held in memory. Returns false if the
  /// work was abandoned. Throws Error.
  virtual bool Fill(const Lattice& lattice, const Box& wanted, Index timeStep,
                    const Execution& execution, const Canvas& canvas);

  /// Throws Error if a file lacks its end, where one of the corners is stored.
  virtual void ReadCorners();

  /// Whether Reopen() works.
  virtual bool ReadsInParallel() const { return false; }
  /// The same raster, for another thread.
  virtual std::unique_ptr<Raster> Reopen() const { return nullptr; }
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
  /// `variable` is one of Variables(). The raster may outlive the file. Throws Error.
  virtual std::unique_ptr<Raster> Open(const std::string& variable, int samplingStep) = 0;

  /// `wanted`, or the default if that is empty. Throws Error if there is no such variable.
  std::string Choose(const std::string& wanted) const;
};

} // namespace hillshade::io
