#pragma once

#include "Core/ColorFiles/ColorFile.h"

/// What the parsers of the formats share.
namespace hillshade::colorfiles {

using Fields = std::vector<std::string_view>;

/// A line that is not blank, without its padding.
struct Line {
  int number;
  std::string_view text;
  /// What `number` counts.
  const char* unit = "line";

  /// These throw an Error that names the line.
  [[noreturn]] void Fail(const std::string& cause) const;
  double Number(std::string_view field) const;
  /// A number from 0 to `highest`, as a share of that.
  double Share(std::string_view field, int highest) const;
};

std::vector<Line> LinesOf(std::string_view text);

std::string_view Trimmed(std::string_view text);

/// Leaves out empty fields.
Fields Split(std::string_view text, std::string_view separators);

std::string LowerCase(std::string_view text);

/// In quotes, short and printable.
std::string Quoted(std::string_view text);

/// Nothing unless the whole field is a finite number.
std::optional<double> ToNumber(std::string_view field);

/// Of 0xrrggbb.
Rgb Unpacked(unsigned bits);

/// #rrggbb.
Rgb HexColor(const Line& line, std::string_view field);

/// Of stops that coincide, keeps the first and the last, and moves one of them a hair aside. The
/// value itself keeps the colour above it if `edgesGoUp`, else the one below. Equal colours merge,
/// except at 0 if `hinged`.
ColorStops WithSteps(const ColorStops& sorted, bool edgesGoUp, bool hinged);

bool CanOnlyBeCpt(const std::vector<Line>& lines);
ColorFile ParseCpt(const std::vector<Line>& lines, const ColorNames& names, const Interval& data);
ColorFile ParseGdaldem(const std::vector<Line>& lines, const Interval& data);
ColorFile ParseQml(std::string_view text);

} // namespace hillshade::colorfiles
