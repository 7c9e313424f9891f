"""The CUDA driver of the built-in simulator. Importing it loads torch."""
