hillshade_add_module(IO FORCE_STATIC)
vtk_module_link(Hillshade::IO PRIVATE GDAL::GDAL)
hillshade_files(proxies *.xml)
paraview_add_server_manager_xmls(XMLS ${proxies})
