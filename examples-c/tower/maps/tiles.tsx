<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="20" columns="20">
 <image source="tiles.png" width="320" height="16"/>
</tileset>
