#include "IO/Lidar/LasStream.h"

#include <filesystem>
#include <string_view>
#include <utility>

namespace hillshade::io {

LasStream::LasStream(const std::string& path) : buffer(Index{1} << 16) {
  std::error_code fault;
  size = end = static_cast<Index>(std::filesystem::file_size(std::filesystem::u8path(path), fault));
  if (fault) {
    throw Error(std::filesystem::exists(std::filesystem::u8path(path), fault)
                    ? "it is not a file."
                    : "there is no such file.");
  }
  file.open(std::filesystem::u8path(path), std::ios::binary);
  if (!file) {
    throw Error("it cannot be opened. Check its permissions.");
  }
}

void LasStream::EndAt(Index position) {
  end = position;
  Restart(Position());
}

std::string LasStream::BytesAt(Index position, Index count) {
  if (position < 0 || count < 0 || count > size - position) {
    throw Error("it is damaged or incomplete: a record lies beyond its end.");
  }
  std::string bytes(count, 0);
  Load(position, count, bytes.data());
  return bytes;
}

void LasStream::Load(Index position, Index count, char* bytes) {
  if (!file.seekg(position) || !file.read(bytes, count)) {
    throw Error("its bytes from " + std::to_string(position) + " on cannot be read.");
  }
}

void LasStream::Restart(Index position) {
  start = position;
  setg(buffer.data(), buffer.data(), buffer.data());
}

LasStream::int_type LasStream::underflow() {
  Restart(Position());
  if (start < 0 || start >= end) {
    throw Error("the data ends too soon");
  }
  const Index count = std::min(static_cast<Index>(buffer.size()), end - start);
  Load(start, count, buffer.data());
  setg(buffer.data(), buffer.data(), buffer.data() + count);
  return traits_type::to_int_type(buffer[0]);
}

std::streamsize LasStream::xsgetn(char* bytes, std::streamsize count) {
  if (refusing) {
    throw Error("a chunk is not where the table says");
  }
  const std::streamsize got = std::streambuf::xsgetn(bytes, count);
  // LASzip reads a chunk's first point, and each of its layers, at one go. A point may have x = -1.
  constexpr Index longestPoint = 30;
  const std::size_t run = count > longestPoint ? 4 : 16;
  if (uncheckedLength >= 0 && count != uncheckedLength && got >= static_cast<Index>(run) &&
      std::string_view(bytes, run).find_first_not_of('\xff') == std::string_view::npos) {
    throw Error("a chunk is overwritten");
  }
  // Only those lengths are read as one number of four bytes after another.
  if (std::exchange(lastLength, count) == 4 && got == 4 && uncheckedLength >= 0 &&
      static_cast<unsigned char>(bytes[3]) >= 16) {
    throw Error("a layer is too long");
  }
  return got;
}

LasStream::pos_type LasStream::seekoff(off_type offset, std::ios::seekdir from,
                                       std::ios::openmode mode) {
  return seekpos(offset + (from == std::ios::beg   ? 0
                           : from == std::ios::cur ? Position()
                                                   : size),
                 mode);
}

LasStream::pos_type LasStream::seekpos(pos_type position, std::ios::openmode) {
  if (const Index wanted = position; wanted >= start && wanted <= start + (egptr() - eback())) {
    setg(eback(), eback() + (wanted - start), egptr());
  } else {
    Restart(wanted);
  }
  return position;
}

} // namespace hillshade::io
