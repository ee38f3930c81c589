#pragma once

#include "Core/Base/Types.h"

#include <cstring>
#include <fstream>
#include <vector>

namespace hillshade::io {

/// The bytes of a file, for LASzip. That library goes on after some of its own errors, and then
/// writes outside its tables. An Error from here is one that it stops at.
class LasStream : public std::streambuf {
public:
  explicit LasStream(const std::string& path);

  Index FileSize() const { return size; }
  Index Position() const { return start + (gptr() - eback()); }
  /// From now on the file ends here.
  void EndAt(Index position);
  /// From now on, refuses the runs of ones on which the arithmetic decoder leaves its tables, and
  /// lengths of layers whose sum would overflow. Reads of `extraBytes` are a point's own, which may
  /// hold anything.
  void ExpectCompressed(Index extraBytes) { uncheckedLength = extraBytes; }
  void RefuseReads(bool refuse) { refusing = refuse; }

  /// These two leave the position as it is, and throw beyond the file's end.
  std::string BytesAt(Index position, Index count);
  template <class Number>
  Number NumberAt(Index position) {
    Number number;
    std::memcpy(&number, BytesAt(position, sizeof number).data(), sizeof number);
    return number;
  }

protected:
  int_type underflow() override;
  std::streamsize xsgetn(char* bytes, std::streamsize count) override;
  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override;
  pos_type seekpos(pos_type position, std::ios::openmode) override;

private:
  void Load(Index position, Index count, char* bytes);
  void Restart(Index position);

  std::ifstream file;
  Index size = 0;
  Index end = 0;
  /// The buffer's place in the file.
  Index start = 0;
  std::vector<char> buffer;
  Index uncheckedLength = -1;
  Index lastLength = 0;
  bool refusing = false;
};

} // namespace hillshade::io
