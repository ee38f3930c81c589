#include "IO/NetCdf/NetCdfLength.h"

#include "Core/Base/Types.h"

#include <vtk_netcdf.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <vector>

namespace hillshade::io {
namespace {

/// Walks a classic header before the netCDF library sees it. The library believes every count in
/// it: it allocates gigabytes for a damaged one, and overruns its callers' buffers for names and
/// dimensions. Sizes are doubles here, so that products of such counts cannot overflow.
class ClassicFile {
public:
  explicit ClassicFile(const std::string& path)
      : stream(std::filesystem::u8path(path), std::ios::binary),
        size(std::filesystem::file_size(std::filesystem::u8path(path))),
        left(static_cast<double>(size)) {}

  /// Does nothing for the formats that are based on HDF5.
  void Check() {
    std::array<char, 4> magic{};
    Take(magic.size());
    stream.read(magic.data(), magic.size());
    if (std::string_view(magic.data(), 3) != "CDF") {
      return;
    }
    countBytes = magic[3] == 5 ? 8 : 4;
    const int offsetBytes = magic[3] == 1 ? 4 : 8;
    const double records = Count();
    std::vector<double> lengths;
    ForEachNamed([&] { lengths.push_back(Count()); });
    SkipAttributes();
    // Where the fixed variables end, and the first record; and the size of each record variable.
    double end = 0;
    double recordEnd = 0;
    std::vector<double> parts;
    ForEachNamed([&] {
      double values = 1;
      bool inRecords = false;
      for (auto rank = AtMost(NC_MAX_VAR_DIMS, Count()); rank > 0; --rank) {
        const double length = lengths[AtMost(static_cast<Index>(lengths.size()) - 1, Count())];
        inRecords = inRecords || length == 0;
        values *= std::max(length, 1.0);
      }
      SkipAttributes();
      const double bytes = values * TypeBytes();
      Skip(countBytes);
      double& last = inRecords ? recordEnd : end;
      last = std::max(last, Number(offsetBytes) + bytes);
      if (inRecords) {
        parts.push_back(bytes);
      }
    });
    double recordBytes = 0;
    for (const double bytes : parts) {
      recordBytes += parts.size() == 1 ? bytes : Padded(bytes);
    }
    left = static_cast<double>(size);
    Take(std::max(end, records > 0 ? recordEnd + (records - 1) * recordBytes : 0));
  }

private:
  static constexpr int TagBytes = 4;

  static double Padded(double bytes) { return 4 * std::ceil(bytes / 4); }

  static Index AtMost(Index limit, double number) {
    if (number > static_cast<double>(limit)) {
      throw Error("it is damaged or incomplete (its header is not valid netCDF).");
    }
    return static_cast<Index>(number);
  }

  void Take(double bytes) {
    left -= bytes;
    if (!(left >= 0)) {
      throw Error("it is incomplete: its header describes more than its " + std::to_string(size) +
                  " bytes.");
    }
  }

  void Skip(double bytes) {
    const double padded = Padded(bytes);
    Take(padded);
    stream.ignore(static_cast<std::streamsize>(padded));
  }

  double Number(int bytes) {
    Take(bytes);
    double number = 0;
    for (; bytes > 0; --bytes) {
      number = 256 * number + static_cast<unsigned char>(stream.get());
    }
    return number;
  }

  double Count() { return Number(countBytes); }

  double TypeBytes() {
    constexpr std::array<double, NC_UINT64 + 1> bytes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    return bytes[AtMost(NC_UINT64, Number(TagBytes))];
  }

  /// Skips the name of each dimension, attribute or variable in a list, then calls `readRest`.
  template <class Reader>
  void ForEachNamed(const Reader& readRest) {
    Skip(TagBytes);
    for (auto count = AtMost(static_cast<Index>(size), Count()); count > 0; --count) {
      Skip(static_cast<double>(AtMost(NC_MAX_NAME, Count())));
      readRest();
    }
  }

  void SkipAttributes() {
    ForEachNamed([this] {
      const double bytes = TypeBytes();
      Skip(bytes * Count());
    });
  }

  std::ifstream stream;
  std::uintmax_t size;
  /// The bytes that nothing has claimed yet.
  double left;
  int countBytes = 4;
};

} // namespace

bool IsCdf5(const std::string& path) {
  std::array<char, 4> magic{};
  std::ifstream(std::filesystem::u8path(path), std::ios::binary).read(magic.data(), magic.size());
  return magic == std::array{'C', 'D', 'F', '\5'};
}

void RequireWholeNetCdf(const std::string& path) {
  ClassicFile(path).Check();
  int file = 0;
  if (const int status = nc_open(path.c_str(), NC_NOWRITE, &file); status != NC_NOERR) {
    throw Error(std::string("it is damaged or incomplete (") + nc_strerror(status) + ").");
  }
  nc_close(file);
}

} // namespace hillshade::io
