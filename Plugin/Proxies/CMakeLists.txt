hillshade_add_module(Proxies)
# Nothing here loops over data, so it is not worth the time that full optimisation takes.
vtk_module_compile_options(Hillshade::Proxies PRIVATE $<$<CONFIG:Release>:-O1>)
hillshade_files(figures Figures/*.xml)
paraview_add_server_manager_xmls(XMLS Colors/ColorImport.xml ${figures})

# GMT's colour names are X11's. They are compiled in, so the plugin needs no such file to run.
find_file(HILLSHADE_X11_COLORS rgb.txt PATH_SUFFIXES share/X11 etc/X11 PATHS /opt/X11 REQUIRED
  DOC "X11's list of colour names (Debian: x11-common)")
set(color_line "^[ \t]*([0-9]+)[ \t]+([0-9]+)[ \t]+([0-9]+)[ \t]+([A-Za-z0-9]+)[ \t]*$")
file(STRINGS "${HILLSHADE_X11_COLORS}" colors REGEX "${color_line}")
list(TRANSFORM colors REPLACE "${color_line}" "{\"\\4\", {\\1 / 255., \\2 / 255., \\3 / 255.}},")
list(TRANSFORM colors TOLOWER)
list(JOIN colors "\n" colors)
file(CONFIGURE OUTPUT X11Colors.inl CONTENT "${colors}\n")
