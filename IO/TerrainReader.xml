<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <TerrainReaderProxy name="TerrainReader" label="Terrain Reader" class="vtkTerrainReader">
      <Documentation short_help="Read an elevation grid, a netCDF cube or an image of the ground.">
        Reads the local rasters that GDAL reads, and netCDF grids and model output: one file, tiles
        or a series. Values are unpacked, and NaN where they are missing.
      </Documentation>
      <StringVectorProperty name="FileName" command="AddFileName" clean_command="RemoveAllFileNames"
                            number_of_elements="1" repeat_command="1" animateable="0"
                            panel_visibility="advanced">
        <FileListDomain name="files"/>
        <Documentation>The file to read, or a list of tiles or time steps.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="FilesAre" command="SetFilesAre" number_of_elements="1"
                         default_values="0" animateable="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Tiles"/>
          <Entry value="2" text="TimeSteps"/>
        </EnumerationDomain>
        <Documentation>
          How a list of files is joined. With Auto, files that cover the same area are time steps,
          and others are tiles.
        </Documentation>
      </IntVectorProperty>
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
          or Colors. The default is the first, and the likeliest terrain is listed
          first.</Documentation>
      </StringVectorProperty>
      <HillshadeStringVectorProperty name="ExtraVariablesInfo" information_only="1">
        <ArraySelectionInformationHelper attribute_name="ExtraVariable"/>
      </HillshadeStringVectorProperty>
      <StringVectorProperty name="ExtraVariables" command="SetExtraVariableArrayStatus"
                            clean_command="RemoveAllExtraVariables" number_of_elements="0"
                            repeat_command="1" number_of_elements_per_command="2"
                            element_types="2 0" information_property="ExtraVariablesInfo"
                            animateable="0">
        <ArraySelectionDomain name="variables">
          <RequiredProperties>
            <Property name="ExtraVariablesInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>More variables of the same grid, as further arrays.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="Encoding" command="SetEncoding" number_of_elements="1"
                         default_values="0" animateable="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="None"/>
          <Entry value="1" text="TerrainRGB"/>
          <Entry value="2" text="Terrarium"/>
        </EnumerationDomain>
        <Documentation>Reads the heights that web maps pack in an image's colours, in place of
          Variable.</Documentation>
      </IntVectorProperty>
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
      <HillshadeStringVectorProperty name="TimestepDates" command="GetTimestepDates"
                                     information_only="1">
        <StringArrayHelper/>
        <Documentation>The date of each time step, in the file's calendar.</Documentation>
      </HillshadeStringVectorProperty>
      <Hints>
        <RepresentationType view="RenderView" type="Hillshade"/>
      </Hints>
    </TerrainReaderProxy>

    <!-- OpenDataFile takes the first willing reader in the order of their names. This is the same
         reader under a name that precedes ParaView's own; users and scripts see only the label. -->
    <TerrainReaderProxy name="ATerrainReader" label="Terrain Reader" class="vtkTerrainReader"
                 base_proxygroup="sources" base_proxyname="TerrainReader">
      <Hints>
        <RepresentationType view="RenderView" type="Hillshade"/>
        <!-- Only the file dialog minds letter case. -->
        <ReaderFactory file_description="Terrain Files"
                       extensions="tif tiff hgt hgt.zip hgt.gz dt0 dt1 dt2 dem dem.gz asc asc.gz grd img xyz xyz.gz vrt nc nc4 cdf bil bip bsq flt hdr dat bin raw adf gpkg bag h5 hdf cub lbl xml sdat sgrd sg-grd-z bt ter hf2 rst ers gtx byn isg gxf ddf rsw mtw ntf pix mrf mpr map sigdem ace2 jp2 mbtiles grb grb2 grib2 txt TIF TIFF HGT HGT.ZIP HGT.GZ DT0 DT1 DT2 DEM DEM.GZ ASC ASC.GZ GRD IMG XYZ XYZ.GZ VRT NC NC4 CDF BIL BIP BSQ FLT HDR DAT BIN RAW ADF GPKG BAG H5 HDF CUB LBL XML SDAT SGRD SG-GRD-Z BT TER HF2 RST ERS GTX BYN ISG GXF DDF RSW MTW NTF PIX MRF MPR MAP SIGDEM ACE2 JP2 MBTILES GRB GRB2 GRIB2 TXT"/>
      </Hints>
    </TerrainReaderProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
