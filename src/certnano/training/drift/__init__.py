"""Learn the linker's weights from citations whose evidence people marked."""
