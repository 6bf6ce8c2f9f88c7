<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Stone" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="stone.ppm" width="64" height="16"/>
 <tile id="1" type="wall"/>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="Wet" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
