hillshade_add_module(Proxies)
# Nothing here loops over data, so it is not worth the time that full optimisation takes.
vtk_module_compile_options(Hillshade::Proxies PRIVATE $<$<CONFIG:Release>:-O1>)
hillshade_files(figures Figures/*.xml)
paraview_add_server_manager_xmls(XMLS Colors/ColorImport.xml ${figures})
