<ServerManagerConfiguration>
  <ProxyGroup name="lookup_tables">
    <Extension name="PVLookupTable">
      <StringVectorProperty name="ColorTableFile" label="Color Table File" number_of_elements="1"
          default_values="" animateable="0" state_ignored="1" panel_visibility="default">
        <FileListDomain name="files"/>
        <Hints>
          <BrowseLocalFileSystem/>
          <FileChooser extensions="cpt txt clr qml" file_description="GMT, gdaldem and QGIS colour tables"/>
        </Hints>
        <Documentation>Choose a GMT .cpt file, a gdaldem or GRASS colour file or a QGIS style to give this
          map its colours. The map keeps the colours, not the file.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Import Color Table">
        <Property name="ColorTableFile"/>
      </PropertyGroup>
    </Extension>
  </ProxyGroup>
</ServerManagerConfiguration>
