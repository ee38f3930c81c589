#include "IO/Text/TextFields.h"

#include "Core/Base/Numbers.h"
#include "IO/Gdal/GdalScope.h"

#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <memory>

namespace hillshade::io {
namespace {

constexpr auto Absent = std::string_view::npos;

bool IsBlank(char character) {
  return character == ' ' || character == '\t';
}

std::string_view Trimmed(std::string_view field) {
  constexpr const char* padding = " \t\"";
  field.remove_prefix(std::min(field.size(), field.find_first_not_of(padding)));
  return field.substr(0, field.find_last_not_of(padding) + 1);
}

void SplitAt(char separator, std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    quoted ^= line[at] == '"';
    if (line[at] == separator && !quoted) {
      fields.push_back(Trimmed(line.substr(start, at - start)));
      start = at + 1;
    }
  }
  fields.push_back(Trimmed(line.substr(start)));
}

void SplitAtBlanks(std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  const char* end = line.data() + line.size();
  for (const char* at = line.data(); at != end;) {
    const char* start = at;
    while (at != end && !IsBlank(*at)) {
      ++at;
    }
    if (const std::string_view field(start, at - start); field.empty()) {
      ++at;
    } else {
      fields.push_back(field[0] == '"' ? Trimmed(field) : field);
    }
  }
}

} // namespace

bool ForEachLine(const std::string& path, const std::function<void(std::string_view)>& visit) {
  const GdalScope gdal;
  const std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file(VSIFOpenL(path.c_str(), "rb"),
                                                           VSIFCloseL);
  gdal.Check(file != nullptr, "it cannot be opened");
  constexpr std::size_t blockBytes = 1 << 16;
  std::string text;
  char ending = 0;
  for (std::size_t count = blockBytes; count == blockBytes;) {
    const std::size_t kept = text.size();
    text.resize(kept + blockBytes);
    count = VSIFReadL(text.data() + kept, 1, blockBytes, file.get());
    gdal.Check(true, "it is damaged or incomplete");
    text.resize(kept + count);
    if (!ending && text.find_first_of("\r\n") != Absent) {
      ending = text.find('\n') == Absent ? '\r' : '\n';
    }
    std::size_t start = 0;
    for (std::size_t end = text.find(ending, kept); end != Absent; end = text.find(ending, start)) {
      const std::string_view line(text.data() + start, end - start);
      visit(line.substr(0, line.find_last_not_of('\r') + 1));
      start = end + 1;
    }
    text.erase(0, start);
  }
  if (!text.empty()) {
    visit(text);
  }
  return !text.empty() && std::string_view(" \t\r,;\"").find(text.back()) == Absent;
}

void SplitNumbers(std::string_view line, std::vector<std::string_view>& fields) {
  if (line.find(';') != Absent) {
    SplitAt(';', line, fields);
    return;
  }
  if (line.find(',') != Absent) {
    SplitAt(',', line, fields);
    // In "1,5 2,5", a blank separates numbers.
    const auto joinsNumbers = [](std::string_view field) {
      const std::size_t blank = field.find_last_of(" \t");
      return blank != Absent && IsNumber(Trimmed(field.substr(blank)));
    };
    if (std::none_of(fields.begin(), fields.end(), joinsNumbers)) {
      return;
    }
  }
  SplitAtBlanks(line, fields);
}

std::vector<std::string> SplitTitles(std::string_view line) {
  line.remove_prefix(std::min(line.size(), line.find_first_not_of("#/% \t")));
  std::vector<std::string_view> fields;
  if (const std::size_t separator = line.find_first_of(";,\t"); separator != Absent) {
    SplitAt(line[separator], line, fields);
  } else {
    SplitAtBlanks(line, fields);
  }
  std::vector<std::string> titles;
  for (const std::string_view field : fields) {
    if (field.find_first_of("([") != 0) {
      titles.push_back(
          CPLString(std::string(field.substr(0, field.find_first_of(" ([_")))).tolower());
    }
  }
  return titles;
}

bool MeansMissing(std::string_view field) {
  constexpr const char* words[] = {"",   "nan", "-nan", "1.#qnan", "-1.#ind", "inf", "-inf",
                                   "na", "n/a", "#n/a", "null",    "none",    "*",   nullptr};
  return CSLFindString(words, std::string(field).c_str()) >= 0;
}

} // namespace hillshade::io
