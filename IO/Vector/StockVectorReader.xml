<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <!-- ParaView's reader gives no CRS, and rounds coordinates to single precision. Were it still
         offered for shp, geojson, gpx and kml, each such file would raise a dialog. A proxy's last
         hints count. -->
    <Extension name="GDALVectorReader">
      <Hints>
        <ReaderFactory file_description="GDAL Vector Files"
                       extensions="faa bnn dxf csv gml gmlas gmt htf vct jml dgn mvt pdf pds rec enc segy sua sxf ntf vdv vrt"/>
      </Hints>
    </Extension>
  </ProxyGroup>
</ServerManagerConfiguration>
