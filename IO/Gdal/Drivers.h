#pragma once

#include "IO/Gdal/Folders.h"

#include <gdal_priv.h>

#include <string>

namespace hillshade::io {

/// What a GDAL driver may do on opening a file.
enum class Reach {
  /// It reads that file and its side files.
  OwnFiles,
  /// It opens, with any driver, the files that a text at the start names. Those can be checked.
  NamedFiles,
  /// It opens, with any driver, files that cannot be known beforehand.
  AnyFiles,
  /// It is the client of a web service or a database.
  Network
};

Reach ReachOf(const std::string& driver);

/// The name of the driver for a raster; empty if there is none. Throws Error if it is one that may
/// reach beyond the files that can be checked.
std::string DriverFor(const std::string& path, Folders& folders);

/// Opens `name` with `driver` or with one that reads only its own files. Null if none can.
GDALDatasetUniquePtr OpenWith(const std::string& driver, const std::string& name,
                              const CPLStringList& siblings);

/// The format's name in full.
std::string FormatOf(const std::string& driver);

/// For a dataset that a reader keeps. ParaView may destroy that while the process exits, when
/// GDAL's own tables are gone; the dataset is then left open.
std::shared_ptr<GDALDataset> KeptOpen(GDALDatasetUniquePtr dataset);

} // namespace hillshade::io
