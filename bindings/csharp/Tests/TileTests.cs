// Floors, layers, generated terrain and the maps of editors.
using System;
using System.IO;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class TileTests
    {
        public static void FloorsKeepTheirSettings(World world, World other)
        {
            foreach (Floor shipped in world.Floors()) shipped.Active = false;
            Floor tower = world.CreateFloor("věž");
            Fails(TV_ERROR_NOT_FOUND, () => world.GetActiveFloor("věž"));
            tower.Active = true;
            tower.Background = 9;
            tower.AddTileset("stone", 5, 12, 4);
            other.Load(world.Save(Level.High));
            Floor loaded = other.GetActiveFloor("věž");
            TilesetRange stone = loaded.Tilesets()[0];
            Expect(loaded.Id == "věž" && loaded.Active && loaded.Background == 9);
            Expect(stone.Name == "stone" && stone.First == 5 && stone.Count == 12 && stone.Columns == 4);
            Expect(other.Floors().Length == 3 && other.ActiveFloors().Length == 1 && other.InactiveFloors().Length == 2);
            loaded.Destroy();
            Equal(other.Floors().Length, 2);
        }

        public static void LayersHaveNamesAndSizes(World world)
        {
            Floor floor = world.CreateFloor("attic");
            Layer layer = floor.CreateLayer(4, 3, 2);
            layer.Name = "dust";
            layer.Resize(5, 6);
            Expect(floor.GetLayer("dust").Width == 5 && floor.GetLayer(4).Height == 6 && !layer.IsSparse);
            Expect(floor.Layers()[0].Z == 4 && layer.Name == "dust");
            layer.Name = null;
            Equal(layer.Name, "");
            Fails(TV_ERROR_OUT_OF_BOUNDS, () => layer[5, 0] = 1);
        }

        public static void SparseLayersHoldOnlyFilledCells(World world)
        {
            Layer layer = world.CreateFloor("sky").CreateSparseLayer(0, emptyTile: 7);
            int minX, minY, maxX, maxY;
            layer[-5, 2] = 1;
            Expect(layer.Exchange(9, -3, 2) == 7 && layer.IsSparse && layer.EmptyTile == 7 && layer.CountCells() == 2);
            Equal(Show(layer.Cells()), "9,-3=2;-5,2=1;");
            Expect(layer.TryGetBounds(out minX, out minY, out maxX, out maxY));
            Same(new[] { minX, minY, maxX, maxY }, new[] { -5, -3, 9, 2 });
            layer.Remove(-5, 2);
            Expect(!layer.Contains(-5, 2) && layer.Contains(9, -3));
            layer.Clear();
            Expect(!layer.TryGetBounds(out minX, out minY, out maxX, out maxY));
        }

        public static void RectanglesTakeAnyWidthOfTileAndAStride(World world)
        {
            Layer layer = world.CreateFloor("attic").CreateLayer(0, 2, 4);
            layer.Write(0, 0, 2, 2, new byte[] { 1, 2, 99, 3, 4 }, stride: 3);
            layer.Write(0, 2, 2, 1, new ushort[] { 300, 6 });
            layer.Write(0, 3, 2, 1, new uint[] { 70000, 8 });
            var words = new uint[8];
            var halves = new ushort[3];
            var bytes = new byte[7];
            layer.Read(0, 0, 2, 4, words);
            layer.Read(0, 0, 1, 3, halves);
            layer.Read(1, 0, 1, 4, bytes, stride: 2);
            Same(words, new uint[] { 1, 2, 3, 4, 300, 6, 70000, 8 });
            Same(halves, new ushort[] { 1, 3, 300 });
            Same(bytes, new byte[] { 2, 0, 4, 0, 6, 0, 8 });
            Fails(TV_ERROR_DOES_NOT_FIT, () => layer.Read(0, 2, 1, 1, bytes));
        }

        public static void ARectangleMustLieWithinItsSpan(World world)
        {
            Layer walls = Walls(world);
            Throws<ArgumentException>(() => walls.Read(0, 0, 2, 2, new uint[3]));
            Throws<ArgumentException>(() => walls.Read(0, 0, 2, 2, new ushort[4], stride: 3));
            Throws<ArgumentException>(() => walls.Write(0, 0, 2, 2, new byte[9], stride: -1));
            Throws<ArgumentException>(() => walls.Write(0, 0, -1, 1, new uint[9]));
        }

        public static void EditsLieOnSuppliedTerrain(World world)
        {
            Layer land = world.CreateFloor("land").CreateGeneratedLayer(0, TerrainKeep.Edits);
            Expect(land.Keep == TerrainKeep.Edits && land.NeedsSupply(0, 0, 2, 1));
            land.Supply(0, 0, 2, 1, new uint[] { 1, 1 });
            Expect(!land.NeedsSupply(0, 0, 2, 1));
            land[1, 0] = 5;
            land.Evict(0, 0, 2, 1);
            Fails(TV_ERROR_UNLOADED, () => Equal(land[0, 0], 1u));
            land.Supply(0, 0, 2, 1, new uint[] { 2, 2 });
            Equal(Show(land.CheckTerrain(0, 0, 2, 1)), "1,0=5;");
            land.AcceptTerrain(0, 0, 2, 1);
            Equal(Show(land.CheckTerrain(0, 0, 2, 1)), "");
            land.Pin(0, 0, 2, 1);
            land.Evict(0, 0, 2, 1);
            Equal(land[0, 0], 2u);
            Equal(world.GetFloor("land").CreateGeneratedLayer(1, TerrainKeep.Squares).Keep, TerrainKeep.Squares);
        }

        public static void MapsDescribeThemselves()
        {
            using (var pond = new World())
            {
                pond.LoadBaseline(File.ReadAllBytes("pond.tv"));
                MapDescription map = pond.GetFloor("pond").Map;
                Expect((double)map.Properties()["depth"] == 2.5 && (bool)map.Properties()["frozen"]);
                Expect(map.LayerCount == 2 && (string)map.LayerProperties(1)["@name"] == "animals");
                Expect((long)map.TilesetProperties(0)["@columns"] == 4 && (long)map.TileProperties(1)["cost"] == 4);
                TilePicture picture = map.GetPicture(0x80000001, timeMs: 150);
                Expect(picture.Image == "water.png" && picture.Flips == PictureFlips.X && picture.TilesetIndex == 0);
                Same(new[] { picture.X, picture.Y, picture.Width, picture.Height }, new[] { 32, 8, 16, 8 });
                Expect(picture.OffsetX == 3 && picture.OffsetY == -2 && map.GetPicture(1).X == 0);
                Fails(TV_ERROR_NOT_FOUND, () => map.GetPicture(0));
            }
        }

        public static void ObjectsHavePlacesAndProperties(World world)
        {
            Equal(world.GetMapObject(world.FindEntity("cellar#1")).Tile, 7u);
            using (var pond = new World())
            {
                pond.LoadBaselineFile("pond.tv");
                MapObject duck = pond.GetMapObject(pond.FindEntity("pond#1"));
                Same(new[] { duck.Name, duck.ClassName, duck.LayerName }, new[] { "mallard", "duck", "animals" });
                Same(new[] { duck.X, duck.Y, duck.Width, duck.Height, duck.Rotation }, new double[] { 1, 2, 3, 4, 90 });
                Expect((long)duck.Properties["eggs"] == -3 && (bool)duck.Properties["hungry"]);
                Expect((string)duck.Properties["sound"] == "quack" && (double)duck.Properties["weight"] == 1.5);
            }
        }
    }
}
