# Reads Settings.json, where each setting is declared once. docs/contributing/architecture.md
# lists its keys.
set(hillshade_settings_file "${CMAKE_CURRENT_LIST_DIR}/Settings.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${hillshade_settings_file}")
file(READ "${hillshade_settings_file}" hillshade_settings)

# Gives the indices of the settings of a section, and in `section_json` the section itself.
function(hillshade_read_section indices section)
  string(JSON json GET "${hillshade_settings}" ${section})
  string(JSON count LENGTH "${json}" settings)
  set(${indices} RANGE 1 ${count} PARENT_SCOPE)
  set(section_json "${json}" PARENT_SCOPE)
endfunction()

# Sets setting_<key> for each key of that section's n-th setting. Arrays become lists.
function(hillshade_read_setting number)
  math(EXPR index "${number} - 1")
  string(JSON setting GET "${section_json}" settings ${index})
  string(JSON setting_struct GET "${section_json}" struct)
  string(JSON count LENGTH "${setting}")
  set(keys name type choices default min max member struct slider sliderFrom when shownIf advanced
    widget fromData doc)
  foreach(key IN LISTS keys)
    string(JSON value ERROR_VARIABLE absent GET "${setting}" ${key})
    if(NOT absent)
      math(EXPR count "${count} - 1")
      if(value MATCHES "^\\[")
        string(REGEX MATCHALL "[^][\",\n ][^\"]*" value "${value}")
      endif()
    elseif(key STREQUAL "struct")
      set(value "${setting_struct}")
    else()
      set(value "")
    endif()
    set(setting_${key} "${value}" PARENT_SCOPE)
  endforeach()
  if(count GREATER 0)
    message(FATAL_ERROR "Settings.json has a key that is not one of ${keys}:\n${setting}")
  endif()
endfunction()

# Writes a struct for each group of settings, with its enumerations and a way to visit its members.
function(hillshade_write_settings_header file)
  set(type_text "std::string")
  set(type_list "std::vector<double>")
  set(type_pair "std::array<double, 2>")
  set(type_triple "std::array<double, 3>")
  string(JSON sections LENGTH "${hillshade_settings}")
  foreach(section_number RANGE 1 ${sections})
    math(EXPR section_index "${section_number} - 1")
    string(JSON section MEMBER "${hillshade_settings}" ${section_index})
    hillshade_read_section(numbers ${section})
    foreach(number ${numbers})
      hillshade_read_setting(${number})
      if(NOT setting_struct)
        continue()
      endif()
      if(NOT setting_member)
        string(REGEX MATCH "^(.)(.*)" setting_member ${setting_name})
        string(TOLOWER ${CMAKE_MATCH_1} initial)
        set(setting_member ${initial}${CMAKE_MATCH_2})
      endif()
      string(REPLACE " " ", " first "${setting_default}")
      if(setting_choices)
        list(LENGTH setting_choices count)
        set(setting_min 0)
        math(EXPR setting_max "${count} - 1")
      endif()
      if(setting_choices AND NOT setting_type STREQUAL "int")
        list(JOIN setting_choices ", " choices)
        list(GET setting_choices ${first} choice)
        string(APPEND header "enum class ${setting_type} { ${choices} };\n")
        set(first ${setting_type}::${choice})
      elseif(DEFINED type_${setting_type})
        set(setting_type ${type_${setting_type}})
      endif()
      string(REGEX REPLACE "^=$" "=-Infinity" lowest "=${setting_min}")
      string(REGEX REPLACE "^=$" "=Infinity" highest "=${setting_max}")
      string(REPLACE "=" "" limits "${lowest}, ${highest}")
      list(APPEND structs ${setting_struct})
      string(APPEND members_${setting_struct} "  ${setting_type} ${setting_member}{${first}};\n")
      string(APPEND visits_${setting_struct}
        "    visit(\"${setting_name}\", self.${setting_member}, Interval{${limits}});\n")
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES structs)
  foreach(struct IN LISTS structs)
    string(APPEND header "\nstruct ${struct} {\n${members_${struct}}
  /// Calls visit(name, member, limits) for each setting.
  template <class Self, class Visitor>
  static void ForEach(Self& self, Visitor&& visit) {\n${visits_${struct}}  }\n};\n")
  endforeach()
  file(CONFIGURE OUTPUT "${file}" @ONLY CONTENT "// Made from Settings.json.
#pragma once

#include \"Core/Base/Types.h\"

#include <array>
#include <string>
#include <vector>

namespace hillshade {

${header}
} // namespace hillshade
")
endfunction()
