"""How the dungeon and the things in it look."""
