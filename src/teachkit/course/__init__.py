"""The lessons as files: copying, opening, running, refreshing and exporting them."""
