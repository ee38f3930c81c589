<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="TerrainReader" label="Terrain Reader" class="vtkTerrainReader">
      <Documentation short_help="Read an elevation grid, a netCDF cube or an image of the ground.">
        Reads GeoTIFF, SRTM, DTED, USGS DEM, ESRI ASCII, Surfer, Erdas, XYZ, VRT and netCDF grids.
        Values are unpacked, and NaN where they are missing.
      </Documentation>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The file to read.</Documentation>
      </StringVectorProperty>
      <HillshadeStringVectorProperty name="VariableInfo" command="GetVariableNames" information_only="1">
        <StringArrayHelper/>
      </HillshadeStringVectorProperty>
      <StringVectorProperty name="Variable" command="SetVariable" number_of_elements="1"
                            default_values="" animateable="0">
        <StringListDomain name="variables">
          <RequiredProperties>
            <Property name="VariableInfo" function="ArraySelection"/>
          </RequiredProperties>
        </StringListDomain>
        <Documentation>What to read: a netCDF variable (group/name inside a group), Band 2 and so on,
          or Colors. The default is the first; names such as z and elevation are listed
          first.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="SamplingStep" command="SetSamplingStep" number_of_elements="1"
                         default_values="1">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          Read every n-th column and row, for a file that is larger than the memory. Powers of two
          use the file's overviews.
        </Documentation>
      </IntVectorProperty>
      <HillshadeDoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times in the file.</Documentation>
      </HillshadeDoubleVectorProperty>
      <Hints>
        <RepresentationType view="RenderView" type="Hillshade"/>
      </Hints>
    </SourceProxy>

    <!-- OpenDataFile takes the first willing reader in the order of their names. This is the same
         reader under a name that precedes ParaView's own; users and scripts see only the label. -->
    <SourceProxy name="ATerrainReader" label="Terrain Reader" class="vtkTerrainReader"
                 base_proxygroup="sources" base_proxyname="TerrainReader">
      <Hints>
        <RepresentationType view="RenderView" type="Hillshade"/>
        <!-- Only the file dialog minds letter case. -->
        <ReaderFactory file_description="Terrain Files"
                       extensions="tif tiff hgt hgt.zip hgt.gz dt0 dt1 dt2 dem dem.gz asc asc.gz grd img xyz xyz.gz vrt nc nc4 cdf TIF TIFF HGT HGT.ZIP HGT.GZ DT0 DT1 DT2 DEM DEM.GZ ASC ASC.GZ GRD IMG XYZ XYZ.GZ VRT NC NC4 CDF"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
