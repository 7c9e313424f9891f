"""One short script an experiment. Installed, they run as `soccer-train NAME`."""
