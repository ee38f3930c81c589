#include "IO/NetCdfLength.h"

#include "Core/Types.h"

#include <vtk_netcdf.h>

#include <array>
#include <cmath>
#include <cstring>
#include <filesystem>

namespace hillshade::io {
namespace {

/// Adds up the parts that the classic format requires. Writers may leave gaps between them, so
/// this is the least that the file can measure. Doubles cannot overflow on a damaged header.
class ClassicLength {
public:
  ClassicLength(int fileId, int format)
      : file(fileId), countBytes(format == NC_FORMAT_CDF5 ? 8 : 4),
        offsetBytes(format == NC_FORMAT_CLASSIC ? 4 : 8) {}

  double Total() {
    int dimensions = 0;
    int variables = 0;
    nc_inq(file, &dimensions, &variables, nullptr, nullptr);
    double bytes = TagBytes + countBytes + 2 * (TagBytes + countBytes) + Attributes(NC_GLOBAL);
    for (int dimension = 0; dimension < dimensions; ++dimension) {
      nc_inq_dimname(file, dimension, name.data());
      bytes += Name() + countBytes;
    }
    for (int variable = 0; variable < variables; ++variable) {
      bytes += Variable(variable);
    }
    return bytes;
  }

private:
  static constexpr double TagBytes = 4;

  static double Padded(double bytes) { return 4 * std::ceil(bytes / 4); }

  double Name() const { return countBytes + Padded(static_cast<double>(std::strlen(name.data()))); }

  double SizeOf(nc_type type) const {
    std::size_t bytes = 0;
    nc_inq_type(file, type, nullptr, &bytes);
    return static_cast<double>(bytes);
  }

  double Attributes(int variable) {
    int count = 0;
    nc_inq_varnatts(file, variable, &count);
    double bytes = TagBytes + countBytes;
    for (int attribute = 0; attribute < count; ++attribute) {
      nc_type type = NC_CHAR;
      std::size_t length = 0;
      nc_inq_attname(file, variable, attribute, name.data());
      nc_inq_att(file, variable, name.data(), &type, &length);
      bytes += Name() + TagBytes + countBytes + Padded(static_cast<double>(length) * SizeOf(type));
    }
    return bytes;
  }

  double Variable(int variable) {
    nc_type type = NC_CHAR;
    int rank = 0;
    std::array<int, NC_MAX_VAR_DIMS> dimensions{};
    nc_inq_var(file, variable, name.data(), &type, &rank, dimensions.data(), nullptr);
    const double header = Name() + (rank + 2) * countBytes + TagBytes + offsetBytes;
    double values = SizeOf(type);
    for (int axis = 0; axis < rank; ++axis) {
      std::size_t length = 0;
      nc_inq_dimlen(file, dimensions[axis], &length);
      values *= static_cast<double>(length);
    }
    return header + Attributes(variable) + values;
  }

  int file;
  double countBytes;
  double offsetBytes;
  std::array<char, NC_MAX_NAME + 1> name{};
};

} // namespace

void RequireWholeNetCdf(const std::string& path) {
  int file = 0;
  if (const int status = nc_open(path.c_str(), NC_NOWRITE, &file); status != NC_NOERR) {
    throw Error(std::string("it is damaged or incomplete (") + nc_strerror(status) + ").");
  }
  int format = 0;
  nc_inq_format(file, &format);
  const bool classic = format != NC_FORMAT_NETCDF4 && format != NC_FORMAT_NETCDF4_CLASSIC;
  const double needed = classic ? ClassicLength(file, format).Total() : 0;
  nc_close(file);
  if (const auto size = std::filesystem::file_size(path); static_cast<double>(size) < needed) {
    throw Error("it is incomplete: its header describes more than its " + std::to_string(size) +
                " bytes.");
  }
}

} // namespace hillshade::io
