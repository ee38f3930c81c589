#include "Bridge/Placing/RecordReader.h"

#include "Core/Geo/QuietGdal.h"
#include "Core/Placing/Coordinates.h"

#include <cpl_string.h>

#include <memory>

namespace hillshade {

std::string AsUtf8(const std::string& text, const std::string& encoding) {
  if (CPLIsUTF8(text.c_str(), -1)) {
    return text;
  }
  const QuietGdal quiet;
  const std::unique_ptr<char, void (*)(void*)> recoded(
      CPLRecode(text.c_str(), encoding.c_str(), CPL_ENC_UTF8), VSIFree);
  if (!CPLIsUTF8(recoded.get(), -1)) {
    throw Error("Some text is neither UTF-8 nor in the encoding '" + encoding + "'.");
  }
  return recoded.get();
}

bool RecordReader::Read(std::vector<std::string>& fields, bool spansLines) {
  std::string text;
  if (!AppendLine(text)) {
    return false;
  }
  const Index first = line;
  fields = {""};
  bool quoted = false;
  for (std::size_t at = 0; at < text.size() || (quoted && spansLines); ++at) {
    if (at == text.size() && !AppendLine(text += '\n')) {
      throw Error("Line " + std::to_string(first) + " opens a quote that is never closed.");
    }
    const bool isBlank = fields.back().find_first_not_of(' ') == std::string::npos;
    if (text[at] == '"' && quoted && text[at + 1] == '"') {
      fields.back() += text[++at];
    } else if (text[at] == '"' && (quoted || isBlank)) {
      quoted = !quoted;
    } else if (text[at] != separator || quoted) {
      fields.back() += text[at];
    } else if (separator != ' ' || !isBlank) {
      fields.emplace_back();
    }
  }
  std::transform(fields.begin(), fields.end(), fields.begin(), Trimmed);
  return true;
}

bool RecordReader::AppendLine(std::string& text) {
  const char* read = CPLReadLineL(file);
  if (read) {
    text += AsUtf8(++line == 1 && STARTS_WITH(read, "\ufeff") ? read + 3 : read, encoding);
  }
  return read != nullptr;
}

} // namespace hillshade
