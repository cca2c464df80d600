<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>
